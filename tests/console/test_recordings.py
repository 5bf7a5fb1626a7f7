"""Finding a player, recording their zone, asking why they missed, and the audit of it all."""

import re

from playwright.async_api import expect

from affray import sign_token
from affray_services.admin import replayer
from affray_services.replay import file
from tests.console.console_page import Console
from tests.console.test_roles import TOKENS, VIEWER, is_off
from tests.support.admin import ADMIN_TOKEN, TOKEN_SECRET, admin_api, running_gateway, running_zones
from tests.support.raw_player import eventually, join

NAME = "<b id=made>Ada</b>"


async def test_a_player_is_found_recorded_and_a_miss_is_explained(
    page, redis_url, monkeypatch, patient_zones
):
    monkeypatch.setattr(replayer, "MAX_REPLAY_S", 900)
    token = sign_token(TOKEN_SECRET, "eu/7", name=NAME)
    async with (
        admin_api(redis_url, admin_tokens=TOKENS) as admin,
        running_zones(redis_url, zones=["training", "arena"]),
        running_gateway(redis_url) as gateway,
        join(f"ws://127.0.0.1:{gateway.port}/v1/play", token) as ada,
    ):
        entities = "/v1/zones/training/entities"
        await admin.patch(f"{entities}/{ada.entity}", json={"x": 20, "z": 20})
        for x, z in ((21.5, 20), (20, 21.5), (23, 20)):
            await admin.post(entities, json={"archetype": "dummy", "x": x, "z": z})
        console = Console(page, admin.base_url)
        await console.sign_in(ADMIN_TOKEN)

        await console.open("live/arena")
        await expect(console.region("Sessions")).to_contain_text("Nobody is here")
        await console.field("Find a player").fill("aDa")
        await expect(console.region("Sessions")).to_contain_text("in training")
        await console.region("Sessions").get_by_role("link", name=NAME).click()
        await console.field("Effect to apply").select_option("haste")
        await console.button("Apply").click()

        await console.button("Record").click()
        await expect(console.button("Stop and open")).to_be_enabled()
        assert (await ada.cast("bash", yaw=90))["ok"]
        await eventually(
            lambda: "'stun'" in str([each.get("update") for each in ada.messages]), "a stun"
        )
        assert not (await ada.cast("unheard_of"))["ok"]
        await console.button("Stop and open").click()
        await console.field("Player").select_option("eu/7")
        actions, why = console.region("Actions"), console.region("Why did that miss?")
        await actions.get_by_role("link", name="bash").first.click()
        await expect(console.field("Bodies").get_by_role("listitem")).to_have_text(
            [re.compile(f"{end}$") for end in ("reached", "outside the angle", "too far")]
        )
        drawing = why.get_by_role("img", name="sector 2 m, 60°")
        hit, aside, far = [
            await each.bounding_box() for each in await drawing.locator("circle").all()
        ]
        sector = await drawing.locator(".covered").bounding_box()
        assert sector["x"] < hit["x"] < sector["x"] + sector["width"] < far["x"]
        assert aside["y"] < sector["y"] < hit["y"] < sector["y"] + sector["height"]
        await console.field("Filter the actions").fill("unknown")
        await expect(actions.get_by_role("link")).to_have_count(1)
        await actions.get_by_role("link").press("Enter")
        await expect(why).to_contain_text("It is refused: unknown_skill.")

        async with page.expect_download() as download:
            await console.button("Download").click()
        assert file.read(await (await download.value).path()).ended == "stopped"
        address = page.url
        await console.button("Sign out").click()
        await console.sign_in(VIEWER)
        await page.goto(address)
        await is_off(console.button("Download"), "designer")
        await is_off(console.button("Delete"), "designer")
        await console.open("live/training")
        await is_off(console.button("Record"), "designer")
        await console.open("audit")
        await expect(page.get_by_role("table")).to_contain_text(
            f"admin applied the effect haste to {NAME} (eu/7) in training"
        )
        assert not await page.locator("#made").count()

        await console.button("Sign out").click()
        await console.sign_in(ADMIN_TOKEN)
        await page.goto(address)
        await console.button("Delete").click()
        await console.button("Delete", console.dialog).click()
        await expect(page.get_by_text("Start a recording")).to_be_visible()
        assert (await admin.get("/v1/recordings")).json() == {"recordings": []}
        assert not console.refused_by_policy
