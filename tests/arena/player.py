"""Someone at the arena's page, who sees only what the page shows."""

import re

from playwright.async_api import expect

PATIENCE_MS = 90_000


class Player:
    def __init__(self, page, stack):
        self.page = page
        self.stack = stack
        page.set_default_timeout(PATIENCE_MS)

    async def join(self, name, archetype, zone):
        await self.page.goto(f"{self.stack.admin_url}/play")
        await self.page.check(f"[name=class][value={archetype}]")
        await self.page.check(f"[name=zone][value={zone}]")
        await self.page.fill("[name=name]", name)
        await self.page.get_by_role("button", name="Play").click()
        await self.page.wait_for_selector(".dashboard")
        sessions = self.stack.call("GET", "/v1/sessions", zone=zone)["sessions"]
        [session] = (each for each in sessions if each["name"] == name and each["connected"])
        self.sub = session["sub"]
        self.path = f"/v1/zones/{zone}/entities/{session['entity']}"

    async def sees(self, selector, text):
        await expect(self.page.locator(selector)).to_contain_text(text, timeout=PATIENCE_MS)

    def figure(self, name):
        """The cell of a row of the debug panel."""
        heading = self.page.locator("th", has_text=re.compile(f"^{name}$"))
        return self.page.locator(".debug tr", has=heading).locator("td")

    async def sees_figure(self, name, text):
        await expect(self.figure(name)).to_have_text(text, timeout=PATIENCE_MS)
