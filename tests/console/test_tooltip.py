"""The filled-in description under its field."""

from playwright.async_api import expect


async def test_it_follows_the_draft_and_stays_text(console, page):
    await console.edit("skills", "frost_ring")
    read = page.locator(".tooltip q")
    await expect(read).to_have_text("Deals 10 to enemies within 5 m, and roots them for 2.5 s.")
    await console.field("Description").fill("<b>{steps.1.amount}</b>")
    await console.field("Amount").fill("12")
    await expect(read).to_have_text("<b>12</b>")
    await console.field("Description").fill("{steps.1.amont}")
    await expect(page.get_by_text("did you mean 'amount'?")).to_be_visible()
    await expect(read).to_have_count(0)


async def test_one_that_finds_nothing_is_warned_of_and_can_be_published(console, admin, page):
    await console.edit("skills", "frost_ring")
    await console.field("Description").fill("Heals {steps.heal.amount}")
    await expect(page.get_by_text("This description is withheld from players")).to_be_visible()
    await console.review()
    await expect(console.region("Publish")).to_contain_text("frost_ring.description: is withheld")
    await console.publish()
    texts = (await admin.get("/v1/content/text")).json()["texts"]
    assert [each["description"] for each in texts if each["id"] == "frost_ring"] == [""]


async def test_a_section_of_notes_can_be_shown_to_players(console, admin, page):
    await console.edit("projectiles", "shell")
    await console.field("Description").fill("Flies at {speed}")
    await console.button("Show players every description in projectiles").press("Enter")
    await expect(page.locator(".tooltip q")).to_have_text("Flies at 20")
    await console.publish()
    texts = (await admin.get("/v1/content/text")).json()["texts"]
    assert "Flies at 20" in [each["description"] for each in texts]
