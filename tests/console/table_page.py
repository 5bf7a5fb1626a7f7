"""The console's table view in a browser."""

import re

from playwright.async_api import expect


class Table:
    def __init__(self, console):
        self.console, self.page = console, console.page
        self.rows = self.page.get_by_role("rowheader")
        self.last_edit = console.field("Last edit")

    async def open(self, section):
        await self.console.open(f"table/{section}")
        await expect(self.page.get_by_role("grid", name=section)).to_be_visible()

    async def cell(self, id, column):
        head = self.page.get_by_role("columnheader", name=column, exact=True)
        own = self.page.get_by_role("rowheader", name=re.compile(rf"^{id}( ?template)?$"))
        row = self.page.get_by_role("row").filter(has=own)
        return row.locator(f"[aria-colindex='{await head.get_attribute('aria-colindex')}']")

    async def click(self, id, column, **options):
        await (await self.cell(id, column)).click(**options)

    async def shows(self, column, **texts):
        for id, text in texts.items():
            await expect(await self.cell(id, column)).to_have_text(text)

    async def looks(self, id, column, state):
        await expect(await self.cell(id, column)).to_contain_class(state)

    async def keys(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)

    async def enter(self, text):
        await self.page.keyboard.type(text)
        await self.keys("Enter")

    async def paste(self, text):
        await self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        await self.keys("Control+v")

    async def copy(self):
        await self.keys("Control+c")
        return await self.page.evaluate("navigator.clipboard.readText()")
