"""What a skill class or a custom step can see and do, and the fence around a studio's code."""

import traceback
from collections.abc import Callable, Iterable
from typing import Any, Final, TypeVar

from pydantic import TypeAdapter

from affray_combat import timers
from affray_combat.content import registry
from affray_combat.content.steps import Custom, Step, Timeline, Wait
from affray_combat.notices import PluginFailed
from affray_combat.records import Cast, Context
from affray_combat.skills import steps
from affray_combat.state import State
from affray_combat.views import EntityView, describe

MAX_REPORT_CHARACTERS: Final = 4000

T = TypeVar("T")
_STEP: TypeAdapter[Step] = TypeAdapter(Step)


class PluginError(Exception):
    """A studio's code raised, and that has been reported. Abandon what it was part of."""


class Scene:
    """One cast or one list of steps. It is valid only during the call that it is passed to."""

    __slots__ = ("_cast", "_context", "_world")

    def __init__(self, world: State, context: Context, cast: Cast | None = None) -> None:
        self._world = world
        self._context = context
        self._cast = cast

    @property
    def now_ms(self) -> int:
        """The zone's clock."""
        return self._world.now_ms

    @property
    def caster(self) -> int | None:
        """Who acts. It may have left the zone."""
        return self._context.source or None

    @property
    def target(self) -> int | None:
        """The entity that was aimed at or hit, or that carries the effect."""
        return self._context.target or None

    @property
    def point(self) -> tuple[float, float] | None:
        """The point that the request aimed at."""
        return self._context.point

    @property
    def picked(self) -> list[int]:
        """Who the next step acts on. Assign to it to choose them yourself."""
        return list(self._context.picked)

    @picked.setter
    def picked(self, entities: Iterable[int]) -> None:
        self._context.picked = [int(entity) for entity in entities if self._world.exists(entity)]
        self._context.scales = []

    def entity(self, entity: int | None) -> EntityView | None:
        """A copy of an entity's state, or None if it is gone."""
        return describe(self._world, entity or 0)

    def random(self) -> float:
        """A number from 0 up to 1. Use no other source of chance, or a replay will differ."""
        return self._world.random()

    def do(self, kind: str, **fields: Any) -> None:
        """Run any step but `wait`, with the fields that it has in a pack."""
        step = _STEP.validate_python({"do": kind, **fields})
        if isinstance(step, Wait):
            raise ValueError("to wait, return the milliseconds from `execute`")
        run(self._world, self._context, step)


def run(world: State, context: Context, step: Step) -> None:
    """Run one step, built in or custom. Raises `PluginError`."""
    if not isinstance(step, Custom):
        steps.run(world, context, step)
        return

    def custom() -> None:
        kind = registry.STEP_TYPES[step.name]
        kind.model_validate(step.params).run(Scene(world, context))

    fenced(world, step.name, custom)


def fenced(world: State, name: str, call: Callable[[], T]) -> T:
    """Call a studio's code. Whatever it raises is reported, and becomes a `PluginError`."""
    try:
        return call()
    except PluginError:
        raise
    except Exception:
        world.counters["plugin_failures"] += 1
        world.output.append(PluginFailed(name, traceback.format_exc()[-MAX_REPORT_CHARACTERS:]))
        raise PluginError(name) from None


@timers.handles("steps")
def _run_all(world: State, _: int, work: tuple[Context, Timeline]) -> None:
    """The other half of `contexts.run_later`."""
    context, timeline = work
    try:
        for step in timeline:
            run(world, context, step)
    except PluginError:
        pass
