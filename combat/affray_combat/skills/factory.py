"""Skill objects, and the factory that builds one from a skill's content."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar, Final, TypeVar

import msgspec
from pydantic import BaseModel

from affray_combat.content import registry
from affray_combat.content.base import MAX_MS
from affray_combat.content.skills import SkillDef
from affray_combat.content.steps import Step, Travel, Wait
from affray_combat.records import Cast, Instance
from affray_combat.skills.scene import PluginError, Scene, fenced, run
from affray_combat.state import State

MAX_STATE_BYTES: Final = 16_384

T = TypeVar("T")


class Skill:
    """Runs a skill's `steps`. Its life is `reset`, `execute` until done, then `destroy`.

    A kept instance goes round `reset` and `execute` for each cast, and is destroyed when its
    owner leaves or the content changes. A restored world builds the object again around the
    same `state`, so it must remember nothing anywhere else.
    """

    Params: ClassVar[type[BaseModel] | None] = None
    """A model of the skill's `params`. With one, they are checked and `params` is an instance."""

    def __init__(self, definition: SkillDef) -> None:
        self._steps = definition.steps
        self.params: Any = definition.params
        if self.Params:
            self.params = self.Params.model_validate(definition.params)
        self.state: dict[str, Any] = {}

    def reset(self) -> None:
        """Get ready for a new cast."""

    def execute(self, scene: Scene) -> int | None:
        """Do what is due. Return the milliseconds until the next call, or None when done."""
        world, cast = scene._world, scene._cast
        assert cast is not None
        while cast.next_step < len(self._steps) and world.is_alive(cast.context.source):
            step = self._steps[cast.next_step]
            cast.next_step += 1
            if not isinstance(step, Wait):
                run(world, cast.context, step)
            if wait_ms := takes_ms(step):
                return wait_ms
        return None

    def destroy(self) -> None:
        """The instance will not be used again."""


def takes_ms(step: Step) -> int:
    return step.ms if isinstance(step, Wait | Travel) else 0


def reset(world: State, instance: Instance) -> None:
    _call(world, instance, lambda skill: skill.reset())


def execute(world: State, instance: Instance, cast: Cast) -> int | None:
    def checked(skill: Skill) -> int | None:
        wait_ms = skill.execute(Scene(world, cast.context, cast))
        if wait_ms is not None and not (type(wait_ms) is int and 1 <= wait_ms <= MAX_MS):
            raise ValueError(f"`execute` must return None or whole milliseconds, not {wait_ms!r}")
        return wait_ms

    return _call(world, instance, checked)


def destroy(world: State, instance: Instance) -> None:
    with suppress(PluginError):
        _call(world, instance, lambda skill: skill.destroy())
    world.skill_objects.pop(instance.id, None)


def _call(world: State, instance: Instance, method: Callable[[Skill], T]) -> T:
    """Call a method of an instance's object, which is built on first use. Raises `PluginError`."""
    definition = world.packs[instance.version].skills[instance.skill_id]

    def call() -> T:
        skill: Skill | None = world.skill_objects.get(instance.id)
        if skill is None:
            kind = registry.SKILL_CLASSES[definition.plugin] if definition.plugin else Skill
            skill = world.skill_objects[instance.id] = kind(definition)
        if not definition.plugin:
            return method(skill)
        # State goes through its stored form at every call, so a restored world sees the same.
        skill.state = msgspec.msgpack.decode(instance.state)
        outcome = method(skill)
        stored = msgspec.msgpack.encode(skill.state)
        if len(stored) > MAX_STATE_BYTES:
            raise ValueError(f"`state` is {len(stored)} bytes, over the limit of {MAX_STATE_BYTES}")
        instance.state = stored
        return outcome

    return fenced(world, definition.plugin, call) if definition.plugin else call()
