import sys
from functools import partial

import pytest
from msgspec.structs import replace

from affray_cli.bots.report import Report
from bench.cases import overhead
from bench.cases.overhead import check_work, cost_ratio
from bench.load import Load, frame_cpu_us, measure
from bench.processes import BenchError, free_port, group, listening

GOOD = Report(
    count=100,
    joined=100,
    seconds=10,
    ticks_per_s=20,
    mean_in_view=5,
    frames=20_000,
    bytes_received=4_000_000,
    bytes_sent=180_000,
    moves=10_000,
    attacks=1000,
    casts=200,
    results=1200,
    unanswered=0,
    latency_ms={},
    hits=40,
    deaths=0,
    refusals={},
    errors={},
    closes={},
    first_failure=None,
)


def test_cpu_is_divided_by_the_frames_delivered():
    load = Load(GOOD, {"gateway": 0.03, "zone": 0.01, "bots": 0.5})
    assert frame_cpu_us([load], "gateway", "zone") == pytest.approx(20)
    assert check_work(load, load) == []


def test_rounds_are_compared_by_their_totals():
    reals = [Load(GOOD, {"gateway": cores, "zone": 0.1}) for cores in (0.1, 0.3)]
    bares = [Load(GOOD, {"bare": cores}) for cores in (0.2, 0.1)]
    assert cost_ratio(reals, bares) == pytest.approx(2)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"ticks_per_s": 15}, "ticks"),
        ({"hits": 0}, "nobody was hit"),
        ({"refusals": {"dead": 600}}, "accepted"),
        ({"bytes_received": 2_000_000}, "unlike bytes"),
    ],
)
def test_a_run_that_skipped_work_fails(changes, problem):
    (found,) = check_work(Load(replace(GOOD, **changes), {}), Load(GOOD, {}))
    assert problem in found


@pytest.mark.parametrize(
    ("changes", "bad_rounds", "fails"),
    [({"moves": 5000}, 2, False), ({"moves": 5000}, 3, True), ({"unanswered": 1}, 1, True)],
)
def test_only_rounds_with_slow_bots_are_run_again(monkeypatch, changes, bad_rounds, fails):
    cores = dict.fromkeys(["gateway", "zone", "redis", "bots"], 0.1)
    reports = iter([replace(GOOD, **changes)] * bad_rounds + [GOOD] * 2)
    monkeypatch.setattr(overhead, "_measure_affray", lambda *_: Load(next(reports), cores))
    monkeypatch.setattr(overhead, "_measure_bare", lambda *_: Load(GOOD, {"bare": 0.15}))
    monkeypatch.setattr(overhead, "as_table", repr)
    assert bool(overhead.run(100, 10, 2)) == fails


def test_bots_play_against_the_bare_server_and_it_is_stopped():
    with group() as programs:
        programs.env["AFFRAY_TOKEN_SECRET"] = "unchecked"
        port = free_port()
        server = programs.start("bare", sys.executable, "-m", "bench.bare", port, 300)
        server.wait_until(partial(listening, port))
        load = measure(programs, [server], f"ws://127.0.0.1:{port}", 3, 0.1, "--observers", "0")
    assert load.frame_bytes == 300
    assert load.report.attacks > 0
    assert server.process.poll() is not None


def test_a_program_that_dies_is_reported_with_its_output():
    with group() as programs, pytest.raises(BenchError, match="no such port"):
        programs.start("zone", sys.executable, "-c", "exit('no such port')").wait_until(bool)
