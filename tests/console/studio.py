"""One browser, admin API and real Redis for a whole module, since starting them takes longest."""

from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from playwright.async_api import async_playwright

from tests.console.console_page import Console
from tests.support.admin import admin_api
from tests.support.beasts import PICK, beasts
from tests.support.browser import watch
from tests.support.programs import find

TOKENS = {"ann": "a" * 32, "bob": "b" * 32, "vic": "v" * 32}
ROLES = {"ann": "designer", "bob": "designer", "vic": "read-only"}
ADMIN_TOKENS = ",".join(f"{name}:{ROLES[name]}:{token}" for name, token in TOKENS.items())

WAIT = {"do": "wait", "ms": 100}
HIT = {"do": "damage", "amount": 20}
PACK = beasts(skills={"bash": {"cost_mana": 5, "cooldown_ms": 3000, "steps": [WAIT, PICK, HIT]}})


@dataclass
class Studio:
    """`admin` is an HTTP client with an operator's token."""

    browser: object
    admin: object
    faults: list = field(default_factory=list)

    async def console(self, name="ann", beside=None, url=None):
        """Signed in, in a browser of its own, or in another tab `beside` a console."""
        context = beside.page.context if beside else await self.browser.new_context()
        page = await context.new_page()
        watch(page, self.faults)
        console = Console(page, url or self.admin.base_url)
        await console.sign_in(TOKENS[name])
        return console

    async def bob_sets(self, entry, comment="", **fields):
        headers = {"Authorization": f"Bearer {TOKENS['bob']}"}
        response = await self.admin.patch(
            f"/v1/{entry}", json=fields, headers=headers, params={"comment": comment}
        )
        assert response.is_success, response.text

    async def read(self, entry, **query):
        return (await self.admin.get(f"/v1/{entry}", params=query)).json()

    async def version(self):
        return (await self.read("content/versions", limit=1))["versions"][0]["version"]


@asynccontextmanager
async def open_studio(redis_url):
    async with (
        admin_api(redis_url, admin_tokens=ADMIN_TOKENS) as admin,
        async_playwright() as playwright,
    ):
        # An idle connection could be closed by the server just as it is used again.
        admin.headers["Connection"] = "close"
        browser = await playwright.chromium.launch(executable_path=find("chromium"))
        yield Studio(browser, admin)
        await browser.close()
