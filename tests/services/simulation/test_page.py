from affray_services.simulation import page as report_page
from affray_services.simulation import wording
from affray_services.simulation.settings import WORKER_BYTES, usable_workers
from tests.support.balance import duel, report_of

MARKUP = '<img src="x"><b id="mine">bold</b>'


async def test_the_page_shows_the_numbers_and_charts_and_keeps_text_as_text(page, tmp_path):
    patch = {"skills": {"shell": {"description": MARKUP, "cooldown_ms": 500}}}
    report = report_of(duel("recruit", "recruit"), patch=patch, runs=10)
    report = report.model_copy(update={"live_name": MARKUP, "notes": [MARKUP]})
    (tmp_path / "report.html").write_text(report_page.render(report), encoding="utf-8")
    await page.goto((tmp_path / "report.html").as_uri())
    assert await page.locator("img, script, link, #mine").count() == 0
    assert (await page.inner_text("body")).count(MARKUP) == 3
    time = report.scenarios[0].measures[2]
    row = await page.locator("tr", has_text="Time to kill").inner_text()
    assert wording.mean(time, time.draft) in row
    assert wording.interval(time, time.change, signed=True) in row
    bars = page.locator("svg[aria-label='Time to kill'] rect")
    live, draft = [(await bar.bounding_box())["width"] for bar in await bars.all()]
    assert abs(draft / live - time.draft.mean / time.live.mean) < 0.02
    assert await page.locator("figure rect").count() == 2 * 24


def test_a_containers_limits_bound_the_workers(tmp_path, monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(16), raising=False)
    (tmp_path / "cpu.max").write_text("max 100000\n")
    assert usable_workers(tmp_path) == 16
    (tmp_path / "cpu.max").write_text("450000 100000\n")
    assert usable_workers(tmp_path) == 4
    (tmp_path / "memory.max").write_text(f"{3 * WORKER_BYTES}\n")
    assert usable_workers(tmp_path) == 2
    (tmp_path / "memory.max").write_text("1000\n")
    assert usable_workers(tmp_path) == 1
