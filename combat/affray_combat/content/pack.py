"""The whole of a game's content."""

from functools import cached_property
from typing import Literal

from pydantic import Field

from affray_combat.content.archetypes import Archetype
from affray_combat.content.attributes import BUILT_IN, AttributeDef
from affray_combat.content.base import Id, Model
from affray_combat.content.skills import SkillDef
from affray_combat.content.zones import ZoneDef


class Defaults(Model):
    """What a new character gets when its token doesn't say."""

    zone: Id
    """The zone that it starts in."""
    archetype: Id
    """What it is."""


class Pack(Model):
    """One version of the content. It never changes: tuning makes another."""

    format: Literal[1] = 1
    """The version of this file format."""
    defaults: Defaults
    """What a new character gets when its token doesn't say."""
    attributes: dict[Id, AttributeDef] = Field(default_factory=dict)
    """Attributes besides the built-in ones."""
    skills: dict[Id, SkillDef] = Field(default_factory=dict)
    """What can be cast."""
    archetypes: dict[Id, Archetype]
    """Classes, monsters and props."""
    zones: dict[Id, ZoneDef]
    """Places."""

    @cached_property
    def all_attributes(self) -> dict[str, AttributeDef]:
        """The built-in attributes and the pack's own."""
        return BUILT_IN | self.attributes

    @cached_property
    def base_attributes(self) -> dict[str, dict[str, float]]:
        """Every attribute's base value, by archetype."""
        defaults = {name: float(spec.default) for name, spec in self.all_attributes.items()}
        return {name: defaults | kind.attributes for name, kind in self.archetypes.items()}

    def to_json(self) -> bytes:
        return self.model_dump_json().encode()

    @classmethod
    def from_json(cls, data: bytes) -> "Pack":
        """Read what `to_json` wrote. References were checked then, and are not checked again."""
        return cls.model_validate_json(data)
