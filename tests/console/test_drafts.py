"""A draft is never lost, and never undoes somebody else's work."""

import hashlib
import json
from pathlib import Path

from playwright.async_api import expect

from tests.support.admin import ADMIN_TOKEN
from tests.support.level_packs import PATH, level_bytes

STORE = "text => localStorage.setItem('affray.console.draft', text)"
SAMPLE = Path(__file__).with_name("draft-format-1.json")


async def test_a_draft_survives_a_reload_and_signing_out(console, page):
    await console.edit("skills", "bash")
    await console.field("Cooldown").fill("1234")
    await console.reload()
    await expect(console.field("Cooldown")).to_have_value("1234")

    await console.button("Sign out").click()
    await console.reload()
    await console.field("Admin token").fill("wrong")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("not one of this server's")
    await console.sign_in(ADMIN_TOKEN)
    await console.edit("skills", "bash")
    await expect(console.field("Cooldown")).to_have_value("1234")


async def test_a_stored_draft_opens_and_an_unknown_format_is_explained(console, admin, page):
    sample = SAMPLE.read_text()
    await page.evaluate(STORE, json.dumps(json.loads(sample) | {"format": 99}))
    await console.reload()
    await expect(console.notice).to_contain_text("can't read")

    await page.evaluate(STORE, sample)
    await console.reload()
    await console.publish()
    assert (await admin.get("/v1/skills/bash")).json()["cooldown_ms"] == 1500
    assert (await admin.get("/v1/content/versions/2")).json()["comment"] == "Bash more"


async def test_a_rollback_does_not_undo_a_version_that_it_has_not_shown(console, admin):
    await admin.patch("/v1/skills/bash", json={"cost_mana": 9})
    await console.open("history/1")
    await console.button("Roll back to this").click()
    await expect(console.dialog).to_contain_text("skills.bash.cost_mana")

    await admin.patch("/v1/skills/shell", json={"cost_mana": 11})
    await console.button("Roll back").click()

    await expect(console.dialog).to_contain_text("Nothing was rolled back")
    await expect(console.dialog).to_contain_text("skills.shell.cost_mana")
    assert (await admin.get("/v1/content")).headers["ETag"] == '"3"'


async def test_markup_in_descriptions_comments_and_authors_stays_text(console, admin, page):
    markup = "<b id=made>bold</b>"
    query = {"comment": markup, "author": markup}
    await admin.patch("/v1/archetypes/mage", json={"description": markup}, params=query)
    for route, times in (("content", 1), ("history/2", 5), ("audit", 2)):
        await console.open(route)
        await expect(page.get_by_text(markup)).to_have_count(times)
        assert not await page.locator("#made").count()


async def test_history_says_in_words_that_a_level_changed(console, admin, page):
    for data in map(level_bytes, (5, 7)):
        put = await admin.put(f"/v1/levels/{hashlib.sha256(data).hexdigest()}", content=data)
        edit = {"levels": {PATH: put.json()}, "zones": {"hall": {"level": PATH}}}
        assert (await admin.patch("/v1/content", json=edit)).is_success
    await console.open("history/3")
    await expect(page.get_by_text(f"Changes the level {PATH}").first).to_be_visible()
    await expect(page.get_by_label("Changes")).to_contain_text(f"The level {PATH} is another file")
