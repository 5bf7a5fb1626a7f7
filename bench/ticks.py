"""Steps the horde at the real pace, in a pinned process of its own, and times each stage."""

import gc
import sys
import time
from collections import defaultdict
from collections.abc import Iterable

import msgspec
import numpy as np
import psutil

from affray_combat.events import Damage, Death
from affray_combat.kernels.minds import CHASING
from affray_combat.world import TICK_MS, World
from affray_services.aoi.replicator import Replicator
from affray_services.aoi.warmup import compile_kernels
from bench import horde


class Run(msgspec.Struct):
    """One measured window. Each list has an entry for every tick."""

    pinned: bool = False
    seconds: float = 0
    peak_bytes: int = 0
    tick_ms: list[float] = []
    cpu_ms: list[float] = []
    stage_ms: dict[str, float] = {}
    """The mean CPU time of each stage."""
    players: list[int] = []
    monsters: list[int] = []
    fighting: list[int] = []
    projectiles: list[int] = []
    frames: int = 0
    frame_bytes: int = 0
    hits_by_players: int = 0
    hits_on_players: int = 0
    deaths: int = 0
    counters: dict[str, int] = {}


class _Stopwatch:
    def __init__(self) -> None:
        self.stage_s: defaultdict[str, float] = defaultdict(float)
        self.last_s = 0.0

    def lap(self, stage: str) -> None:
        now_s = time.thread_time()
        self.stage_s[stage] += now_s - self.last_s
        self.last_s = now_s


def measure(scale: float, seconds: float) -> Run:
    world, replicator = _populate(scale)
    players = list(world.players.values())
    run, watch, ticks = Run(), _Stopwatch(), round(seconds * 1000 / TICK_MS)
    began_s = time.perf_counter()
    for number in range(1, ticks + 1):
        batch = horde.requests(players, world.tick)
        started_s = time.perf_counter()
        watch.last_s = cpu_s = time.thread_time()
        output = world.step(batch, watch.lap)
        batches = replicator.build(output)
        watch.lap("frames")
        run.tick_ms.append((time.perf_counter() - started_s) * 1000)
        run.cpu_ms.append((watch.last_s - cpu_s) * 1000)
        for frames in batches.values():
            run.frames += len(np.frombuffer(frames.ends, "<u4"))
            run.frame_bytes += len(frames.data)
        _count(run, world, set(players), output)
        time.sleep(max(began_s + number * TICK_MS / 1000 - time.perf_counter(), 0))
    run.seconds = time.perf_counter() - began_s
    run.stage_ms = {stage: total * 1000 / ticks for stage, total in watch.stage_s.items()}
    run.counters = dict(world.counters)
    return run


def _populate(scale: float) -> tuple[World, Replicator]:
    """Fill the zone, let the players in, and fight until the load is level."""
    compile_kernels()
    gc.collect()
    gc.freeze()  # As a service does once it has started.
    world = World(horde.ZONE, horde.pack(scale), 1, 1)
    replicator = Replicator(world)
    before = -1
    while world.entity_count > before:
        before = world.entity_count
        replicator.build(world.step())
    output = world.step(horde.joins(scale))
    players = list(world.players.values())
    for connection, entity in enumerate(players):
        replicator.watch(entity, 0, connection)
    replicator.build(output)
    for _ in range(horde.WARM_UP_TICKS):
        replicator.build(world.step(horde.requests(players, world.tick)))
    return world, replicator


def _count(run: Run, world: World, players: set[int], output: Iterable[object]) -> None:
    states = world.minds.state[: world.slot_count][world.bodies.alive[: world.slot_count]]
    run.players.append(sum(map(world.is_alive, players)))
    run.monsters.append(int(np.count_nonzero(states)))
    run.fighting.append(int(np.count_nonzero(states == CHASING)))
    run.projectiles.append(world.shot_count)
    for event in output:
        if type(event) is Damage:
            run.hits_by_players += event.source in players
            run.hits_on_players += event.target in players
        elif type(event) is Death:
            run.deaths += 1


def _pin() -> bool:
    if sys.platform == "darwin":
        return False
    process = psutil.Process()
    process.cpu_affinity((process.cpu_affinity() or [0])[-1:])
    return True


def _peak_bytes() -> int:
    if sys.platform == "win32":
        return int(psutil.Process().memory_info().peak_wset)
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


if __name__ == "__main__":
    pinned = _pin()
    result = measure(float(sys.argv[1]), float(sys.argv[2]))
    result.pinned, result.peak_bytes = pinned, _peak_bytes()
    print(msgspec.json.encode(result).decode())
