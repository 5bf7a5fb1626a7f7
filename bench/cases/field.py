"""Players spread over a field: Affray beside the floor, and then beside Colyseus."""

from functools import partial
from statistics import fmean

from affray_combat.world import TICK_MS
from bench.contest import Contest, hits_per_s, note_problems, take_turn
from bench.findings import Figure, Findings, Options
from bench.load import frame_cpu_us
from bench.scene import FIELD, Scene
from bench.servers.affray import Affray
from bench.servers.floor import Floor


def run(options: Options, findings: Findings) -> None:
    scene = FIELD.of(round(FIELD.players * options.scale))
    beside_floor(scene, options, findings)
    contest = Contest(scene)
    contest.play(options)
    contest.check(findings, "field")
    compare = partial(contest.compare, findings)
    cpu = compare("field: CPU a player and tick, µs", frame_cpu_us)
    sent = compare("field: bytes a frame", lambda loads: fmean(x.frame_bytes for x in loads))
    memory = compare(
        "field: memory for each added player, kB",
        lambda loads: fmean(load.added_bytes / 1000 for load in loads),
    )
    label = f"field of {contest.scene.players:,}"
    findings.add(
        Figure(f"{label}: CPU, times Colyseus", cpu, 0.5, 0.33),
        Figure(f"{label}: bytes, times Colyseus", sent, 1, 0.6),
        Figure(f"{label}: memory for each added player, times Colyseus", memory, 0.4, 0.2),
    )


def beside_floor(scene: Scene, options: Options, findings: Findings) -> float:
    """Returns the floor's CPU for each frame, in µs."""
    ours, floors = [], []
    for _ in range(options.rounds):
        ours.append(take_turn("Affray", Affray, scene, options.seconds, True))
        floor = partial(Floor, round(ours[-1].frame_bytes))
        floors.append(take_turn("The floor", floor, scene, options.seconds, True))
    note_problems(findings, "field, Affray", ours)
    note_problems(findings, "field, the floor", floors)
    our_us, floor_us = frame_cpu_us(ours), frame_cpu_us(floors)
    findings.floor_us = floor_us
    title = f"field: CPU a player and tick, µs ({scene.players:,} players, and the floor)"
    findings.bars[title] = {"Affray": our_us, "Bare picows": floor_us}
    slowest_ms = max(load.latency_ms.get("p99", float("inf")) for load in ours)
    label = f"field of {scene.players:,}"
    findings.add(
        Figure(f"{label}: CPU, times the floor", our_us / (floor_us or float("nan")), 1.6, 1.25),
        Figure(f"{label}: request to result, p99, ticks", slowest_ms / TICK_MS, 2, 1.3),
        Figure(f"{label}: hits a second", hits_per_s(ours)),
    )
    return floor_us
