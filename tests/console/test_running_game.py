"""The console on `affray dev`, with a player connected."""

import asyncio
import re
import uuid

import pytest
from playwright.async_api import expect

from affray import Client

DEADLINE_S = 120


async def until(player, condition):
    await asyncio.wait_for(player.wait_until(condition), DEADLINE_S)


@pytest.fixture
def first_version(stack):
    """The live version. The stack is shared, so whirlwind is put back even after a failure."""
    before = stack.admin.get("/v1/skills/whirlwind")
    yield int(before.headers["ETag"].strip('"'))
    if stack.call("GET", "/v1/skills/whirlwind") != before.json():
        stack.call("PUT", "/v1/skills/whirlwind", before.json())


async def test_a_cooldown_is_halved_simulated_published_and_rolled_back(
    stack, first_version, game_console, page
):
    console = game_console
    async with Client(stack.game_url, stack.token(), timeout_s=DEADLINE_S) as player:
        await console.field("Search the pack").fill("whirl")
        await page.keyboard.press("Enter")
        await expect(console.field("Cooldown")).to_have_value("5000")
        await console.field("Cooldown").fill("2500")
        await page.get_by_role("link", name="Review and publish").click()
        await expect(console.field("Changes")).to_contain_text("5000 → 2500")

        await console.field("Fights").select_option("dummies")
        await console.field("Class").select_option("recruit")
        await console.field("Runs of each fight").fill("1")
        await console.button("Simulate").click()
        await expect(console.field("Runs of each fight")).to_have_attribute("aria-invalid", "true")
        await console.field("Runs of each fight").fill("4")
        await console.button("Simulate").click()
        crowd = console.region("Report").get_by_role("region").last
        row = crowd.get_by_role("row", name=re.compile("damage per second", re.I)).first
        await expect(row).to_contain_text("higher")
        async with page.expect_download() as download:
            await console.button("Download the full report").click()
        assert "whirlwind" in (await (await download.value).path()).read_text(encoding="utf-8")
        assert player.skills["whirlwind"].cooldown_ms == 5000

        await console.field("Comment").fill("Spin twice as often")
        await console.button("Publish").click()
        await expect(console.notice).to_contain_text(f"Published version {first_version + 1}")
        await until(player, lambda: player.skills["whirlwind"].cooldown_ms == 2500)

        await page.get_by_role("link", name="History").click()
        versions = page.get_by_role("navigation", name="Versions").get_by_role("link")
        await expect(versions.first).to_contain_text("Spin twice as often")
        await versions.nth(1).click()
        await console.button("Roll back to this").click()
        await expect(console.dialog).to_contain_text("2500 → 5000")
        await console.button("Roll back").click()
        await until(player, lambda: player.skills["whirlwind"].cooldown_ms == 5000)
        assert player.content_version == first_version + 2


async def test_a_report_says_which_ranges_were_left(game_console, page):
    console = game_console
    await console.open("review")
    await console.field("Fights").select_option("duel")
    await console.field("Class").select_option("mage")
    await console.field("Opponent").select_option("recruit")
    await console.field("Runs of each fight").fill("2")
    await page.get_by_text("Ranges to stay in").press("Enter")
    await console.field("Least win rate in %").fill("0.9")
    await console.field("Most time to kill in s").fill("1")
    await console.button("Simulate").click()
    await expect(page.get_by_text("for 90%, write 90")).to_be_visible()
    await console.field("Least win rate in %").fill("90")
    await console.button("Simulate").click()
    await expect(console.region("Report")).to_contain_text("Passed: mage against recruit: win_rate")
    await expect(console.region("Report")).to_contain_text("s above the range of 1 s or less")


async def test_a_long_simulation_is_cancelled(game_console, page):
    console = game_console
    await console.open("review")
    await console.field("Fights").select_option("duel")
    await console.field("Runs of each fight").fill("5000")
    await console.button("Simulate").click()
    await expect(page.get_by_role("progressbar")).to_be_visible()
    await console.button("Cancel").click()
    await expect(page.get_by_text("The run was cancelled")).to_be_visible()


async def test_a_player_is_followed_on_the_map_inspected_and_kicked(stack, game_console, page):
    console, sub, name = game_console, f"eu/{uuid.uuid4().hex}?", "<b id=made>Ada</b>"
    async with Client(stack.game_url, stack.token(sub, name=name), timeout_s=DEADLINE_S) as player:
        stack.edit(player.entity, x=11, z=187, health=40)
        await console.open("live/training")
        await expect(console.group("Tick health")).to_contain_text(
            re.compile(r"99th percentile[\d.,]+ ms")
        )
        await console.field("Find a player").fill(sub)
        await console.region("Sessions").get_by_role("link", name=name).click()
        inspector = console.region("Inspector")
        await expect(inspector).to_contain_text("40 / 100")
        marker = page.locator(".marker", has=page.locator(".ring"))
        await expect(marker).to_contain_text(name)
        stack.edit(player.entity, x=13)
        await expect(marker).to_have_attribute("style", re.compile(r"13px, -187px"))
        assert not await page.locator("#made").count()

        await console.field("Effect to apply").select_option("haste")
        await console.button("Apply").click()
        await expect(console.field("Effects")).to_contain_text("haste")
        await console.button("Refill").click()
        await until(player, lambda: player.state.health == 100)

        await console.button("Kick").click()
        await console.button("Kick", console.dialog).click()
        await expect(console.notice).to_contain_text("was kicked")
        await expect(console.region("Sessions")).not_to_contain_text("connected")


def test_a_zone_reports_its_tick_health(stack):
    health = stack.call("GET", "/v1/zones")["zones"][0]["tick_health"]
    assert 0 < health["mean_ms"] <= health["worst_ms"]
    assert 0 < health["p99_ms"] <= health["worst_ms"]
    assert health["budget_ms"] == 50
