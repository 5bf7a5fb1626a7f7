import gzip
import json
import zlib
from pathlib import Path

from affray_combat.balance.report import Report
from affray_services.simulation import page
from affray_services.store import Store, simulations
from affray_services.store.simulations import Run, Simulations

SAMPLE = Path(__file__).parents[2] / "formats" / "simulation-1.json.gz"


async def test_a_run_goes_to_its_end_and_then_never_changes(every_redis_url):
    async with Store(every_redis_url) as store:
        runs = Simulations(store)
        await runs.create(Run("a", "queued", 0, 10, 3))
        assert await runs.update("a", "running", 4)
        await runs.create(Run("a", "queued", 0, 10, 3))
        assert await runs.get("a") == Run("a", "running", 4, 10, 3)
        assert await runs.update("a", "done", 10, report=b"{}")
        assert not await runs.update("a", "cancelled")
        assert (await runs.get("a"), await runs.report("a")) == (Run("a", "done", 10, 10, 3), b"{}")
        assert not await runs.update("b", "cancelled")
        assert await runs.get("b") is None


async def test_a_run_whose_admin_api_is_silent_fails(any_redis_url, monkeypatch):
    monkeypatch.setattr(simulations, "SILENCE_MS", 1)
    async with Store(any_redis_url) as store:
        runs = Simulations(store)
        await runs.create(Run("a", "queued", 0, 10, 1))
        while (run := await runs.get("a")).status == "queued":
            pass
        assert (run.status, run.error) == ("failed", "its admin API stopped answering")
        assert not await runs.update("a", "running", 1)


async def test_the_oldest_runs_are_dropped(any_redis_url, monkeypatch):
    monkeypatch.setattr(simulations, "MAX_KEPT", 2)
    async with Store(any_redis_url) as store:
        runs = Simulations(store)
        for id in "abcd":
            await runs.create(Run(id, "queued", 0, 10, 1))
            await runs.update(id, "done", 10, report=b"{}")
        assert [await runs.report(id) for id in "abcd"] == [None, None, b"{}", b"{}"]
        assert [bool(await runs.get(id)) for id in "abcd"] == [False, False, True, True]


async def test_a_run_of_format_1_opens(redis_url):
    stored = json.loads(gzip.decompress(SAMPLE.read_bytes()))
    async with Store(redis_url) as store:
        for field, value in stored["run"].items():
            await store.connection.command("HSET", "affray:{simulations}:run:a", field, value)
        packed = zlib.compress(json.dumps(stored["report"]).encode())
        await store.connection.command("SET", "affray:{simulations}:report:a", packed)
        assert await Simulations(store).get("a") == Run("a", "done", 8, 8, 1)
        report = Report.model_validate_json(await Simulations(store).report("a"))
    assert "mage against ranger" in page.render(report)
