"""Skills: a price, a cooldown, an aim and a timeline."""

from typing import Literal

from affray_combat.content.base import Amount, Entry, Flag, Label, Length, Milliseconds, Model
from affray_combat.content.steps import Timeline, Who


class Aim(Model):
    """What a request must aim at."""

    kind: Literal["self", "direction", "entity", "point"] = "direction"
    """`entity` needs the request's `target`, and `point` its `point`."""
    range: Length = 30
    """The farthest that an `entity` or `point` may be."""
    who: Who = "enemies"
    """Who an `entity` may be. With no `target`, `allies` means the caster."""


class SkillDef(Entry):
    """Something that an entity can cast."""

    cost_mana: Amount = 0
    """Paid when the cast starts."""
    cooldown_ms: Milliseconds = 0
    """Counted from the start of the cast."""
    animation: Label | None = None
    """What clients play. The skill's id if not given."""
    local_predicted: Flag = True
    """Whether clients spend the mana and start the cooldown before the server answers."""
    instance_per_entity: Flag = False
    """Keep one instance for each caster, rather than one for each cast. It can't overlap itself."""
    blocking: Flag = True
    """Whether attacks and other skills are `busy` until the timeline ends."""
    aim: Aim = Aim()
    """What a request must aim at."""
    steps: Timeline = ()
    """What the skill does, in order."""
