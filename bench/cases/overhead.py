"""What gateway and zone cost, against a bare server that moves the same bytes for the same bots."""

import sys
from functools import partial
from secrets import token_hex
from statistics import fmean

from rich.console import Console
from rich.table import Table

from affray.protocol import PATH
from affray_cli.bots.report import as_table
from bench.load import Load, frame_cpu_us, measure
from bench.processes import HOST, free_port, group, listening
from bench.stack import start_stack

TARGET_RATIO = 2.0
SPARE_ROUNDS = 2
_UNLIKE_INPUTS = "the servers received unlike inputs"
_ZONE = "field"
_TICKS_PER_S = 20


def run(count: int, seconds: float, rounds: int) -> list[str]:
    print(f"{count:,} bots, {rounds} rounds of {seconds:g} s", flush=True)
    # A machine's speed drifts, so the servers take turns. Each round starts its own processes,
    # so that neither is measured while the other runs.
    reals: list[Load] = []
    bares: list[Load] = []
    problems: list[str] = []
    spares = SPARE_ROUNDS
    while (number := len(reals) + 1) <= rounds:
        real = _measure_affray(count, seconds)
        bare = _measure_bare(count, seconds, round(real.frame_bytes))
        if not bare.cores["bare"]:
            return ["the bare server's CPU time was too small to measure: use more bots or seconds"]
        found = check_work(real, bare)
        if spares and _only_the_bots_fell_behind(found):
            spares -= 1
            print(f"Round {number} is run again: {found[0]}", flush=True)
            continue
        reals.append(real)
        bares.append(bare)
        problems += (f"in round {number}, {problem}" for problem in found)
        print(f"Round {number}: {cost_ratio([real], [bare]):.2f} times", flush=True)

    _print(reals, bares)
    ratio = cost_ratio(reals, bares)
    print(f"\nGateway plus zone: {ratio:.2f} times the bare server (target {TARGET_RATIO:g}).")
    if ratio > TARGET_RATIO:
        problems.append(f"the ratio {ratio:.2f} is over {TARGET_RATIO:g}")
    return problems


def cost_ratio(reals: list[Load], bares: list[Load]) -> float:
    return frame_cpu_us(reals, "gateway", "zone") / frame_cpu_us(bares, "bare")


def _measure_affray(count: int, seconds: float) -> Load:
    with group() as programs:
        stack = start_stack(programs, _ZONE)
        servers = [stack.gateway, stack.zone, stack.redis]
        return measure(programs, servers, stack.url, count, seconds, "--zone", _ZONE)


def _measure_bare(count: int, seconds: float, frame_bytes: int) -> Load:
    with group() as programs:
        programs.env["AFFRAY_TOKEN_SECRET"] = token_hex(32)
        port = free_port()
        server = programs.start("bare", sys.executable, "-m", "bench.bare", port, frame_bytes)
        server.wait_until(partial(listening, port))
        url = f"ws://{HOST}:{port}{PATH}"
        return measure(programs, [server], url, count, seconds, "--observers", "0")


def check_work(real: Load, bare: Load) -> list[str]:
    """A server that skips work looks cheap, and so does one beside an overworked floor."""
    report = real.report
    bot_seconds = report.count * report.seconds
    actions = report.attacks + report.casts
    accepted = report.results - sum(report.refusals.values())
    checks = {
        "the zone ran under 19.5 ticks a second": report.ticks_per_s >= 0.975 * _TICKS_PER_S,
        "under 95% of frames arrived": report.frames >= 0.95 * _TICKS_PER_S * bot_seconds,
        "the bots sent under 9.5 moves a second": report.moves >= 9.5 * bot_seconds,
        "the bots attacked under 0.9 times a second": report.attacks >= 0.9 * bot_seconds,
        "the bots cast under once in 6 seconds": report.casts >= bot_seconds / 6,
        "under 95% of attacks and casts were accepted": accepted >= 0.95 * actions,
        "some requests got an error or no result": not report.errors and not report.unanswered,
        "nobody was hit": report.hits > 0,
        "nobody was in view": bool(report.mean_in_view),
        "the servers sent unlike numbers of frames": _alike(real.frames_per_s, bare.frames_per_s),
        "the servers sent unlike bytes": _alike(real.frame_bytes, bare.frame_bytes),
        _UNLIKE_INPUTS: _alike(real.requests_per_s, bare.requests_per_s),
    }
    return [problem for problem, passed in checks.items() if not passed]


def _only_the_bots_fell_behind(problems: list[str]) -> bool:
    """Bots that are short of CPU send too little, which would flatter the server."""
    return bool(problems) and all(
        p.startswith("the bots ") or p == _UNLIKE_INPUTS for p in problems
    )


def _alike(one: float, other: float) -> bool:
    return abs(one - other) <= 0.05 * max(one, other)


def _print(reals: list[Load], bares: list[Load]) -> None:
    table = Table("All rounds", "CPU, % of a core", "CPU per frame, µs", box=None)
    for label, loads, names in (
        ("Gateway", reals, ["gateway"]),
        ("Zone", reals, ["zone"]),
        ("Gateway plus zone", reals, ["gateway", "zone"]),
        ("Bare picows server", bares, ["bare"]),
        ("Redis (not counted)", reals, ["redis"]),
        ("Bots (not counted)", reals, ["bots"]),
    ):
        cores = fmean(sum(load.cores[name] for name in names) for load in loads)
        table.add_row(label, f"{cores * 100:.1f}", f"{frame_cpu_us(loads, *names):.1f}")
    Console().print("", "The bots in the last round:", as_table(reals[-1].report), "", table, "")
    for label, loads in (("Affray", reals), ("Bare", bares)):
        print(
            f"{label}: {fmean(load.frames_per_s for load in loads):,.0f} frames a second"
            f" of {fmean(load.frame_bytes for load in loads):.0f} bytes,"
            f" {fmean(load.requests_per_s for load in loads):,.0f} requests a second"
        )
