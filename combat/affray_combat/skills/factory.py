"""Skill objects, and the factory that builds one from a skill's content."""

from typing import Any

from affray_combat.content.skills import SkillDef
from affray_combat.content.steps import Wait
from affray_combat.records import Cast, Instance
from affray_combat.skills import steps
from affray_combat.state import State


class Skill:
    """Runs a skill's timeline. Its life is `reset`, `execute` until done, then `destroy`.

    A kept instance goes round `reset` and `execute` for each cast, and is destroyed when its
    owner leaves or the content changes. A restored world builds the object again around the
    same `state`, so it must remember nothing else.
    """

    def __init__(self, definition: SkillDef, state: dict[str, Any]) -> None:
        self.definition = definition
        self.state = state

    def reset(self) -> None:
        """Get ready for a new cast."""
        self.state["next_step"] = 0

    def execute(self, world: State, cast: Cast) -> int | None:
        """Do what is due. Return the milliseconds until the next call, or None when done."""
        timeline = self.definition.steps
        while self.state["next_step"] < len(timeline) and world.is_alive(cast.context.source):
            step = timeline[self.state["next_step"]]
            self.state["next_step"] += 1
            if isinstance(step, Wait):
                return step.ms
            steps.run(world, cast.context, step)
        return None

    def destroy(self) -> None:
        """The instance will not be used again."""
        self.state.clear()


def build(world: State, instance: Instance) -> Skill:
    """The object of an instance, made on first use."""
    skill: Skill | None = world.skill_objects.get(instance.id)
    if skill is None:
        definition = world.packs[instance.version].skills[instance.skill_id]
        skill = world.skill_objects[instance.id] = Skill(definition, instance.state)
    return skill


def destroy(world: State, instance: Instance) -> None:
    build(world, instance).destroy()
    del world.skill_objects[instance.id]
