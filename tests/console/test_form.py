"""The form that the console makes from the schema, against a real admin API."""

import re

from playwright.async_api import expect

UNLABELLED = """() => [...document.querySelectorAll("input, select, textarea")]
    .filter((each) => !each.labels.length && !each.ariaLabel).map((each) => each.outerHTML)"""


async def test_a_skill_is_found_by_keyboard_and_its_drawings_follow_the_form(console, page):
    await page.keyboard.press("/")
    await page.keyboard.type("bash")
    await page.keyboard.press("Enter")
    timeline = page.get_by_role("img", name="Timeline")
    shape = page.get_by_role("img", name="Hit shape")
    await expect(timeline).to_have_accessible_name(re.compile("apply stun at 100 ms.*Cooldown 3 s"))
    await expect(shape).to_have_accessible_name("Hit shape: sector 2 m, 60°")

    await console.field("Time").fill("250")
    await console.field("Angle").fill("180")

    await expect(timeline).to_have_accessible_name(re.compile("apply stun at 250 ms"))
    await expect(shape).to_have_accessible_name("Hit shape: sector 2 m, 180°")
    drawn = await shape.locator(".covered").evaluate("e => [e.getBBox().width, e.getBBox().height]")
    assert round(drawn[0] / drawn[1], 1) == 2


async def test_errors_appear_beside_their_fields_and_stop_a_publish(console, page):
    await console.edit("skills", "bash")
    await console.field("Cost mana").fill("lots")
    await console.field("Angle").fill("400")
    await expect(console.field("Cost mana")).to_have_accessible_description(re.compile("a number"))
    await expect(console.field("Angle")).to_have_accessible_description(re.compile("360"))
    await expect(console.field("Radius")).to_have_attribute("aria-invalid", "false")

    await console.field("Cost mana").fill("6")
    await console.field("Angle").fill("90")
    await console.field("Effect").fill("stunn")
    await expect(console.field("Effect")).to_have_accessible_description(re.compile("'stun'"))

    await console.open("review")
    await expect(console.button("Publish")).to_be_disabled()
    await page.get_by_role("alert").get_by_role("link").click()
    await expect(console.field("Effect")).to_be_focused()


async def test_lists_unions_and_maps_are_edited_and_published_as_one_version(console, admin, page):
    await console.edit("skills", "whirlwind")
    await console.field("Kind of shape").select_option("box")
    await console.field("Length").fill("4.5")
    await console.button("Add to steps").click()
    await console.field("Kind of step 4").select_option("apply")
    await console.field("Effect").fill("stun")
    await console.button("Move Step 4 up").click()
    await console.button("Remove Step 1").click()

    await console.edit("archetypes", "recruit")
    await console.field("New name in attributes").fill("armour")
    await page.keyboard.press("Enter")
    await expect(console.field("armour")).to_be_focused()
    await console.field("armour").clear()
    await page.keyboard.type("12.05")
    await console.button("Remove move_speed").click()

    await console.edit("effects", "haste")
    await page.get_by_text("more fields").last.click()
    await console.button("Add shield").click()
    await console.field("Amount").fill("30")
    await console.publish()

    response = await admin.get("/v1/content")
    pack = response.json()
    assert response.headers["ETag"] == '"2"'
    pick, stun, damage = pack["skills"]["whirlwind"]["steps"]
    assert pick["shape"] == {"kind": "box", "length": 4.5, "width": 1, "offset": 0, "edge": False}
    assert (stun["effect"], damage["amount"]) == ("stun", 20)
    attributes = pack["archetypes"]["recruit"]["attributes"]
    assert attributes["armour"] == 12.05
    assert "move_speed" not in attributes
    assert pack["effects"]["haste"]["shield"]["amount"] == 30


async def test_an_entry_is_copied_and_one_in_use_is_not_removed(console, admin, page):
    await console.edit("skills", "bash")
    await console.button("Duplicate").click()
    await console.field("Id").fill("shell")
    await expect(console.button("Add to the draft")).to_be_disabled()
    await console.field("Id").fill("größer")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("heading", name="größer")).to_be_visible()

    await console.edit("skills", "shell")
    await console.button("Remove").click()
    await expect(console.region("Draft")).to_contain_text("archetypes.recruit.skills.2")
    await console.button("Revert").click()
    await console.publish()

    skills = (await admin.get("/v1/content")).json()["skills"]
    assert skills["größer"]["steps"] == skills["bash"]["steps"]
    assert "shell" in skills


async def test_every_entry_of_the_default_pack_opens_with_labelled_fields(console, admin, page):
    pack = (await admin.get("/v1/content")).json()
    for section in pack.keys() - {"format", "defaults", "tooltips", "levels"}:
        for id in pack[section]:
            await page.evaluate("hash => location.hash = hash", f"#/content/{section}/{id}")
            await page.wait_for_function(
                "id => document.querySelector('h1')?.textContent === id", arg=id
            )
            assert await page.locator("fieldset :is(input, textarea)").count(), id
            assert not await page.evaluate(UNLABELLED), id
    await console.open("content/defaults")
    await expect(console.field("Zone")).to_have_value(pack["defaults"]["zone"])
    await console.open("content/skills/nonesuch")
    await expect(page.get_by_text("The pack has no skills.nonesuch")).to_be_visible()
