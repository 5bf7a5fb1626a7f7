"""A level on the live map, and a zone with one in the form."""

import pytest_asyncio
from playwright.async_api import expect

from tests.console.console_page import Console
from tests.support.admin import ADMIN_TOKEN
from tests.support.level_packs import admin_in_a_level


@pytest_asyncio.fixture(loop_scope="module")
async def admin(tmp_path, redis_url):
    async with admin_in_a_level(tmp_path, redis_url) as client:
        yield client


async def click_at(page, x, z):
    """In a right-handed level, z runs down the screen."""
    to_screen = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
    await page.locator(".zone-map").scroll_into_view_if_needed()
    point = await page.locator(".zone-map").evaluate(to_screen, [x, z])
    await page.mouse.click(point["x"], point["y"])


async def test_a_click_goes_to_the_floor_that_is_shown_and_a_door_is_worked(page, admin):
    console = Console(page, admin.base_url)
    await console.sign_in(ADMIN_TOKEN)
    await console.open("live/bridge")
    picture, inspector = page.locator(".zone-map image"), console.region("Inspector")
    whole = await picture.get_attribute("href")
    await console.field("The next click").select_option("dummy")
    await click_at(page, -1.5, -4)
    await expect(inspector).to_contain_text("y 5, z -")

    await console.field("Cut at height").fill("2")
    await expect(picture).not_to_have_attribute("href", whole)
    await expect(page.locator(".marker.faint")).to_have_count(1)
    await console.field("The next click").select_option(label="moves the inspected entity")
    await click_at(page, 33, 0)
    await expect(console.region("Map")).to_contain_text("There is no floor there")
    await click_at(page, -1.5, 4)
    await expect(inspector).to_contain_text("y 0, z")
    await expect(page.locator(".marker.faint")).to_have_count(0)

    await console.button("Open gate").click()
    await expect(page.locator(".door.open")).to_have_count(1)
    assert not console.refused_by_policy


async def test_a_zone_with_a_level_is_edited_and_its_level_is_left_alone(console, page, admin):
    before = (await admin.get("/v1/content")).json()
    await console.edit("zones", "bridge")
    await expect(page.get_by_text("levels", exact=True)).to_have_count(0)
    await console.field("Gravity").fill("-12")
    await console.publish()
    before["zones"]["bridge"]["gravity"] = -12
    assert (await admin.get("/v1/content")).json() == before
