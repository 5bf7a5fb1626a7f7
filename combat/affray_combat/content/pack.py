"""The whole of a game's content."""

import operator
from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Final, Literal, get_args, get_origin

import msgspec
from pydantic import Field

from affray_combat.content import markers
from affray_combat.content.archetypes import Archetype
from affray_combat.content.areas import AreaDef
from affray_combat.content.attributes import BUILT_IN, RESISTANCE, AttributeDef
from affray_combat.content.base import Id, Model, sparse
from affray_combat.content.combat import CRIT, IMMUNE, PLAIN, Combat
from affray_combat.content.derived import BaseAttributes
from affray_combat.content.effects import Diminishing, EffectDef, School
from affray_combat.content.formats import ADDED_ATTRIBUTES
from affray_combat.content.formulas.fields import has_formulas
from affray_combat.content.gauges import MAX_RATE, GaugeDef
from affray_combat.content.inheritance_record import Inheritance
from affray_combat.content.levels import LevelInfo
from affray_combat.content.maps import BUILT_IN_TILES, TileDef
from affray_combat.content.messages import MAX_KINDS, MessageDef
from affray_combat.content.names import Names
from affray_combat.content.projectiles import ProjectileDef
from affray_combat.content.resources import HEALTH
from affray_combat.content.skills import SkillDef
from affray_combat.content.tables import Table
from affray_combat.content.talents import TalentDef
from affray_combat.content.teams import TeamDef
from affray_combat.content.weather import WeatherDef
from affray_combat.content.zones import ZoneDef

TooltipSection = Literal[
    "archetypes",
    "areas",
    "attributes",
    "effects",
    "gauges",
    "projectiles",
    "schools",
    "skills",
    "talents",
    "teams",
    "tiles",
    "weathers",
    "zones",
]


class Defaults(Model):
    """What a new character gets when its token doesn't say."""

    zone: Annotated[Id, Names("zone")]
    """The zone that it starts in."""
    archetype: Annotated[Id, Names("archetype")]
    """What it is."""


class Pack(Model):
    """One version of the content. It never changes: tuning makes another."""

    format: Literal[1, 2] = 1
    """The version of this file format. 2 has more built-in tags and attributes."""
    defaults: Defaults
    """What a new character gets when its token doesn't say."""
    tooltips: tuple[TooltipSection, ...] = sparse((), max_length=32)
    """The sections whose descriptions players read, with each `{cooldown_ms}` filled in."""
    attributes: dict[Id, AttributeDef] = Field(default_factory=dict)
    """Attributes besides the built-in ones."""
    tables: dict[Id, Table] = sparse({})
    """What formulas look up with `table`."""
    combat: Combat = sparse(Combat())
    """The pack's own rules for every hit and heal."""
    schools: dict[Id, School] = Field(default_factory=dict)
    """Kinds of damage besides `physical`."""
    diminishing: dict[Id, Diminishing] = Field(default_factory=dict)
    """Categories of diminishing returns."""
    effects: dict[Id, EffectDef] = Field(default_factory=dict)
    """Buffs, debuffs and passives."""
    projectiles: dict[Id, ProjectileDef] = Field(default_factory=dict)
    """What can be launched."""
    areas: dict[Id, AreaDef] = Field(default_factory=dict)
    """Ground areas, auras and triggers."""
    tiles: dict[Id, TileDef] = Field(default_factory=dict)
    """Kinds of tile besides `ground` and `wall`, which can be declared again too."""
    weathers: dict[Id, WeatherDef] = Field(default_factory=dict)
    """Kinds of weather."""
    gauges: dict[Id, GaugeDef] = Field(default_factory=dict)
    """Resources that rise and fall, such as heat."""
    skills: dict[Id, SkillDef] = Field(default_factory=dict)
    """What can be cast."""
    talents: dict[Id, TalentDef] = sparse({})
    """Changes to skills, which a character can be given."""
    archetypes: dict[Id, Archetype]
    """Classes, monsters and props."""
    zones: dict[Id, ZoneDef]
    """Places."""
    teams: dict[Id, TeamDef] = Field(default_factory=dict, exclude_if=lambda teams: not teams)
    """Teams that are allies of, or neutral to, some others."""
    messages: dict[Id, MessageDef] = sparse({}, max_length=MAX_KINDS)
    """What clients may send, such as chat and emotes."""
    levels: dict[str, LevelInfo] = sparse({})
    """The levels that zones name, by path. Loading a pack writes this from their files."""
    inheritance: Inheritance | None = sparse(None)
    """How entries inherit. Loading a pack writes this from their `extends` and `abstract`."""

    @cached_property
    def built_in_attributes(self) -> dict[str, AttributeDef]:
        return BUILT_IN | ADDED_ATTRIBUTES if self.format > 1 else BUILT_IN

    @cached_property
    def all_attributes(self) -> dict[str, AttributeDef]:
        """The built-in attributes, those that schools and gauges make, and the pack's own."""
        resistances = {f"{school}_resistance": RESISTANCE for school in self.schools}
        rates = {
            f"{name}_rate": AttributeDef(default=gauge.rate, min=-MAX_RATE, max=MAX_RATE)
            for name, gauge in self.gauges.items()
        }
        return self.built_in_attributes | resistances | rates | self.attributes

    @cached_property
    def all_tiles(self) -> dict[str, TileDef]:
        """Every kind of tile. A tile's number in a world is its place here."""
        return BUILT_IN_TILES | self.tiles

    @cached_property
    def base_attributes(self) -> BaseAttributes:
        """Every attribute's base value, by archetype."""
        return BaseAttributes(self.archetypes, self.all_attributes, self.tables)

    @cached_property
    def has_formulas(self) -> bool:
        """`interning` works it out ahead, since this walks a whole pack that has none."""
        return has_formulas(tuple(getattr(self, name) for name in ("combat", *SECTIONS)))

    @cached_property
    def hit_rules(self) -> Combat | None:
        """None if hits follow the built-in rules alone."""
        rules = self.combat
        return rules if rules.scaling or rules.outcomes or rules.mitigation else None

    def running(self, zone_id: str) -> ZoneDef:
        """A zone as a world runs it: with what the markers of its level add."""
        zone = self.zones[zone_id]
        return self.marked(zone_id).zone if zone.level in self.levels else zone

    def marked(self, zone_id: str) -> markers.Marked:
        """For a zone whose level the pack has. It is worked out once."""
        zone = self.zones[zone_id]
        sources = (zone, self.levels[zone.level or ""], self.archetypes, self.areas)
        known = self._marked.get(zone_id)
        # `model_copy` hands the cache on to a pack that may differ.
        if known is None or not all(map(operator.is_, known[0], sources)):
            known = self._marked[zone_id] = sources, markers.apply(*sources)
        return known[1]

    @cached_property
    def _marked(self) -> dict[str, tuple[tuple[object, ...], markers.Marked]]:
        return {}

    def covers(self, zone: ZoneDef, x: float, z: float) -> bool:
        """Whether a point is inside a zone. Any is, if the zone has no known extent."""
        if level := self.levels.get(zone.level or ""):
            return level.low[0] <= x <= level.high[0] and level.low[2] <= z <= level.high[2]
        if zone.level or not (zone.width and zone.depth):
            return True
        return 0 <= x <= zone.width and 0 <= z <= zone.depth

    @property
    def ids(self) -> dict[str, Collection[str]]:
        """What a field that is marked with `Names` can name, by kind. Tags are not declared."""
        return {
            "zone": self.zones,
            "archetype": self.archetypes,
            "skill": self.skills,
            "effect": self.effects,
            "projectile": self.projectiles,
            "area": self.areas,
            "diminishing category": self.diminishing,
            "attribute": self.all_attributes,
            "tile": self.all_tiles,
            "weather": self.weathers,
            "gauge": self.gauges,
            "team": self.teams,
            "school": ("physical", *self.schools),
            "table": self.tables,
            "talent": self.talents,
            "resource": (*self.gauges, HEALTH),
            "outcome": (PLAIN, IMMUNE, *([each.id for each in self.combat.outcomes] or [CRIT])),
        }

    def level_of(self, zone: str) -> LevelInfo | None:
        """None for a zone with no level, or one that the pack lacks."""
        found = self.zones.get(zone)
        return self.levels.get(found.level) if found and found.level else None

    def to_json(self) -> bytes:
        # An entry at a time, because other threads wait for as long as one call takes.
        members = [self.model_dump_json(exclude={*SECTIONS, "inheritance"}).encode()[1:-1]]
        for section in SECTIONS:
            if Pack.model_fields[section].exclude_if and not getattr(self, section):
                continue  # As with a `sparse` field.
            entries = [
                b"%b:%b" % (msgspec.json.encode(name), entry.model_dump_json().encode())
                for name, entry in getattr(self, section).items()
            ]
            members.append(b'"%b":{%b}' % (section.encode(), b",".join(entries)))
        if self.inheritance:
            members.append(b'"inheritance":%b' % self.inheritance.to_json())
        return b"{%b}" % b",".join(members)

    @classmethod
    def from_json(cls, data: bytes) -> "Pack":
        """Read what `to_json` wrote. References were checked then, and are not checked again."""
        return cls.model_validate_json(data)


SECTIONS: Final[dict[str, type[Model]]] = {
    name: get_args(field.annotation)[1]
    for name, field in Pack.model_fields.items()
    if get_origin(field.annotation) is dict
}
"""The fields of a pack that map ids to entries, and the model of each one's entries."""
