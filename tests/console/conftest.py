"""A module's tests share one browser, and so one event loop: async fixtures here must name it."""

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.console.console_page import DEADLINE_MS, Console
from tests.console.studio import ADMIN_TOKENS, PACK, Studio
from tests.support.admin import ADMIN_TOKEN, admin_api
from tests.support.browser import watch
from tests.support.programs import find, fixture_needs
from tests.support.redis import real_redis


def pytest_itemcollected(item):
    if pytest_asyncio.is_async_test(item):
        item.add_marker(pytest.mark.asyncio(loop_scope="module"), append=False)


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """Playwright has one timeout for a whole process's `expect`, so it is put back."""
    monkeypatch.setenv("AFFRAY_SIMULATION_NICE", "0")
    expect.set_options(timeout=DEADLINE_MS)
    yield
    expect.set_options(timeout=None)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
@fixture_needs("chromium")
async def browser():
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=find("chromium"))
        yield launched
        await launched.close()


@pytest_asyncio.fixture(loop_scope="module")
async def page(browser):
    """With storage of its own. Fails the test if `watch` notes anything."""
    faults = []
    opened = await browser.new_page(viewport={"width": 1440, "height": 900})
    watch(opened, faults)
    yield opened
    await opened.close()
    assert not faults


@pytest_asyncio.fixture(loop_scope="module")
async def admin(redis_url):
    async with admin_api(redis_url, issue_tokens=True) as client:
        yield client


@pytest_asyncio.fixture(loop_scope="module")
async def console(page, admin):
    """Signed in as an operator, to an admin API with the default pack and no zones."""
    opened = Console(page, admin.base_url)
    await opened.sign_in(ADMIN_TOKEN)
    yield opened
    assert not opened.refused_by_policy


@pytest_asyncio.fixture(loop_scope="module")
async def game_console(page, stack):
    """Signed in as an operator, to the shared `affray dev`."""
    opened = Console(page, stack.admin_url)
    await opened.sign_in(stack.admin.headers["Authorization"].removeprefix("Bearer "))
    yield opened
    assert not opened.refused_by_policy


@pytest.fixture(scope="module")
@fixture_needs("redis")
def studio_redis_url(tmp_path_factory):
    with real_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_studio(browser, studio_redis_url):
    async with admin_api(studio_redis_url, admin_tokens=ADMIN_TOKENS) as admin:
        # An idle connection could be closed by the server just as it is used again.
        admin.headers["Connection"] = "close"
        yield Studio(browser, admin)


@pytest_asyncio.fixture(loop_scope="module")
async def studio(shared_studio):
    """With `PACK` live, and no tab open."""
    await shared_studio.replace_pack(PACK)
    shared_studio.faults.clear()
    yield shared_studio
    for context in shared_studio.browser.contexts:
        await context.close()
    assert not shared_studio.faults
