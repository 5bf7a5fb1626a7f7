"""What the table view costs with 5,000 entries: `python -m tests.console.big_table`."""

import asyncio
import os
import sys
import time
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from bench import big_pack
from tests.console.console_page import DEADLINE_MS, Console
from tests.console.table_page import Table
from tests.support.admin import ADMIN_TOKEN, admin_api
from tests.support.programs import find, lack
from tests.support.redis import EmbeddedRedis

HEALTH = "attributes.max_health"
SCROLLS = 100
PAINT = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
SCROLL = f"""async () => {{
    for (let page = 0; page < {SCROLLS}; page++) {{
        document.querySelector(".sheet").scrollTop += 600;
        await {PAINT};
    }}
}}"""


async def use(page, admin, report):
    tools = await page.context.new_cdp_session(page)
    await tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def clocks():
        await page.evaluate(PAINT)
        metrics = (await tools.send("Performance.getMetrics"))["metrics"]
        [cpu_s] = (each["value"] for each in metrics if each["name"] == "ThreadTime")
        return cpu_s, time.monotonic()

    @asynccontextmanager
    async def timed(name, times=1):
        before = await clocks()
        yield
        spans = zip(before, await clocks(), strict=True)
        cpu, real = (1000 * (end - start) / times for start, end in spans)
        report.append(f"{name:40}{cpu:8.0f} ms of the page's CPU{real:8.0f} ms in all")

    table = Table(console := Console(page, admin.base_url))
    await console.sign_in(ADMIN_TOKEN)
    async with timed("Opening"):
        await table.open("archetypes")
    report.append(f"{await table.rows.count()} rows are drawn")
    await table.click("hero", HEALTH)
    async with timed("Sorting"):
        await table.keys("Alt+ArrowUp")
    async with timed("Scrolling by a screen", SCROLLS):
        await page.evaluate(SCROLL)
    await table.keys("ArrowDown", "7")
    async with timed("One edit"):
        await table.keys("Enter")
    await table.keys("Control+Space", *"+10%")
    async with timed("5,000 cells, +10%"):
        await table.keys("Enter")
    await expect(table.last_edit).to_have_text("Set 5,000 cells in the draft.")
    async with timed("The server's check of that draft"):
        await page.wait_for_event("requestfinished", lambda request: "dry_run" in request.url)
    await expect(page.locator("[data-storing=done]")).to_be_visible()
    await table.keys("Escape", "8")
    async with timed("One more edit"):
        await table.keys("Enter")
    await table.keys("Control+z")
    async with timed("Undoing the 5,000"):
        await table.keys("Control+z")
    await table.keys("Control+y")
    async with timed("Reviewing and publishing them"):
        await console.publish()


async def measure():
    report = []
    expect.set_options(timeout=DEADLINE_MS)
    with EmbeddedRedis() as redis:
        async with admin_api(redis.url) as admin, async_playwright() as playwright:
            (await admin.put("/v1/content", json=big_pack.content())).raise_for_status()
            program = sys.exit(lack("chromium")) if lack("chromium") else find("chromium")
            browser = await playwright.chromium.launch(executable_path=program)
            await use(
                await browser.new_page(viewport={"width": 1280, "height": 800}), admin, report
            )
            load = f"load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
            report.append(f"Chromium {browser.version}, {load}")
            await browser.close()
    return report


if __name__ == "__main__":
    print(*asyncio.run(measure()), sep="\n")
