"""Editing entries that extend others, and the templates themselves."""

import re

from playwright.async_api import expect

from tests.console.studio import HIT, PICK, WAIT


async def source(studio, section):
    return (await studio.read("content", form="source"))[section]


async def test_a_field_is_overridden_and_goes_back_to_inherited(studio):
    ann = await studio.console()
    await ann.edit("archetypes", "alpha")
    await expect(ann.group("Inheritance")).to_contain_text(re.compile("wolf.*beast"))
    await expect(ann.field("armour")).to_have_accessible_description(re.compile("From beast"))
    await expect(ann.field("move_speed")).to_have_accessible_description(re.compile("From wolf"))
    await ann.field("armour").fill("9")
    await ann.button("Override move_speed").click()
    await ann.button("Inherit max_health").click()
    await expect(ann.field("max_health")).to_have_value("100")
    await ann.edit("skills", "maul")
    await ann.field("Radius").fill("4")
    await ann.group("Shape").get_by_text("more field").click()
    await ann.field("Offset").fill("1")
    await ann.review()
    await expect(ann.changes).to_contain_text("skills.maul.steps.0.shape.radius3 → 4")
    await ann.button("Undo skills.maul.steps.0.shape.offset").click()
    await expect(ann.changes).not_to_contain_text("offset")
    await ann.publish()

    alpha = (await source(studio, "archetypes"))["alpha"]
    attributes = {"armour": 9, "move_speed": 6}
    assert alpha == {"extends": "wolf", "attributes": attributes, "tags": ["boss"]}
    steps = (await source(studio, "skills"))["maul"]["steps"]
    assert steps == {"0": {"shape": {"radius": 4}}, "1": {"amount": 40}}


async def test_a_template_s_change_says_whom_it_reaches(studio):
    await studio.bob_sets("archetypes/beast", name="Wild Thing")
    ann = await studio.console()
    await ann.field("Search the pack").fill("wild thing")
    entries = ann.page.get_by_role("navigation", name="Entries")
    await entries.get_by_role("link", name="beast Wild Thing template").click()
    await expect(ann.region("Extended by").get_by_role("link")).to_have_count(3)
    offered = ann.page.locator("datalist option")
    await expect(offered.and_(ann.page.locator("[value=maul]"))).to_have_count(1)
    await expect(offered.and_(ann.page.locator("[value=strike]"))).to_have_count(0)
    await ann.field("max_health").fill("150")

    reached = ann.changes.locator(".reaches a")
    await ann.review()
    await expect(reached).to_have_text([re.compile("^(wolf|boar)")] * 2)
    await ann.field("Comment").fill("Tougher")
    await ann.publish()
    await ann.open("history")
    await expect(reached).to_have_text([re.compile("^(wolf|boar)")] * 2)
    newest = ann.page.get_by_role("navigation", name="Versions").get_by_role("link").first
    await expect(newest).to_contain_text(re.compile("Tougher.*Changes beast"))


async def test_templates_are_made_extended_and_left_without_changing_a_value(studio):
    before = await studio.read("content")
    ann = await studio.console()
    await ann.edit("skills", "strike")
    await ann.button("Extend").click()
    await ann.field("Id").fill("heavy")
    await ann.field("Only a template", ann.dialog).check()
    await ann.button("Add to the draft").click()
    await expect(ann.page.get_by_role("heading", name="heavy")).to_be_visible()
    await ann.field("Cooldown").fill("900")

    await ann.edit("skills", "strike")
    await ann.button("Change what it extends").click()
    await ann.field("Extends").fill("heavy")
    await expect(ann.dialog).to_contain_text("extend itself")
    await ann.button("Cancel").click()
    for id, parent in (("bite", "heavy"), ("maul", "")):
        await ann.edit("skills", id)
        await ann.button("Change what it extends").click()
        await ann.field("Extends").fill(parent)
        await ann.button("Change the draft").click()
    await ann.publish()

    skills = await source(studio, "skills")
    assert skills["heavy"] == {"extends": "strike", "abstract": True, "cooldown_ms": 900}
    assert skills["bite"].keys() == {"extends", "steps"}
    assert "extends" not in skills["maul"]
    assert (await studio.read("content"))["skills"] == before["skills"]


async def test_notes_stay_on_their_step_after_an_inherited_one_is_removed(studio):
    await studio.bob_sets("skills/strike", steps=[WAIT, PICK, HIT, WAIT])
    heir = {"extends": "strike", "steps": {"0": None, "2": {"amount": 40}}}
    assert (await studio.admin.put("/v1/skills/maul", json=heir)).is_success
    ann = await studio.console()
    await ann.edit("skills", "maul")
    await ann.field("Amount").fill("50")
    await ann.field("Radius").fill("-1")
    await expect(ann.field("Radius")).to_have_attribute("aria-invalid", "true")
    await ann.field("Radius").fill("4")
    await ann.review()
    await expect(ann.changes).to_contain_text("skills.maul.steps.0.shape.radius3 → 4")
    await ann.edit("skills", "maul")
    await ann.button("Remove Step 3").click()

    heir["steps"] |= {"2": {"amount": 45}, "3": {"ms": 7}}
    assert (await studio.admin.put("/v1/skills/maul", json=heir)).is_success
    await ann.reload()
    amount = ann.conflict("skills.maul.steps.1.amount", ann.group("Step 2"))
    await expect(amount).to_contain_text(re.compile("version.*live 45.*Yours 50"))
    await ann.button("Keep mine", amount).click()
    await expect(amount).to_have_count(0)
    removed = ann.conflict("skills.maul.steps.2", ann.group("Steps"))
    await expect(removed).to_contain_text("Yours removed")
    await ann.button("Take theirs", removed).click()
    await expect(ann.field("Time", ann.group("Step 3"))).to_have_value("7")
    await ann.publish()
    pick, hit, wait = (await studio.read("skills/maul"))["steps"]
    assert (pick["shape"]["radius"], hit["amount"], wait["ms"]) == (4, 50, 7)


async def test_the_sections_with_tooltips_are_chosen_on_the_first_page(studio):
    ann = await studio.console()
    for section in ("Skills", "Effects", "Skills"):
        await ann.field(section, ann.group("Tooltips")).click()
    await ann.publish()
    assert await source(studio, "tooltips") == ["effects"]
    await ann.open("content")
    await ann.field("Effects", ann.group("Tooltips")).uncheck()
    await ann.publish()
    assert "tooltips" not in await studio.read("content", form="source")
