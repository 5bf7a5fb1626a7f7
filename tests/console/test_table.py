"""The table view, used as a spreadsheet is."""

import json
import re

from playwright.async_api import expect

from tests.console.studio import TOKENS
from tests.console.table_page import Table
from tests.support.fight import default_pack

LOCAL_STORAGE_CHARACTERS = 5 << 20
STEPS = [{"do": "wait", "ms": 100}, {"do": "damage", "amount": 10, "to": "self"}]
SKILLS = {
    "base": {"abstract": True, "cooldown_ms": 1000, "steps": STEPS},
    "fire": {"extends": "base", "name": "=Fire()", "cost_mana": 5},
    "ice": {"extends": "base", "cooldown_ms": 200, "cost_mana": 7},
    "nap": {"cooldown_ms": 30, "steps": STEPS[:1]},
}


async def table_with(studio, pack):
    await studio.replace_pack(pack)
    table = Table(await studio.console())
    await table.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await table.open("skills")
    return table


async def table_of(studio, skills):
    pack = {
        "defaults": {"zone": "yard", "archetype": "hero"},
        "zones": {"yard": {"width": 9, "depth": 9}},
        "archetypes": {"hero": {"attributes": {"max_health": 100}}},
        "skills": skills,
    }
    return await table_with(studio, pack)


async def test_many_cells_are_edited_undone_and_published(studio):
    table = await table_of(studio, SKILLS)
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

    await studio.admin.patch("/v1/skills/nap", json={"cooldown_ms": 31})
    await console.reload()
    await table.looks("nap", "cooldown_ms", "clash")
    await table.click("nap", "cooldown_ms")
    await console.button("Keep mine").click()
    await expect(page.locator("[role=grid] .clash")).to_have_count(0)
    await console.publish()
    skills = (await studio.admin.get("/v1/content?form=source")).json()["skills"]
    assert skills["fire"] == SKILLS["fire"] | {"steps": {"1": {"amount": 12.5}}}
    assert skills["ice"] == SKILLS["ice"] | {"cooldown_ms": 220}
    assert (skills["base"]["cooldown_ms"], skills["nap"]["cooldown_ms"]) == (1100, 300)

    await console.button("Sign out").click()
    await console.sign_in(TOKENS["vic"])
    await table.open("skills")
    await table.click("ice", "cooldown_ms")
    await table.enter("5")
    await table.paste("6")
    await expect(table.last_edit).to_contain_text("needs the designer role")
    await expect(console.field("Change the selected cells")).to_be_disabled()
    assert await table.copy() == "220"


async def test_a_paste_is_applied_whole_or_not_at_all(studio):
    table = await table_of(studio, SKILLS)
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
    await console.reload()
    await expect(table.page.get_by_role("columnheader")).to_have_count(2)
    await table.click("ice", "id")
    await table.keys("ArrowDown", "Tab")
    await table.page.keyboard.insert_text("睡")
    await table.keys("Tab")
    await console.publish()
    assert (await studio.admin.get("/v1/skills/nap")).json()["data"] == {"icon": "睡"}


async def test_a_colleague_s_publish_moves_no_row_from_under_an_edit(studio):
    table = await table_of(studio, SKILLS)
    console = table.console

    async def catch_up():
        await console.catch_up()
        await expect(
            table.page.get_by_text(f"Live: version {await studio.version()}")
        ).to_be_visible()

    await console.field("Filter").fill("cooldown_ms<2000")
    await console.button("Sort by cooldown_ms").click()
    await table.paste("5000\r\n300\r\n")
    await table.shows("cooldown_ms", nap="5000", ice="300")
    await studio.admin.put("/v1/skills/dart", json={"cooldown_ms": 400, "steps": STEPS})
    await catch_up()
    await expect(table.rows).to_have_text(
        [re.compile(id) for id in ["nap", "ice", "base", "fire", "dart"]]
    )
    await table.paste("6000\n\n1,200.00")
    await table.shows("cooldown_ms", nap="6000", ice="300", base="1200", dart="400")

    await table.click("dart", "cooldown_ms")
    await table.page.keyboard.type("77")
    await studio.admin.delete("/v1/skills/dart")
    await catch_up()
    await table.keys("Enter", "Escape")
    await table.shows("cooldown_ms", nap="6000")


async def test_a_draft_too_large_for_local_storage_survives_a_reload(studio):
    skill = {"cooldown_ms": 100, "steps": STEPS[1:] * 32}
    table = await table_of(studio, {f"s{n}": skill for n in range(700)})
    assert 2 * len(json.dumps(await studio.read("content"))) > LOCAL_STORAGE_CHARACTERS
    await table.page.route("**/content/merge", lambda route: route.abort())
    await table.click("s0", "cooldown_ms")
    await table.keys("Control+Space")
    await table.enter("+10%")
    await expect(table.last_edit).to_have_text("Set 700 cells in the draft.")
    await table.console.reload()
    await table.console.field("Filter").fill("cooldown_ms=110")
    await expect(table.page.get_by_role("grid")).to_have_attribute("aria-rowcount", "701")
    await table.shows("cooldown_ms", s0="110")


async def test_every_cell_of_the_default_pack_pastes_back_as_it_was(studio):
    table = await table_with(studio, default_pack().model_dump(mode="json"))
    console = table.console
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


async def test_only_the_rows_in_view_are_drawn(studio):
    table = await table_of(
        studio, {f"s{n}": {"cooldown_ms": n + 1, "steps": STEPS} for n in range(2000)}
    )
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
