"""Servers taking turns at one scene. A machine's speed drifts, so each round has them all."""

from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import fmean

from bench.findings import Findings, Options
from bench.load import Load, Server, frame_cpu_us, measure
from bench.processes import BenchError, Group
from bench.scene import Scene
from bench.servers.affray import Affray
from bench.servers.colyseus import Colyseus

_SHRINK = 0.75
_MOST_SHRINKS = 6


def take_turn(
    name: str, start: Callable[[Group, Scene], Server], scene: Scene, seconds: float, pinned: bool
) -> Load:
    load = measure(start, scene, seconds, pinned=pinned)
    parts = ", ".join(f"{part} {frame_cpu_us([load], part):.1f}" for part in load.cores)
    print(
        f"  {name}, {scene.players:,} players, {'pinned' if pinned else 'free'}:"
        f" {frame_cpu_us([load]):.1f} µs a frame ({parts}), {load.frame_bytes:.0f} bytes,"
        f" {load.frames_per_s / scene.players:.1f} frames a second",
        flush=True,
    )
    return load


def note_problems(findings: Findings, who: str, loads: list[Load]) -> None:
    found = dict.fromkeys(problem for load in loads for problem in load.problems)
    findings.problems += (f"{who}: {problem}" for problem in found)


@dataclass
class Contest:
    """Affray is pinned to one core. Colyseus runs both pinned and free, and its better counts."""

    scene: Scene
    ours: list[Load] = field(default_factory=list)
    pinned: list[Load] = field(default_factory=list)
    free: list[Load] = field(default_factory=list)

    @property
    def theirs(self) -> list[Load]:
        return min(self.pinned, self.free, key=frame_cpu_us)

    def play(self, options: Options) -> None:
        """If either fills its core, both start again with fewer players, as densely packed."""
        for _ in range(_MOST_SHRINKS):
            self.ours, self.pinned, self.free = [], [], []
            if all(self._round(options.seconds) for _ in range(options.rounds)):
                return
            self.scene = self.scene.of(max(round(self.scene.players * _SHRINK), 2))
        raise BenchError(f"a server could not keep up with even {self.scene.players} players")

    def _round(self, seconds: float) -> bool:
        self.pinned.append(take_turn("Colyseus", Colyseus, self.scene, seconds, True))
        if self.pinned[-1].saturated:
            return False
        self.ours.append(take_turn("Affray", Affray, self.scene, seconds, True))
        self.free.append(take_turn("Colyseus", Colyseus, self.scene, seconds, False))
        return not self.ours[-1].saturated

    def compare(self, findings: Findings, title: str, of: Callable[[list[Load]], float]) -> float:
        """Chart a quantity, and return Affray's over Colyseus's."""
        ours, theirs = of(self.ours), min(of(self.pinned), of(self.free))
        title = f"{title} ({self.scene.players:,} players)"
        findings.bars[title] = {"Affray": ours, "Colyseus": theirs}
        return ours / theirs if theirs > 0 else float("inf")

    def check(self, findings: Findings, case: str) -> None:
        note_problems(findings, f"{case}, Affray", self.ours)
        note_problems(findings, f"{case}, Colyseus", self.theirs)


def hits_per_s(loads: list[Load]) -> float:
    return fmean(load.report.hits / load.report.seconds for load in loads)
