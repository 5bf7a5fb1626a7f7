"""Several designers, and several tabs, at once: no edit is lost, and none is made twice."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.console.studio import HIT, PICK, TOKENS, WAIT

AMOUNT = "skills.bash.steps.{}.amount"
MERGE = re.compile(r"/v1/content/merge$")
PUBLISH = re.compile(r"/v1/content/edits(\?comment=.*)?$")
# As a full disk does, this fails a transaction after its writes were accepted.
FILL_STORAGE = """() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
        const request = put.apply(this, given);
        request.addEventListener("success", () => this.transaction.abort());
        return request;
    };
}"""
# No tab can read or write a draft until `release()`.
HOLD_STORAGE = """() => new Promise(held => {
    indexedDB.open("affray.console").onsuccess = ({ target }) => {
        const store = target.result.transaction("drafts", "readwrite").objectStore("drafts");
        let isHeld = true;
        window.release = () => (isHeld = false);
        const spin = () => (store.count().onsuccess = () => (held(), isHeld && spin()));
        spin();
    };
})"""


@asynccontextmanager
async def answer_held(page, route_url):
    """Yields an event, set once the server has answered. The page hears when the block ends."""
    answered, released = asyncio.Event(), asyncio.Event()

    async def hold(route):
        response = await route.fetch()
        answered.set()
        await released.wait()
        await route.fulfill(response=response)

    await page.route(route_url, hold)
    yield answered
    released.set()
    await page.unroute_all(behavior="wait")


async def steps_of(studio):
    steps = (await studio.read("skills/bash"))["steps"]
    return [step.get("amount", step.get("ms", step["do"])) for step in steps]


async def test_a_conflict_stays_beside_its_field_until_a_side_is_chosen(studio):
    ann = await studio.console()
    await ann.edit("skills", "bash")
    await ann.field("Amount").fill("30")
    await studio.bob_sets("skills/bash", "Too weak", steps=[WAIT, PICK, HIT | {"amount": 25}])
    await ann.field("Amount").fill("31")
    conflict = ann.conflict(AMOUNT.format(2), ann.group("Step 3"))
    await expect(conflict).to_contain_text(re.compile("bob changed.*Too weak.*live 25.*Yours 31"))

    await ann.field("Amount").fill("25")
    await expect(conflict).to_contain_text("Yours 25")
    await ann.field("Amount").fill("32")
    await ann.button("Add to steps").click()
    await ann.field("Kind of step 4").select_option("wait")
    await studio.bob_sets("skills/bash", steps=[WAIT, WAIT | {"ms": 7}, PICK, HIT | {"amount": 25}])
    await ann.reload()
    conflict = ann.conflict(AMOUNT.format(3), ann.group("Step 4"))
    await expect(conflict).to_contain_text(re.compile("Too weak.*live 25.*Yours 32"))

    await ann.open("review")
    await expect(ann.button("Publish")).to_be_disabled()
    await ann.button("Keep mine").press("Enter")
    await ann.publish()
    steps = await steps_of(studio)
    assert (steps[:4], len(steps)) == ([100, 7, "pick", 32], 5)


async def test_a_publish_that_meets_a_conflict_writes_nothing_and_shows_all_of_both(studio):
    mine, theirs = ("A long story. " * 30 + end for end in ("Ann's end.", "Bob's end."))
    ann = await studio.console()
    await ann.edit("skills", "bash")
    await ann.field("Description").fill(mine)
    await ann.field("Cooldown").fill("1500")
    await ann.review()

    async def get_in_first(route):
        await studio.bob_sets("skills/bash", description=theirs, recovery_ms=200)
        await route.continue_()

    await ann.page.route(PUBLISH, get_in_first, times=1)
    await ann.button("Publish").click()

    await expect(ann.notice).to_contain_text("Nothing was published")
    assert (await studio.read("skills/bash"))["cooldown_ms"] == 3000
    for text in (mine, theirs):
        await expect(ann.conflict("skills.bash.description").get_by_text(text)).to_be_visible()
    await ann.button("Take theirs").click()
    await ann.publish()
    bash = await studio.read("skills/bash")
    assert (bash["description"], bash["cooldown_ms"], bash["recovery_ms"]) == (theirs, 1500, 200)


async def test_edits_to_different_steps_stay_and_undo_takes_back_only_one(studio):
    ann = await studio.console()
    await ann.edit("skills", "bash")
    await ann.field("Amount").fill("30")
    await ann.button("Add to steps").click()
    await studio.bob_sets("skills/bash", steps=[WAIT | {"ms": 250}, PICK, HIT])
    await ann.open("review")
    await ann.button("Undo skills.bash.steps.3").click()
    await expect(ann.changes.get_by_role("listitem")).to_have_count(1)
    await ann.publish()
    assert await steps_of(studio) == [250, "pick", 30]


async def test_typing_follows_a_step_that_a_colleague_moves(studio):
    ann = await studio.console()
    await ann.edit("skills", "bash")
    await ann.field("Amount").fill("3")
    await studio.bob_sets(
        "skills/bash", steps=[WAIT, PICK, HIT | {"amount": 7, "can_crit": False}, HIT]
    )
    await ann.catch_up()
    await expect(ann.field("Amount")).to_have_count(2)
    await ann.page.keyboard.type("5")
    await ann.publish()
    assert await steps_of(studio) == [100, "pick", 7, 35]


async def test_many_conflicts_are_settled_at_once(studio):
    ann = await studio.console()
    await ann.edit("skills", "bash")
    await ann.field("Cooldown").fill("1500")
    await ann.field("Cost mana").fill("6")
    await studio.bob_sets("skills/bash", cooldown_ms=1, cost_mana=1, recovery_ms=200)
    await ann.open("review")
    await ann.button("Keep mine in all 2").click()
    await ann.publish()
    bash = await studio.read("skills/bash")
    assert (bash["cooldown_ms"], bash["cost_mana"], bash["recovery_ms"]) == (1500, 6, 200)


async def test_an_edit_of_what_another_removed_is_a_conflict(studio):
    ann = await studio.console()
    await ann.edit("skills", "bash")
    await ann.field("Cooldown").fill("1500")
    await studio.admin.delete("/v1/skills/bash")
    await ann.reload()
    await expect(ann.conflict("skills.bash")).to_contain_text("removed this")
    await ann.button("Keep mine").click()
    await ann.publish()
    assert (await studio.read("skills/bash"))["cooldown_ms"] == 1500


async def test_two_tabs_share_a_draft_and_never_conflict_with_each_other(studio):
    one = await studio.console()
    other = await studio.console(beside=one)
    await asyncio.gather(one.edit("skills", "bash"), other.edit("skills", "bite"))
    await asyncio.gather(one.field("Cooldown").fill("1500"), other.field("Cooldown").fill("800"))
    await other.edit("skills", "bash")
    await expect(other.field("Cooldown")).to_have_value("1500")
    await one.open("review")
    await expect(one.changes.get_by_role("listitem")).to_have_count(2)
    await one.publish()

    await one.edit("skills", "bash")
    await one.field("Cooldown").fill("1400")
    await expect(other.field("Cooldown")).to_have_value("1400")
    await other.publish()
    cooldowns = [(await studio.read(f"skills/{id}"))["cooldown_ms"] for id in ("bash", "bite")]
    assert cooldowns == [1400, 800]


async def test_tabs_that_edit_one_entry_before_they_hear_of_each_other_keep_both(studio):
    one = await studio.console()
    other = await studio.console(beside=one)
    await asyncio.gather(one.edit("skills", "bash"), other.edit("skills", "bash"))
    await one.page.evaluate(HOLD_STORAGE)
    await one.field("Cooldown").fill("1500")
    await other.field("Amount").fill("33")
    await expect(other.field("Cooldown")).to_have_value("3000")
    await one.page.evaluate("release()")
    for tab in (one, other):
        await expect(tab.field("Cooldown")).to_have_value("1500")
        await expect(tab.field("Amount")).to_have_value("33")


async def test_typing_while_a_merge_or_a_publish_is_under_way_is_kept(studio):
    ann = await studio.console()
    await ann.edit("skills", "bash")
    await studio.bob_sets("skills/bash", recovery_ms=200)
    async with answer_held(ann.page, MERGE) as answered:
        await ann.field("Cooldown").fill("15")
        await answered.wait()
        await ann.field("Cooldown").fill("1500")
        await ann.field("Cost mana").fill("6")
    await ann.review()

    async with answer_held(ann.page, PUBLISH) as answered:
        await ann.button("Publish").click()
        await answered.wait()
        assert (await studio.read("skills/bash"))["cooldown_ms"] == 1500
        await ann.edit("skills", "bash")
        await ann.field("Cooldown").fill("1400")
        await ann.field("Cost mana").fill("5")
    await expect(ann.notice).to_contain_text("Published version")
    await ann.publish()
    bash = await studio.read("skills/bash")
    assert (bash["cooldown_ms"], bash["cost_mana"], bash["recovery_ms"]) == (1400, 5, 200)


async def test_a_publish_whose_answer_is_lost_is_not_made_twice_though_another_follows(studio):
    ann = await studio.console()
    await ann.edit("skills", "bash")
    await ann.field("Cooldown").fill("1500")
    await ann.review()

    async def lose_the_answer(route):
        await route.fetch()
        await studio.bob_sets("skills/bash", cooldown_ms=3000)
        await route.abort()

    await ann.page.route(PUBLISH, lose_the_answer, times=1)
    await ann.button("Publish").click()
    await expect(ann.region("Publish")).to_contain_text("It may or may not be live")
    version = await studio.version()
    await ann.reload()
    await ann.button("Publish again").click()

    await expect(ann.notice).to_contain_text(f"Published version {version - 1}")
    await expect(ann.page.get_by_text("The draft is empty")).to_be_visible()
    assert await studio.version() == version


async def test_a_draft_is_its_author_s_and_a_released_one_keeps_its_conflict(studio):
    path, before = ["skills", "bash"], await studio.read("skills/bash")
    del before["id"]
    released = {
        "format": 1,
        "edits": [{"path": path, "before": before, "after": before | {"cost_mana": 6}}],
        "conflicts": [{"path": [*path, "cost_mana"], "theirs": 5}],
        "comment": "",
    }
    console = await studio.console("vic")
    store = "text => localStorage.setItem('affray.console.draft', text)"
    await console.page.evaluate(store, json.dumps(released))

    for name in ("vic", "ann", "vic", "bob"):
        await console.button("Sign out").click()
        await console.sign_in(TOKENS[name])
        await console.open("review")
        if name == "ann":
            await expect(console.conflict("skills.bash.cost_mana")).to_contain_text("Yours 6")
        else:
            await expect(console.page.get_by_text("The draft is empty")).to_be_visible()
            await expect(console.button("Discard the draft")).to_have_count(0)


async def test_nothing_typed_is_deleted_unasked_and_full_storage_is_said(studio):
    ann = await studio.console()
    await ann.edit("skills", "bash")
    await ann.button("Duplicate").click()
    await ann.field("Id").fill("slam")
    await ann.page.keyboard.press("Enter")
    await expect(ann.page.get_by_role("heading", name="slam")).to_be_visible()
    for route, verb in (
        ("content/skills/slam", "Revert"),
        ("content/skills/slam", "Remove"),
        ("review", "Undo skills.slam"),
        ("review", "Discard the draft"),
    ):
        await ann.open(route)
        await ann.button(verb).click()
        await expect(ann.dialog).to_contain_text("will be lost")
        await ann.button("Cancel").click()

    await ann.page.evaluate(FILL_STORAGE)
    await ann.edit("skills", "bite")
    await ann.page.get_by_text("more fields").last.click()
    await ann.field("Data").fill('{"icon": null}')
    warning = ann.page.get_by_role("alert").filter(has_text="storage is full")
    await expect(warning).to_be_visible()
    await ann.publish()
    await expect(warning).to_have_count(0)
    assert (await studio.read("skills/bite"))["data"] == {"icon": None}
    assert (await studio.read("skills/slam"))["cost_mana"] == 5
