"""Chat, things to use, the game's own data and matches, in Chromium against `affray dev`."""

import pytest
from playwright.async_api import expect

from tests.arena.player import PATIENCE_MS, RECORD, Player, until
from tests.support.raw_player import join
from tests.support.stack import Stack

pytestmark = pytest.mark.slow

MARKUP = "<em>wasd</em>"
CONTENT = {
    "messages": {"emote": {"rate": 0.0001, "burst": 1}},
    "skills": {"whirlwind": {"name": "Spin"}},
    "teams": {"sun": {"hostile_to": ["moon"], "name": "Daybreak"}, "moon": {}},
    "archetypes": {
        "crate": {
            "data": {"verb": "Open"},
            "interaction": {
                "range": 3,
                "steps": [
                    {"do": "message", "name": "loot", "to": "self", "data": {"text": "Gold"}}
                ],
                "uses": 1,
            },
        },
        "winch": {"interaction": {"range": 3, "cast_ms": 60_000, "steps": []}},
    },
    "zones": {
        "hill": {
            "width": 30,
            "depth": 30,
            "spawn_points": [{"x": 3, "z": 15, "team": "sun"}, {"x": 27, "z": 15, "team": "moon"}],
            "encounter": {
                "teams": ["sun", "moon"],
                "capture_points": {"top": {"x": 15, "z": 15, "radius": 4, "capture_ms": 500}},
                "stages": [{"id": "battle", "until": {"score": 1}}],
                "reset_ms": 600_000,
            },
        }
    },
}


@pytest.fixture(scope="module")
def own_stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("arena")) as running:
        running.call("PATCH", "/v1/content", CONTENT)
        yield running


@pytest.fixture
async def player(page, own_stack):
    await page.set_viewport_size({"width": 1000, "height": 640})
    await page.add_init_script(RECORD)
    return Player(page, own_stack)


async def type_line(player, line):
    await player.page.keyboard.press("Enter")
    await player.page.keyboard.type(line)
    await player.page.keyboard.press("Enter")


async def until_answered(player, act, condition):
    """Do it again if it expired, as a request does when the machine stalls for a second."""
    while True:
        await player.page.evaluate("refusals.clear()")
        await act()
        await until(player, f"{condition} || refusals.has('That came too late')")
        if await player.page.evaluate(condition):
            return


def shows(selector, text):
    return f"document.querySelector('{selector}')?.textContent.includes('{text}')"


async def test_chat_emotes_and_a_guild_stay_text(player):
    page, stack = player.page, player.stack
    await player.join("Ada", "recruit", "training")
    stack.call("PATCH", player.path, {"x": 50, "z": 50})
    await until_answered(
        player, lambda: type_line(player, MARKUP), shows(".chat ol", f"Ada: {MARKUP}")
    )
    assert stack.call("GET", player.path)["x"] == 50, "typing must not walk"
    await until_answered(player, lambda: type_line(player, "/wave"), shows(".chat ol", "Ada waves"))
    too_fast = "refusals.has('You are talking too fast')"
    await until_answered(player, lambda: type_line(player, "/bow"), too_fast)

    for data in ({"text": {"not": "text"}}, {"text": "Closing soon"}):
        stack.call("POST", "/v1/zones/training/messages", {"name": "notice", "data": data})
    await expect(page.locator(".chat .game")).to_have_text("Closing soon", timeout=PATIENCE_MS)
    stack.call("PATCH", f"/v1/characters/{player.sub}", {"data": {"guild": MARKUP}})
    await until(player, "written.has(argument) && written.has(`\u2039${argument}\u203a`)", MARKUP)
    assert await page.locator("em").count() == 0
    await player.sees(".slots", "Spin")


async def test_a_drop_is_opened_and_a_cast_is_given_up(player):
    page, stack = player.page, player.stack
    await player.join("Bob", "recruit", "training")
    stack.call("PATCH", player.path, {"x": 150, "z": 150})
    drop = {"archetype": "crate", "x": 151, "z": 150, "name": MARKUP, "owner_sub": player.sub}
    stack.call("POST", "/v1/zones/training/entities", drop)
    await player.sees(".prompt", f"Open {MARKUP}")
    await until_answered(player, lambda: page.keyboard.press("f"), shows(".chat ol", "Gold"))
    await expect(page.locator(".chat .game")).to_have_text("Gold")

    player.spawn("winch", 149, 150)
    await player.sees(".prompt", "Use Winch")
    casting = shows("[aria-label=Interaction]", "Use Winch")
    await until_answered(player, lambda: page.keyboard.press("f"), casting)
    await page.keyboard.down("w")
    await until(player, "refusals.has('You moved')")


async def test_a_match_shows_its_scores_its_point_and_its_winner(player):
    stack = player.stack
    async with join(stack.game_url, stack.token(zone="hill", team="sun")) as rival:
        await player.join("Cy", "recruit", "hill")
        await player.sees(".scores", "Moon (you) 0 / 1")
        await player.sees(".points", "Top free")
        stack.call("PATCH", f"/v1/zones/hill/entities/{rival.entity}", {"x": 15, "z": 15})
        await player.sees(".encounter h2", "Defeat")
        await player.sees(".encounter", "Daybreak wins")
        await until(player, "written.has('Top · free')")
