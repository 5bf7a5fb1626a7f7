"""What a step gave, as the plain data of the protocol's events."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Final

from affray_combat.content.data import from_text
from affray_combat.core import events
from affray_combat.core.notices import Addressed, Notice, Relayed

_KINDS: Final = {
    re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower().removeprefix("game_"): kind
    for kind in events.Event.__subclasses__()
    if kind not in (events.Result, events.PutBack)
}

FIELDS: Final = {
    name: [field for field in kind.__struct_fields__ if field not in ("far_x", "far_z")]
    for name, kind in _KINDS.items()
}
"""Those of each type of event that its twin on the wire has."""

ENTITIES: Final = ("entity", "source", "target", "killer", "other", "winner")
"""The fields that name an entity."""

NAMES: Final = {
    "skill_id": "skill",
    "effect_id": "effect",
    "projectile_id": "projectile",
    "school": "school",
    "outcome": "outcome",
}
"""The fields that hold an id of the pack's, and its kind."""


def of_type(log: Iterable[events.Event | Notice], name: str) -> Iterator[dict[str, Any]]:
    for item in log:
        event = item.message if isinstance(item, Addressed | Relayed) else item
        if isinstance(event, _KINDS[name]):
            plain = {"type": name} | {field: getattr(event, field) for field in FIELDS[name]}
            if isinstance(event, events.GameMessage):
                plain["data"] = from_text(event.data)
            yield plain
