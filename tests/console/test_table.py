"""The table view, used as a spreadsheet is."""

import pytest
from playwright.async_api import expect

from tests.console.console_page import Console
from tests.console.table_page import Table
from tests.console.test_roles import TOKENS, VIEWER
from tests.support.admin import ADMIN_TOKEN, admin_api

STEPS = [{"do": "wait", "ms": 100}, {"do": "damage", "amount": 10, "to": "self"}]
SKILLS = {
    "base": {"abstract": True, "cooldown_ms": 1000, "steps": STEPS},
    "fire": {"extends": "base", "name": "=Fire()", "cost_mana": 5},
    "ice": {"extends": "base", "cooldown_ms": 200, "cost_mana": 7},
    "nap": {"cooldown_ms": 30, "steps": STEPS[:1]},
}


@pytest.fixture
async def table_of(page, redis_url):
    async def start(skills):
        pack = {
            "defaults": {"zone": "yard", "archetype": "hero"},
            "zones": {"yard": {"width": 9, "depth": 9}},
            "archetypes": {"hero": {"attributes": {"max_health": 100}}},
            "skills": skills,
        }
        answer = await admin.put("/v1/content", json=pack)
        assert answer.is_success, answer.text
        await console.sign_in(ADMIN_TOKEN)
        await table.open("skills")
        return table

    async with admin_api(redis_url, admin_tokens=TOKENS) as admin:
        await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        table = Table(console := Console(page, admin.base_url))
        table.admin = admin
        yield start
        assert not console.refused_by_policy


async def test_many_cells_are_edited_undone_and_published(table_of):
    table = await table_of(SKILLS)
    console, page = table.console, table.page
    await table.looks("fire", "cooldown_ms", "follows")
    await table.looks("ice", "cooldown_ms", "overrides")

    await table.click("base", "cooldown_ms")
    await table.keys("Shift+ArrowDown", "Shift+ArrowDown")
    await table.enter("+10%")
    await table.shows("cooldown_ms", base="1100", fire="1100", ice="220", nap="30")
    await table.looks("fire", "cooldown_ms", "follows edited")
    await table.keys("Control+z")
    await table.shows("cooldown_ms", base="1000", ice="200")
    await expect(page.locator("[role=grid] .edited")).to_have_count(0)
    await table.keys("Control+Shift+z")
    await table.shows("cooldown_ms", ice="220")

    await (await table.cell("fire", "steps.1.amount")).hover()
    await page.mouse.down()
    await (await table.cell("nap", "steps.1.amount")).hover()
    await page.mouse.up()
    await console.field("Change the selected cells").fill("12,5")
    await console.button("Apply to 3 cells").click()
    await expect(table.last_edit).to_contain_text("Set 2 cells in the draft. Passed over 1 cell")
    await table.click("ice", "steps.1.amount")
    await table.keys("Delete")
    await table.shows("steps.1.amount", fire="12.5", ice="10", nap="")

    await table.click("nap", "cooldown_ms")
    await table.enter("soon")
    await expect(table.last_edit).to_contain_text("nap, cooldown_ms: must be a number")
    await table.keys("Escape")
    await (await table.cell("nap", "cooldown_ms")).dblclick()
    await table.keys("0")
    await table.click("ice", "cost_mana")
    await table.shows("cooldown_ms", nap="300")

    await table.admin.patch("/v1/skills/nap", json={"cooldown_ms": 31})
    await page.reload()
    await table.looks("nap", "cooldown_ms", "clash")
    await table.click("nap", "cooldown_ms")
    await console.button("Keep mine").click()
    await expect(page.locator("[role=grid] .clash")).to_have_count(0)
    await console.publish()
    skills = (await table.admin.get("/v1/content?form=source")).json()["skills"]
    assert skills["fire"] == SKILLS["fire"] | {"steps": {"1": {"amount": 12.5}}}
    assert skills["ice"] == SKILLS["ice"] | {"cooldown_ms": 220}
    assert (skills["base"]["cooldown_ms"], skills["nap"]["cooldown_ms"]) == (1100, 300)

    await console.button("Sign out").click()
    await console.sign_in(VIEWER)
    await table.open("skills")
    await table.click("ice", "cooldown_ms")
    await table.enter("5")
    await table.paste("6")
    await expect(table.last_edit).to_contain_text("needs the designer role")
    await expect(console.field("Change the selected cells")).to_be_disabled()
    assert await table.copy() == "220"


async def test_a_paste_is_applied_whole_or_not_at_all(table_of):
    table = await table_of(SKILLS)
    console = table.console
    await table.click("fire", "name")
    assert await table.copy() == '"""=Fire()"""'

    await table.paste("ID\tcooldown_ms\tcost_mana\r\nnap\t40\t1\r\nice\t1.500\tlots?\r\n")
    await expect(table.last_edit).to_contain_text("ice, cooldown_ms (pasted row 3): “1.500” could")
    await table.shows("cooldown_ms", nap="30")
    await table.paste("ID\twindup_ms\textends\r\nnap\t40\r\nbolt\t1.500\tbase\r\n")
    await console.button("Add 1 new row and paste").click()
    await console.button("The decimal mark is a comma").click()
    await table.shows("windup_ms", nap="40", bolt="1500")
    await table.looks("bolt", "cooldown_ms", "follows")
    await table.keys("Control+z")
    await expect(table.rows).to_have_count(4)

    await console.button("Columns").click()
    await console.button("None").click()
    await console.field("Find a column").fill("data.icon")
    await console.field("data.icon").check()
    await console.button("Show").click()
    await table.page.reload()
    await expect(table.page.get_by_role("columnheader")).to_have_count(2)
    await table.click("ice", "id")
    await table.keys("ArrowDown", "Tab")
    await table.page.keyboard.insert_text("睡")
    await table.keys("Tab")
    await console.publish()
    assert (await table.admin.get("/v1/skills/nap")).json()["data"] == {"icon": "睡"}


async def test_every_cell_of_the_default_pack_pastes_back_as_it_was(console, page):
    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table = Table(console)
    for section in ("skills", "archetypes", "zones"):
        await table.open(section)
        await console.button("Columns").click()
        await console.button("All").click()
        await console.button("Show").click()
        await table.rows.first.click()
        await table.keys("Control+a")
        assert (await table.copy()).startswith("id\tname\t")
        await table.keys("Control+v")
        await expect(table.last_edit).to_have_text("No cell needed a change.")


async def test_only_the_rows_in_view_are_drawn(table_of):
    table = await table_of({f"s{n}": {"cooldown_ms": n + 1, "steps": STEPS} for n in range(2000)})
    await expect(table.rows.nth(20)).to_have_text("s20")
    assert await table.rows.count() < 50
    await table.keys("Control+ArrowDown")
    await expect(table.rows.last).to_have_text("s1999")
    await expect(table.rows.last).to_be_in_viewport()
    assert await table.rows.count() < 50
    await table.console.button("Sort by cooldown_ms").click()
    await table.keys("Alt+ArrowDown")
    await expect(table.rows.first).to_have_text("s1999")
    await table.console.field("Filter").fill("cooldown_ms<=300")
    await table.keys("Enter", "Control+Space")
    await table.enter("*2")
    await expect(table.last_edit).to_have_text("Set 300 cells in the draft.")
    await table.shows("cooldown_ms", s299="600")
    assert await table.rows.count() < 50
