"""What a skill is for and how far it reaches, read from its steps."""

from dataclasses import dataclass, field
from typing import Final

from affray_combat.content import steps
from affray_combat.content.archetypes import ComboStep
from affray_combat.content.effects import INVULNERABLE, ROOTED, SILENCED, STUNNED
from affray_combat.content.pack import Pack
from affray_combat.content.projectiles import ProjectileDef
from affray_combat.content.shapes import Box, Shape

CONTROL_TAGS: Final = frozenset((STUNNED, SILENCED, ROOTED))
LONGEST_SHOT: Final = 30.0


@dataclass
class Traits:
    """`damage` is a rough figure for one target, good only for putting skills in order.

    `reach` is None if nothing limits it. With `edge` it is to the target's edge, not its centre.
    `kinds` has the `do` of every step that it can lead to, and `shield` and `invulnerable`.
    """

    damage: float = 0
    reach: float | None = None
    edge: bool = False
    delay_ms: int = 0
    projectile: ProjectileDef | None = None
    travel: steps.Travel | None = None
    kinds: set[str] = field(default_factory=set)
    buffs: list[str] = field(default_factory=list)
    debuffs: list[str] = field(default_factory=list)


def of_skill(pack: Pack, skill_id: str) -> Traits:
    skill = pack.skills[skill_id]
    reader = _Reader(pack, Traits(delay_ms=skill.windup_ms))
    reader.read_skill(skill_id)
    reader.aim(skill.steps + (skill.channel.steps if skill.channel else ()))
    if skill.aim.kind in ("entity", "point"):
        reader.traits.reach, reader.traits.edge = skill.aim.range, False
    return reader.traits


def of_attack(pack: Pack, swing: ComboStep) -> Traits:
    reader = _Reader(pack, Traits(damage=swing.damage, delay_ms=swing.windup_ms))
    if swing.shape:
        reader.cover(swing.shape)
    reader.aim(swing.steps)
    return reader.traits


def flight_range(projectile: ProjectileDef) -> float:
    straight = projectile.speed * projectile.lifetime_ms / 1000
    if not projectile.gravity:
        return straight
    return min(straight, projectile.speed**2 / -projectile.gravity + projectile.height)


class _Reader:
    def __init__(self, pack: Pack, traits: Traits) -> None:
        self._pack, self.traits = pack, traits
        self._seen: set[tuple[str, str]] = set()

    def aim(self, timeline: steps.Timeline) -> None:
        """The first step that reaches out from the caster says how far, and how soon."""
        traits = self.traits
        for step in timeline:
            if traits.reach is not None:
                return
            if isinstance(step, steps.Wait):
                traits.delay_ms += step.ms
            elif isinstance(step, steps.Travel):
                traits.travel = step
            elif isinstance(step, steps.Pick) and step.who != "allies":
                self.cover(step.shape)
            elif isinstance(step, steps.PlaceArea):
                self.cover(self._pack.areas[step.area].shape)
            elif isinstance(step, steps.Launch):
                traits.projectile = self._pack.projectiles[step.projectile]
                traits.reach = min(0.9 * flight_range(traits.projectile), LONGEST_SHOT)

    def cover(self, shape: Shape) -> None:
        travel = self.traits.travel
        run_up = travel.distance if travel and travel.toward != "backward" else 0
        length = shape.length if isinstance(shape, Box) else shape.radius
        self.traits.reach, self.traits.edge = run_up + shape.offset + length, shape.edge

    def read_skill(self, skill_id: str) -> None:
        skill = self._pack.skills[skill_id]
        if self._is_new("skill", skill_id):
            self.traits.kinds.update(["custom"] if skill.plugin else [])
            self._read(skill.steps, 1)
            if skill.channel:
                self._read(skill.channel.steps, skill.channel.ms // skill.channel.period_ms)

    def _is_new(self, kind: str, name: str) -> bool:
        new = (kind, name) not in self._seen
        self._seen.add((kind, name))
        return new

    def _read(self, timeline: steps.Timeline, times: float) -> None:
        traits, pack = self.traits, self._pack
        for step in timeline:
            traits.kinds.add(step.do)
            if isinstance(step, steps.DealDamage) and step.to != "self":
                traits.damage += step.amount * times
            elif isinstance(step, steps.OpenWindow):
                self.read_skill(step.skill)
            elif isinstance(step, steps.ApplyEffect):
                self._read_effect(step.effect, times)
            elif isinstance(step, steps.Launch) and self._is_new("projectile", step.projectile):
                projectile = pack.projectiles[step.projectile]
                if hit := projectile.damage or projectile.splash:
                    traits.kinds.add("damage")
                    traits.damage += hit.amount * times
                self._read(projectile.on_hit + projectile.on_impact, times)
            elif isinstance(step, steps.PlaceArea) and self._is_new("area", step.area):
                area = pack.areas[step.area]
                self._read(area.on_enter, times)
                self._read(area.on_stay, times * ((area.duration_ms or 0) // area.period_ms))

    def _read_effect(self, effect_id: str, times: float) -> None:
        if not self._is_new("effect", effect_id):
            return
        effect, traits = self._pack.effects[effect_id], self.traits
        if effect.duration_ms != 0:
            hurts = effect.harmful or not CONTROL_TAGS.isdisjoint(effect.grants)
            (traits.debuffs if hurts else traits.buffs).append(effect_id)
        if effect.shield:
            traits.kinds.add("shield")
        if INVULNERABLE in effect.grants:
            traits.kinds.add("invulnerable")
        self._read(effect.on_apply, times)
        if effect.period_ms:
            self._read(effect.on_tick, times * ((effect.duration_ms or 0) // effect.period_ms))
