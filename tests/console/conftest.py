import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.console.console_page import DEADLINE_MS, Console
from tests.console.studio import PACK, open_studio
from tests.support.admin import ADMIN_TOKEN
from tests.support.programs import fixture_needs
from tests.support.redis import real_redis


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """Playwright has one timeout for a whole process's `expect`, so it is put back."""
    monkeypatch.setenv("AFFRAY_SIMULATION_NICE", "0")
    expect.set_options(timeout=DEADLINE_MS)
    yield
    expect.set_options(timeout=None)


@pytest.fixture
async def console(page, admin):
    """Signed in as an operator, to an admin API with the default pack and no zones."""
    opened = Console(page, admin.base_url)
    await opened.sign_in(ADMIN_TOKEN)
    yield opened
    assert not opened.refused_by_policy


@pytest.fixture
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
@fixture_needs("chromium")
async def shared_studio(studio_redis_url):
    async with open_studio(studio_redis_url) as opened:
        yield opened


@pytest_asyncio.fixture(loop_scope="module")
async def studio(shared_studio):
    """With `PACK` live, and no tab open. Its tests need `asyncio(loop_scope="module")`."""
    assert (await shared_studio.admin.put("/v1/content", json=PACK)).is_success
    shared_studio.faults.clear()
    yield shared_studio
    for context in shared_studio.browser.contexts:
        await context.close()
    assert not shared_studio.faults
