import pytest
from msgspec.structs import replace

from bench import horde, ticks
from bench.cases.horde import check_work, judge
from bench.ticks import Run


def good_run(scale):
    def counts(full):
        return [round(full * scale)] * 20

    return Run(
        seconds=1,
        peak_bytes=500_000_000,
        tick_ms=[30 * scale] * 20,
        cpu_ms=[30 * scale] * 20,
        players=counts(500),
        monsters=counts(50_000),
        fighting=counts(5000),
        projectiles=counts(10_000),
        frames=sum(counts(500)),
        hits_by_players=1,
        hits_on_players=1,
    )


def test_a_run_that_meets_every_target_passes():
    assert judge(good_run(1), good_run(0.1)) == []


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"seconds": 1.1}, "18.2 ticks a second"),
        ({"peak_bytes": 10**9}, "1 GB"),
        ({"cpu_ms": [48] * 20}, "grew 1.60 times"),
        ({"monsters": [50_000] * 19 + [49_999]}, "living monsters fell to 49,999"),
        ({"fighting": [9000] * 19 + [4999]}, "chasing or fighting"),
        ({"projectiles": [9999] + [20_000] * 19}, "projectiles"),
        ({"hits_by_players": 0}, "hit nothing"),
        ({"frames": 9999}, "frames"),
    ],
)
def test_a_missed_target_or_skipped_work_fails(changes, problem):
    (found,) = judge(replace(good_run(1), **changes), good_run(0.1))
    assert problem in found


def test_the_density_is_the_same_at_any_scale():
    def density(scale):
        zone = horde.pack(scale).zones[horde.ZONE]
        return sum(zone.spawners["horde"].members.values()) / (zone.width * zone.depth)

    assert density(0.1) == pytest.approx(density(1), rel=0.01)


def test_the_workload_brings_its_load(monkeypatch):
    monkeypatch.setattr(ticks.gc, "freeze", lambda: None)
    run = ticks.measure(0.1, 0.5)
    assert check_work(run, 0.1) == []
    assert {"monsters", "projectiles", "frames"} <= set(run.stage_ms)
