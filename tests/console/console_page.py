"""The console in a browser, found by roles and labels as a user finds it."""

from playwright.async_api import expect

DEADLINE_MS = 90_000


class Console:
    def __init__(self, page, url):
        self.page = page
        self.url = f"{str(url).rstrip('/')}/console"
        self.refused_by_policy = []
        page.set_default_timeout(DEADLINE_MS)
        page.on("console", self._note)

    def _note(self, message):
        if "Content Security Policy" in message.text:
            self.refused_by_policy.append(message.text)

    async def sign_in(self, token):
        await self.page.goto(self.url)
        await self.field("Admin token").fill(token)
        await self.page.keyboard.press("Enter")
        await expect(self.button("Sign out")).to_be_visible()

    async def reload(self):
        """An edit takes a moment to store, in which the page would ask before it goes."""
        await expect(self.page.locator("[data-storing=saving]")).to_have_count(0)
        await self.page.reload()

    async def catch_up(self):
        """As when the user comes back to the window."""
        await self.page.evaluate("dispatchEvent(new Event('focus'))")

    async def open(self, route):
        await self.page.goto(f"{self.url}#/{route}")

    async def edit(self, section, id):
        await self.open(f"content/{section}/{id}")
        await expect(self.page.get_by_role("heading", name=id, exact=True)).to_be_visible()

    async def review(self):
        await self.open("review")
        await expect(self.region("Publish")).to_contain_text("passes every check")

    async def publish(self):
        await self.review()
        await self.button("Publish").click()
        # The notice alone could still be that of an earlier publish.
        await expect(self.page.get_by_text("The draft is empty")).to_be_visible()
        await expect(self.notice).to_contain_text("Published version")

    @property
    def notice(self):
        return self.page.get_by_role("status")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    @property
    def changes(self):
        return self.page.get_by_role("list", name="Changes", exact=True)

    def field(self, label, within=None):
        return (within or self.page).get_by_label(label, exact=True)

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def conflict(self, path, within=None):
        return (within or self.page).get_by_role("group", name=f"Conflict in {path}", exact=True)

    def group(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)
