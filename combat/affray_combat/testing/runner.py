"""What a `Fight` and its entities share: the world, the requests being traced, and the checks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, TypeVar, cast

from affray_combat.content.pack import Pack
from affray_combat.core import inputs
from affray_combat.core.events import Death, Event, Respawn
from affray_combat.core.notices import ContentCut, Notice, PluginFailed, Refusal
from affray_combat.core.records import Rules
from affray_combat.core.trace import Trace
from affray_combat.explain.tracer import Tracer
from affray_combat.handlers import HANDLERS
from affray_combat.testing.errors import FightError
from affray_combat.testing.stepper import Stepper
from affray_combat.world import World

__tracebackhide__ = True

MAX_ADVANCE_MS: Final = 3_600_000
USUAL_WAIT_MS: Final = 60_000

T = TypeVar("T")


@dataclass
class _Arrangement:
    """An input that only a test can send. With it, several commands take one tick."""

    run: Callable[[], Any]
    outcome: Any = None


def _arrange(world: object, arrangement: _Arrangement) -> None:
    arrangement.outcome = arrangement.run()


class _TestWorld(World):
    handlers = {**HANDLERS, _Arrangement: _arrange}  # noqa: RUF012


class _Tracers(list[Tracer]):
    """A `Trace` that passes on to each tracer whatever the rules tell it."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        def tell(*arguments: object) -> None:
            for tracer in self:
                getattr(tracer, name)(*arguments)

        return tell


class Runner(Stepper):
    def __init__(self, pack: Pack, zone_id: str, seed: int) -> None:
        # A server holds a request that is a little early, which would blur a test of a cooldown.
        super().__init__(_TestWorld(zone_id, pack, 1, seed, Rules(early_ms=0)))
        self.pack = pack
        self.dead: set[int] = set()
        self.walkers: set[int] = set()
        self._tracers = _Tracers()

    def step(self) -> list[Event | Notice]:
        self.queue += map(inputs.KeepAlive, sorted(self.walkers))
        self.world.trace = cast(Trace, self._tracers) if self._tracers else None
        output = super().step()
        for tracer in self._tracers:
            tracer.settle()
        self._tracers[:] = [tracer for tracer in self._tracers if tracer.under_way]
        for item in output:
            if isinstance(item, Death):
                self.dead.add(item.entity)
            elif isinstance(item, Respawn):
                self.dead.discard(item.entity)
        for item in output:
            if isinstance(item, PluginFailed):
                raise FightError(f"the plug-in {item.name!r} failed:\n{item.report}")
            if isinstance(item, ContentCut):
                raise FightError(f"{item.entry} asks for more work than a tick allows, and was cut")
        return output

    def lap(self, stage: str) -> None:
        if stage == "projectiles":
            for tracer in self._tracers:
                tracer.flown()

    def trace(self, entity: int, seq: int) -> Tracer:
        """Follow a request that is queued, until all that it sets off is over."""
        self._tracers.append(Tracer(self.world, entity, seq))
        return self._tracers[-1]

    def is_tracing(self, tracer: Tracer) -> bool:
        return tracer in self._tracers

    def arrange(self, what: str, run: Callable[[], T | Refusal]) -> T:
        """Call `run` at the start of a tick, as a command would be. `what` completes "can't"."""
        self.send(arrangement := _Arrangement(run))
        self.step()
        if isinstance(refusal := arrangement.outcome, Refusal):
            named = f"{refusal.field} " if refusal.message.startswith("must") else ""
            raise FightError(f"can't {what}: {named}{refusal.message}")
        return cast(T, arrangement.outcome)

    def advance_until(self, condition: Callable[[], object], within_ms: float) -> int | None:
        """How long it took, or None if the condition is still false after `within_ms`."""
        began_ms = self.now
        require_duration(within_ms)
        while not condition():
            if self.now - began_ms >= within_ms:
                return None
            self.step()
        return self.now - began_ms


def require_duration(ms: float) -> None:
    if not 0 <= ms <= MAX_ADVANCE_MS:
        raise FightError(f"a time must be from 0 to {MAX_ADVANCE_MS:,} ms, not {ms!r}")
