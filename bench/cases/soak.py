"""Memory over a long run in which parties of players keep coming and going."""

import asyncio
import itertools
import time
from statistics import fmean

from affray_cli.bots.command import bot_tokens
from affray_cli.bots.report import Report
from affray_cli.bots.swarm import Swarm
from affray_services.runtime import run as run_loop
from bench.findings import Figure, Findings, Options
from bench.processes import group
from bench.scene import ARCHETYPE, FIELD, ZONE
from bench.servers.affray import Affray

PLAYERS = 300
PARTIES = 10
STAY_S = 30
FAMILIES = 40
"""The parties are drawn from this many in turn, since Redis rightly keeps every character."""
MOST_GROWTH_PERCENT = 2
_SAMPLES = 120


def run(options: Options, findings: Findings) -> None:
    scene = FIELD.of(round(PLAYERS * options.scale))
    with group() as programs:
        server = Affray(programs, scene)
        samples, reports = run_loop(_play(server, scene.players, options.minutes * 60))
    findings.problems += {f"soak: {report.first_failure}" for report in reports if not report.ok}
    if not sum(report.hits for report in reports):
        findings.problems.append("soak: nobody was hit")
    size = len(samples) // 4
    quarters = [samples[start * size :][:size] for start in range(4)]
    for name in samples[0]:
        means = (fmean(sample[name] for sample in quarter) / 1e6 for quarter in quarters)
        print(f"  {name}, MB in each quarter: {', '.join(f'{mean:.1f}' for mean in means)}")
    third, last = (fmean(sum(each.values()) for each in quarter) for quarter in quarters[2:])
    findings.add(
        Figure("soak: joins", sum(report.joined for report in reports)),
        Figure("soak: memory in the last quarter, MB", last / 1e6),
        Figure(
            "soak: growth over the quarter before, %", 100 * (last / third - 1), MOST_GROWTH_PERCENT
        ),
    )


async def _play(
    server: Affray, players: int, seconds: float
) -> tuple[list[dict[str, int]], list[Report]]:
    families, stop = itertools.cycle(range(FAMILIES)), asyncio.Event()
    reports: list[Report] = []
    stay_s, size = min(STAY_S, seconds / 4), max(players // PARTIES, 2)

    async def visit_for_ever(delay_s: float) -> None:
        await asyncio.sleep(delay_s)
        while not stop.is_set():
            tokens = bot_tokens(server.secret, size, ZONE, ARCHETYPE, f"soak{next(families)}")
            report = await Swarm(server.url, tokens, 0).run(stay_s, stop, lambda _: None)
            if not stop.is_set():
                reports.append(report)

    samples, started_s = [], time.monotonic()
    async with asyncio.TaskGroup() as tasks:
        for party in range(PARTIES):
            tasks.create_task(visit_for_ever(party * stay_s / PARTIES))
        for number in range(1, _SAMPLES + 1):
            await asyncio.sleep(started_s + seconds * number / _SAMPLES - time.monotonic())
            samples.append({each.name: each.resident_bytes() for each in server.programs})
        stop.set()
    return samples, reports
