"""Following a placeholder's path. It reads declared fields, keys and list items, and no more."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple

from affray_combat.content.archetypes import Archetype
from affray_combat.content.base import MAX_QUANTITY, Entry
from affray_combat.content.formulas.fields import formulas_in
from affray_combat.content.formulas.vocabulary import NUMBER
from affray_combat.content.model_fields import ModelField, fields_of
from affray_combat.content.names import naming_fields
from affray_combat.content.pack import Pack
from affray_combat.content.problems import suggest
from affray_combat.content.skills import SkillDef
from affray_combat.content.talents import TalentDef
from affray_combat.content.text.placeholders import TextError

NAMED_SECTIONS: Final = {
    "archetype": "archetypes",
    "area": "areas",
    "attribute": "all_attributes",
    "diminishing category": "diminishing",
    "effect": "effects",
    "gauge": "gauges",
    "projectile": "projectiles",
    "school": "schools",
    "skill": "skills",
    "team": "teams",
    "tile": "all_tiles",
    "weather": "weathers",
    "zone": "zones",
}
"""Where a pack keeps what each kind of reference names."""
KIND_FIELDS: Final = ("do", "attribute", "when")
"""A path may pick a step, a modifier or a trigger by these, in place of its position."""


class Learned(NamedTuple):
    """What one character has made of a skill. `numbers` stand in for the skill's own fields."""

    skill: SkillDef | None = None
    numbers: Mapping[str, Any] = {}
    talent_rank: int = 1


class Formula(NamedTuple):
    """With the `values` and `rank` of the skill that the path came through."""

    text: str
    facts: Mapping[str, float]


class Turn(NamedTuple):
    """The path's part number `part` picked the item at `position` of a list."""

    part: int
    items: Sequence[Any]
    position: int


class Found(NamedTuple):
    value: float | str | Formula
    turns: list[Turn]


def look_up(pack: Pack, entry_id: str, entry: Any, path: Sequence[str], learned: Learned) -> Found:
    """A number, a formula or a display name. Raises `TextError`."""
    walk = _Walk(pack, entry_id, entry, learned)
    for index, part in enumerate(path):
        try:
            walk.go(index, part)
        except LookupError as error:
            where = f"`{'.'.join(path[:index])}`" if index else "this entry"
            raise TextError(f"{where} {error.args[0]}") from None
    return Found(walk.result(), walk.turns)


def kind_of(item: object) -> str | None:
    known = field_names(item)
    return next((getattr(item, name) for name in KIND_FIELDS if name in known), None)


def field_names(model: Any) -> dict[str, ModelField]:
    """By the names that they have in a pack. A value that is no model has none."""
    return fields_of(model.__class__)


class _Walk:
    def __init__(self, pack: Pack, entry_id: str, entry: Any, learned: Learned) -> None:
        self.turns: list[Turn] = []
        self._pack, self._learned = pack, learned
        self._id, self._value = entry_id, entry
        self._skill: Mapping[str, Any] = {}
        self._named: Mapping[str, Any] | None = None
        """The section that the value, or its items, refer to."""
        self._formulas: list[str] = []

    def go(self, index: int, part: str) -> None:
        if isinstance(self._value, str) and self._named and self._value in self._named:
            self._id, self._value = self._value, self._named[self._value]
        value = self._value
        if field_names(value):
            self._value = self._field(value, part)
        elif isinstance(value, dict):
            if part not in value:
                raise LookupError(f"has no {part!r}{suggest(part, value)}")
            self._value = value[part]
        elif isinstance(value, tuple | list):
            position = _position(value, part)
            self.turns.append(Turn(index, value, position))
            self._value = value[position]
        else:
            raise LookupError("is not set" if value is None else "has nothing inside it")

    def result(self) -> float | str | Formula:
        value = self._value
        if isinstance(value, _Name):
            return str(value)
        if type(value) in (int, float):
            if abs(value) > MAX_QUANTITY:  # Only in `data` or `params`.
                raise TextError(f"a number can be at most {MAX_QUANTITY:g}")
            return float(value)
        if isinstance(value, str) and self._named is not None:
            return (self._named[value].name if value in self._named else "") or value
        if isinstance(value, str) and value in self._formulas:
            facts = {f"values.{k}": v for k, v in self._skill.get("values", {}).items()}
            return Formula(value, (facts | {"rank": self._skill["rank"]}) if self._skill else {})
        if value is None:
            raise TextError("it is not set")
        inside = value if isinstance(value, dict) else _members(value)
        numbers = [key for key, each in inside.items() if type(each) in (int, float)]
        advice = f"; it has {', '.join(numbers[:8])}" if numbers else ""
        raise TextError(f"it is not a number{advice}")

    def _field(self, model: Any, part: str) -> Any:
        names, extra = field_names(model), self._extra(model, part)
        if part not in names and part not in extra:
            raise LookupError(f"has no {part!r}{_kind(model)}{suggest(part, [*names, *extra])}")
        attribute = names[part].attribute if part in names else part
        mark = dict(naming_fields(model.__class__)).get(attribute)
        section = NAMED_SECTIONS.get(mark.kind) if mark and not mark.keys else None
        self._named = getattr(self._pack, section) if section else None
        value = extra[part] if part in extra else getattr(model, attribute)
        self._formulas = []
        if isinstance(value, str | dict) and not section:
            self._formulas = [
                text for at, gives, text in formulas_in(model) if (at[0], gives) == (part, NUMBER)
            ]
        return value

    def _extra(self, model: Any, part: str) -> Mapping[str, Any]:
        """What a path finds in an entry besides, or in place of, its fields."""
        if isinstance(model, SkillDef):
            own = self._learned.numbers if model is self._learned.skill else {}
            self._skill = {"rank": 1, "values": model.values, **own}
        if part == "name" and isinstance(model, Entry):
            return {"name": _Name(model.name or self._id)}
        if isinstance(model, SkillDef):
            return self._skill
        if isinstance(model, TalentDef):
            return {"rank": self._learned.talent_rank}
        if isinstance(model, Archetype) and part == "attributes":
            return {"attributes": self._pack.base_attributes[self._id]}
        return {}


class _Name(str):
    __slots__ = ()


def _members(model: Any) -> dict[str, Any]:
    return {name: getattr(model, it.attribute) for name, it in field_names(model).items()}


def _kind(model: Any) -> str:
    return f", since it is a `{model.do}` step" if "do" in field_names(model) else ""


def _position(items: Sequence[Any], part: str) -> int:
    if part.isascii() and part.isdigit() and int(part) < len(items):
        return int(part)
    kinds = [item if isinstance(item, str) else kind_of(item) for item in items]
    if kinds.count(part) > 1 and part not in items:
        positions = " or ".join([str(n) for n, kind in enumerate(kinds) if kind == part][:8])
        raise LookupError(f"has {part!r} more than once, so write its position: {positions}")
    if part in kinds:
        return kinds.index(part)
    if not items:
        raise LookupError("is empty")
    listed = ", ".join(f"{n} ({kind})" if kind else str(n) for n, kind in enumerate(kinds[:8]))
    nearest = suggest(part, filter(None, kinds))
    raise LookupError(f"has no {part!r}{nearest or f'; it has {listed}'}")
