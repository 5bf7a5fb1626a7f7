"""Players packed into a small square, where nearly everybody sees everybody."""

from dataclasses import replace

from bench.contest import Contest, hits_per_s, note_problems, take_turn
from bench.findings import Figure, Findings, Options
from bench.load import frame_cpu_us
from bench.processes import BenchError
from bench.scene import BRAWL, CRUSH
from bench.servers.affray import Affray

MIN_TICKS_PER_S = 19.8
"""Twenty, less a tick that the window's ends may cut off."""


def beside_colyseus(options: Options, findings: Findings) -> None:
    contest = Contest(BRAWL.of(round(BRAWL.players * options.scale)))
    contest.play(options)
    contest.check(findings, "brawl")
    cpu = contest.compare(findings, "brawl: CPU a player and tick, µs", frame_cpu_us)
    label = f"brawl of {contest.scene.players:,}"
    findings.add(
        Figure(f"{label}: CPU, times Colyseus", cpu, 0.4, 0.25),
        Figure(f"{label}: hits a second", hits_per_s(contest.ours)),
    )


def crush(options: Options, findings: Findings) -> None:
    """With the byte budget on. Twice as many are then tried in the same square."""
    scene, seconds = CRUSH.of(round(CRUSH.players * options.scale)), options.seconds * 2
    load = take_turn("Affray", Affray, scene, seconds, False)
    note_problems(findings, "crush", [load])
    report, held = load.report, 0 if load.problems else scene.players
    try:
        double = replace(scene, players=2 * scene.players)
        problems = take_turn("Affray", Affray, double, seconds, False).problems
    except BenchError as error:
        problems = [str(error)]
    print(f"  With twice as many: {'; '.join(problems) or 'all checks passed'}.")
    label, rate = f"brawl of {scene.players:,}", report.bytes_received / report.seconds
    findings.add(
        Figure(f"{label}: ticks a second", report.ticks_per_s, MIN_TICKS_PER_S, at_least=True),
        Figure(f"{label}: kB a second for each player", rate / scene.players / 1000, 32),
        Figure(f"{label}: hits a second", hits_per_s([load])),
        Figure(
            "brawl: most players at which every check passed",
            held if problems else double.players,
            scene.players,
            double.players,
            at_least=True,
        ),
    )
