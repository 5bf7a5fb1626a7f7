"""Pages in the machine's own Chromium."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.async_api import async_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture
async def page():
    """Fails the test if the page throws, or asks for anything that is not on loopback."""
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if program is None:
        pytest.skip("chromium is not on the PATH")
    faults = []

    def note(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            faults.append(f"it asked for {request.url}")

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program)
        opened = await browser.new_page(viewport={"width": 1440, "height": 900})
        opened.on("pageerror", lambda error: faults.append(f"it threw {error}"))
        opened.on("request", note)
        yield opened
        await browser.close()
    assert not faults
