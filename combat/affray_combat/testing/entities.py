"""Somebody in a fight: reading how it stands, and setting that."""

from collections.abc import Mapping, Sequence
from functools import partial

from affray_combat.abilities import costs
from affray_combat.core import inputs
from affray_combat.entities.views import EffectView, EntityView, describe
from affray_combat.space.geometry import bearing, heading
from affray_combat.testing import arranging
from affray_combat.testing.errors import FightError, require_entry, require_known
from affray_combat.testing.runner import Runner

__tracebackhide__ = True


class Entity:
    """It always reads as the fight stands now. A `Fight` makes these."""

    def __init__(self, runner: Runner, entity: int) -> None:
        self._runner = runner
        self._id = entity
        self._name = self.view.name or f"{self.view.archetype} {entity}"

    def __repr__(self) -> str:
        world = self._runner.world
        if not world.exists(self._id):
            return f"<{self._name}: {'dead' if self.dead else 'gone'}>"
        most = self.attribute("max_health")
        return f"<{self._name}: {round(self.health, 2):g} of {round(most, 2):g} health>"

    @property
    def id(self) -> int:
        """How events name it."""
        return self._id

    @property
    def view(self) -> EntityView:
        """All that there is to read, as a copy that won't change."""
        if (view := describe(self._runner.world, self._id)) is None:
            how = "has died, and its body is gone" if self.dead else "has left the zone"
            raise FightError(f"{self._name} {how}")
        return view

    @property
    def dead(self) -> bool:
        """It stays true once the body is gone."""
        world = self._runner.world
        if world.exists(self._id):
            return not world.is_alive(self._id)
        return self._id in self._runner.dead

    @property
    def health(self) -> float:
        return 0.0 if self.dead else self.view.health

    @property
    def mana(self) -> float:
        return self.view.mana

    @property
    def position(self) -> tuple[float, float, float]:
        """The x, y and z of its feet. y is 0 unless the zone has a level."""
        view = self.view
        return view.x, view.y or 0.0, view.z

    def attribute(self, name: str) -> float:
        """With all its modifiers."""
        require_known("attribute", name, self._runner.pack.all_attributes)
        return self.view.attributes[name]

    def gauge(self, name: str) -> float:
        view = self.view
        arranging.check_gauge(self._runner.world, self._id, name)
        return view.gauges[name]

    def effect(self, name: str) -> EffectView | None:
        """None if it doesn't have the effect. Of copies from several sources, the first."""
        require_entry(self._runner.pack, "effect", name)
        return next((each for each in self.view.effects if each.id == name), None)

    def cooldown_ms(self, skill: str) -> int:
        """How long until the skill is ready, counting shared and global cooldowns. 0 if it is."""
        require_entry(self._runner.pack, "skill", skill)
        ready_at_ms = costs.ready_at_ms(self._runner.world, self.view.id, skill)
        return max(ready_at_ms - self._runner.now, 0)

    def ahead(self, metres: float, right: float = 0) -> tuple[float, float, float]:
        """The place this far in front of it, and to its right. Either may be negative."""
        (x, y, z), (east, north) = self.position, heading(self.view.yaw)
        return x + east * metres + north * right, y, z + north * metres - east * right

    def set(
        self,
        *,
        health: float | None = None,
        mana: float | None = None,
        gauges: Mapping[str, float] | None = None,
        attributes: Mapping[str, float] | None = None,
        at: Sequence[float] | None = None,
        facing: "Entity | Sequence[float] | float | None" = None,
    ) -> None:
        """Change what is given, all or nothing. `attributes` are base values."""
        runner, world, entity = self._runner, self._runner.world, self.view.id
        for name, value in (gauges or {}).items():
            arranging.check_gauge(world, entity, name, value)
        base = arranging.check_attributes(runner.pack, attributes)
        place = {} if at is None else arranging.check_place(world, at)
        yaw = None if facing is None else yaw_toward(runner, at or self.position, facing)
        edit = inputs.Edit(0, entity, yaw=yaw, health=health, mana=mana, attributes=base, **place)
        runner.arrange(f"change {self._name}", partial(arranging.edit, world, edit, gauges or {}))

    def give(self, effect: str, stacks: int = 1) -> None:
        """Apply an effect, from nobody."""
        require_entry(self._runner.pack, "effect", effect)
        if stacks < 1:
            raise FightError(f"stacks must be at least 1, not {stacks}")
        reply = self._runner.command(inputs.GiveEffect, self.view.id, effect, stacks)
        if reply.refusal:
            raise FightError(f"can't give {effect} to {self._name}: {reply.refusal.message}")


def id_in(runner: Runner, entity: Entity) -> int:
    """Another fight's ids would name somebody else here."""
    if not isinstance(entity, Entity) or entity._runner is not runner:
        raise FightError(f"{entity!r} is not an entity of this fight")
    return entity.id


def place_of(runner: Runner, target: Entity | Sequence[float]) -> Sequence[float]:
    if isinstance(target, Entity):
        id_in(runner, target)
        return target.position
    arranging.check_place(runner.world, target)
    return target


def yaw_toward(
    runner: Runner, start: Sequence[float], target: Entity | Sequence[float] | float
) -> float | None:
    """None for a target that is at `start`."""
    if isinstance(target, int | float):
        if not abs(target) <= 360:
            raise FightError(f"a yaw must be from -360 to 360 degrees, not {target!r}")
        return float(target)
    end = place_of(runner, target)
    ends = (start[0], start[-1]), (end[0], end[-1])
    return None if ends[0] == ends[1] else bearing(*ends, 0)
