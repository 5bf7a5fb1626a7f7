"""Weather, and a zone's schedule of it."""

from pydantic import Field

from affray_combat.content.base import Entry, Id, Ids, Model, Period, Share


class WeatherDef(Entry):
    """Something that the whole zone is under."""

    effects: Ids = ()
    """Effects with no duration, which every player has."""
    change: dict[Id, Id] = Field(default_factory=dict)
    """Kinds of tile, and what each turns into."""
    change_chance: Share = 0.1
    """Each such tile's chance of turning, every second."""


class Spell(Model):
    """One entry of a schedule, which repeats."""

    weather: Id | None = None
    """Clear if not given."""
    ms: Period
    """How long it lasts."""
