"""Pages in the machine's own Chromium."""

from urllib.parse import urlsplit

import pytest
from playwright.async_api import async_playwright

from tests.support.programs import find, fixture_needs


def watch(page, faults):
    """Note it if the page throws, or asks for anything that is not on loopback."""

    def note(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            faults.append(f"it asked for {request.url}")

    page.on("pageerror", lambda error: faults.append(f"it threw {error}"))
    page.on("request", note)


@pytest.fixture
@fixture_needs("chromium")
async def page():
    """Fails the test if `watch` notes anything."""
    faults = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find("chromium"))
        opened = await browser.new_page(viewport={"width": 1440, "height": 900})
        watch(opened, faults)
        yield opened
        await browser.close()
    assert not faults
