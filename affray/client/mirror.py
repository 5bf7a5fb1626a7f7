"""A player's copy of what the server has shown it."""

from copy import copy

from msgspec import Struct

from affray.client.tiles import Tiles
from affray.protocol.events import AreaGone, AreaShown
from affray.protocol.messages import Entity, Frame, Map, Message, OwnState, Welcome


class Mirror:
    """Give `apply` every server message, in order. The messages are never changed."""

    def __init__(self) -> None:
        self.self = OwnState()
        self.entities: dict[int, Entity] = {}
        self.areas: dict[int, AreaShown] = {}
        self.map: Tiles | None = None

    def apply(self, message: Message) -> None:
        """Raises ValueError on an update to an entity that never entered: a frame was lost."""
        if isinstance(message, Welcome):
            self.self = OwnState()
            self.entities.clear()
            self.areas.clear()
            self.map = None
            _merge(self.self, message.self, partial_tables=True)
        elif isinstance(message, Frame):
            self._apply_frame(message)
        elif isinstance(message, Map):
            self.map = Tiles(message) if message.columns else None

    def _apply_frame(self, frame: Frame) -> None:
        if frame.self is not None:
            _merge(self.self, frame.self, partial_tables=True)
        for entity_id in frame.leave:
            self.entities.pop(entity_id, None)
        for entity in frame.enter:
            self.entities[entity.id] = copy(entity)
        for change in frame.update:
            if change.id not in self.entities:
                raise ValueError(f"tick {frame.tick} updates entity {change.id}, not in view")
            _merge(self.entities[change.id], change, partial_tables=False)
        for event in frame.events:
            if isinstance(event, AreaShown):
                self.areas[event.id] = event
            elif isinstance(event, AreaGone):
                self.areas.pop(event.id, None)


def _merge(state: Struct, change: Struct, *, partial_tables: bool) -> None:
    """The player's own tables arrive as changed keys; those of other entities arrive whole."""
    for field in change.__struct_fields__:
        value = getattr(change, field)
        if value is None:
            continue
        if partial_tables and isinstance(value, dict):
            value = (getattr(state, field) or {}) | value
        setattr(state, field, value)
