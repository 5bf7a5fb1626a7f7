"""Whether one core holds a zone of 50,000 monsters, and how the cost grows with the size."""

import math
import subprocess
import sys
from collections.abc import Callable
from statistics import fmean

import msgspec
from rich.console import Console
from rich.table import Table

from affray_combat.world import TICK_MS
from bench import horde
from bench.processes import group
from bench.ticks import Run

SMALL_SCALE = 0.1
TARGET_GROWTH = 1.5
TARGET_BYTES = 10**9
MIN_TICKS_PER_S = 19.9
"""Twenty, less the error of the last sleep."""
_SMALL_SLACK = 0.7
"""Among few players the fights vary more. A lighter small run only makes the growth look worse."""
_SET_UP_S = 600


def run(seconds: float) -> list[str]:
    print(f"{horde.PLAYERS} players and {horde.MONSTERS:,} monsters, {seconds:g} s", flush=True)
    small, full = _measure(SMALL_SCALE, seconds), _measure(1, seconds)
    _print(full, small)
    return judge(full, small)


def judge(full: Run, small: Run) -> list[str]:
    problems = check_work(full, 1)
    problems += (f"at a tenth of the size, {found}" for found in check_work(small, SMALL_SCALE))
    if (rate := _ticks_per_s(full)) < MIN_TICKS_PER_S:
        problems.append(f"the zone ran {rate:.1f} ticks a second, not 20")
    if full.peak_bytes >= TARGET_BYTES:
        problems.append(f"the zone took {full.peak_bytes / 1e6:,.0f} MB, which is not under 1 GB")
    if (growth := _entity_us(full) / _entity_us(small)) > TARGET_GROWTH:
        problems.append(f"the cost per entity grew {growth:.2f} times, over {TARGET_GROWTH:g}")
    return problems


def check_work(run: Run, scale: float) -> list[str]:
    """A zone with less to do looks fast, so the load must be there in every tick."""
    slack = 1 if scale == 1 else _SMALL_SLACK
    problems = [
        f"{what} fell to {min(counts):,}, under {round(wanted * scale):,}"
        for what, counts, wanted in (
            ("living players", run.players, horde.PLAYERS),
            ("living monsters", run.monsters, horde.MONSTERS),
            ("monsters chasing or fighting", run.fighting, horde.FIGHTING * slack),
            ("projectiles in flight", run.projectiles, horde.PROJECTILES * slack),
        )
        if min(counts) < round(wanted * scale)
    ]
    checks = {
        "the players hit nothing": run.hits_by_players > 0,
        "no player was hit": run.hits_on_players > 0,
        "some players' frames were not built": run.frames >= sum(run.players),
    }
    return problems + [problem for problem, passed in checks.items() if not passed]


def _measure(scale: float, seconds: float) -> Run:
    """A process for each size, so that each has its own peak of memory."""
    with group() as programs:
        program = programs.start("horde", sys.executable, "-m", "bench.ticks", scale, seconds)
        try:
            if program.process.wait(_SET_UP_S + 10 * seconds):
                raise program.failure("failed")
        except subprocess.TimeoutExpired:
            raise program.failure("did not finish in time") from None
        return msgspec.json.decode(program.stdout.read_bytes(), type=Run)


def _ticks_per_s(run: Run) -> float:
    return len(run.tick_ms) / run.seconds


def _zone_s(run: Run) -> float:
    return len(run.tick_ms) * TICK_MS / 1000


def _entity_us(run: Run) -> float:
    return fmean(run.cpu_ms) * 1000 / (fmean(run.players) + fmean(run.monsters))


def _p99(values: list[float]) -> float:
    return sorted(values)[math.ceil(0.99 * len(values)) - 1]


def _span(counts: list[int]) -> str:
    return f"{min(counts):,} to {max(counts):,}"


_ROWS: dict[str, Callable[[Run], str]] = {
    "Players": lambda run: f"{min(run.players):,}",
    "Living monsters": lambda run: _span(run.monsters),
    "Chasing or fighting": lambda run: _span(run.fighting),
    "Projectiles in flight": lambda run: _span(run.projectiles),
    "Hits a second": lambda run: (
        f"{(run.hits_by_players + run.hits_on_players) / _zone_s(run):,.0f}"
    ),
    "Deaths a second": lambda run: f"{run.deaths / _zone_s(run):,.1f}",
    "Bytes a frame": lambda run: f"{run.frame_bytes / max(run.frames, 1):,.0f}",
    "Ticks a second": lambda run: f"{_ticks_per_s(run):.2f}",
    "Mean tick, ms": lambda run: f"{fmean(run.tick_ms):.1f}",
    "99th percentile, ms": lambda run: f"{_p99(run.tick_ms):.1f}",
    "Worst tick, ms": lambda run: f"{max(run.tick_ms):.1f}",
    "Peak memory, MB": lambda run: f"{run.peak_bytes / 1e6:,.0f}",
    "CPU per entity and tick, µs": lambda run: f"{_entity_us(run):.3f}",
    "CPU per tick, ms": lambda run: f"{fmean(run.cpu_ms):.2f}",
}


def _print(full: Run, small: Run) -> None:
    table = Table("", "Full size", "A tenth", box=None)
    for label, show in _ROWS.items():
        table.add_row(label, show(full), show(small))
    for stage, cost_ms in full.stage_ms.items():
        table.add_row(f"  {stage}", f"{cost_ms:.2f}", f"{small.stage_ms[stage]:.2f}")
    Console().print("", table, "")
    if not full.pinned:
        print("This system can't pin a process to a core.")
    if full.counters:
        print("Counters:", ", ".join(f"{name} {n:,}" for name, n in full.counters.items()))
    growth = _entity_us(full) / _entity_us(small)
    print(f"Cost per entity: {growth:.2f} times that at a tenth (target {TARGET_GROWTH:g}).")
