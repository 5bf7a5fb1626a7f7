"""One browser, admin API and real Redis for a whole module, since starting them takes longest."""

from dataclasses import dataclass, field

from tests.console.console_page import Console
from tests.support.beasts import PICK, beasts
from tests.support.browser import watch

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

    async def replace_pack(self, pack):
        """As it stands, whatever the last test made of its templates."""
        response = await self.admin.put("/v1/content", json={"inheritance": None} | pack)
        assert response.is_success, response.text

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
