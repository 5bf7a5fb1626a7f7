"""A player's copy of what the server has shown it."""

from copy import copy
from typing import Any

from msgspec import Struct

from affray.client.level import Level
from affray.client.tiles import Tiles
from affray.protocol.events import (
    AreaGone,
    AreaShown,
    CapturePointChanged,
    DoorChanged,
    DuelChanged,
    EncounterChanged,
    InteractionEnded,
    InteractionStarted,
    PartyChanged,
    PartyMember,
    TilesChanged,
    WeatherChanged,
)
from affray.protocol.messages import (
    Collision,
    CollisionGone,
    Content,
    Entity,
    EntryText,
    Frame,
    GaugeInfo,
    Map,
    Message,
    OwnState,
    TextChange,
    Welcome,
)

_SENT_WHOLE = ("data", "private_data")


class Mirror:
    """Give `apply` every server message, in order. The messages are never changed."""

    def __init__(self) -> None:
        self.self = OwnState()
        self.entities: dict[int, Entity] = {}
        self.areas: dict[int, AreaShown] = {}
        self.map: Tiles | None = None
        self.level: Level | None = None
        self.weather: str | None = None
        self.encounter: EncounterChanged | None = None
        self.party: list[PartyMember] = []
        self.duels: dict[int, DuelChanged] = {}
        """The player's duels that are offered or under way, by the other duellist."""
        self.interactions: dict[int, InteractionStarted] = {}
        """The interactions that are being cast, by who is casting."""
        self.capture_points: dict[str, CapturePointChanged] = {}
        self.entity = 0
        self._pack_data: dict[tuple[str, str], dict[str, Any]] = {}
        self._texts: dict[tuple[str, str], EntryText] = {}

    def text(self, section: str, entry_id: str) -> EntryText:
        """An entry's display `name` and filled-in `description`. Either may be empty."""
        return self._texts.get((section, entry_id)) or EntryText(section, entry_id)

    def pack_data(self, section: str, entry_id: str) -> dict[str, Any]:
        """The `data` of one of the pack's entries. It is empty if there is none."""
        return self._pack_data.get((section, entry_id), {})

    def capture_progress(self, point: str, now_ms: float) -> float:
        """How far its taker is, from 0 to 1, at a time on the zone's clock."""
        if (state := self.capture_points.get(point)) is None:
            return 0.0
        progress = state.progress + state.rate * max(now_ms - state.time_ms, 0) / 1000
        return min(max(progress, 0.0), 1.0)

    def gauges(self, now_ms: int) -> dict[str, float]:
        """The player's gauges at a time on the zone's clock."""
        return {
            name: _level(gauge, now_ms)
            for name, gauge in (self.self.gauges or {}).items()
            if gauge.max
        }

    def apply(self, message: Message) -> None:
        """Raises ValueError on an update to an entity that never entered: a frame was lost."""
        if isinstance(message, Welcome | Content):
            self._pack_data = {(each.section, each.id): each.data for each in message.pack_data}
        if isinstance(message, Welcome | TextChange):
            self._apply_texts(message)
        if isinstance(message, Welcome):
            self.self = OwnState()
            self.entities.clear()
            self.areas.clear()
            self.duels.clear()
            self.interactions.clear()
            self.capture_points.clear()
            self.map = self.weather = self.encounter = None
            self.entity, self.party = message.entity, []
            self.level = Level(info) if (info := message.zone_info.level) else None
            _merge(self.self, message.self, partial_tables=True)
        elif isinstance(message, Frame):
            self._apply_frame(message)
        elif isinstance(message, Map):
            self.map = Tiles(message) if message.columns else None
        elif isinstance(message, Collision | CollisionGone) and self.level:
            self.level.apply(message)
        elif isinstance(message, Content) and self.level and message.zone_info.level:
            self.level.info = message.zone_info.level

    def _apply_texts(self, message: Welcome | TextChange) -> None:
        if isinstance(message, Welcome):
            self._texts.clear()
        for text in message.texts:
            if text.name or text.description:
                self._texts[text.section, text.id] = text
            else:
                self._texts.pop((text.section, text.id), None)

    def _apply_frame(self, frame: Frame) -> None:
        if frame.self is not None:
            _merge(self.self, frame.self, partial_tables=True)
        for entity_id in frame.leave:
            self.entities.pop(entity_id, None)
            self.interactions.pop(entity_id, None)
        for entity in frame.enter:
            self.entities[entity.id] = copy(entity)
        for change in frame.update:
            if change.id not in self.entities:
                raise ValueError(f"tick {frame.tick} updates entity {change.id}, not in view")
            entity = self.entities[change.id]
            if change.archetype is not None:
                entity.party = entity.opponent = entity.owner = entity.interaction = None
            _merge(entity, change, partial_tables=False)
        for event in frame.events:
            if isinstance(event, AreaShown):
                self.areas[event.id] = event
            elif isinstance(event, AreaGone):
                self.areas.pop(event.id, None)
            elif isinstance(event, TilesChanged) and self.map is not None:
                self.map.apply(event)
            elif isinstance(event, DoorChanged) and self.level:
                self.level.apply(event)
            elif isinstance(event, WeatherChanged):
                self.weather = event.weather
            elif isinstance(event, EncounterChanged):
                self.encounter = event if event.stage_count else None
            elif isinstance(event, PartyChanged):
                self.party = event.members
            elif isinstance(event, DuelChanged) and self.entity in (event.entity, event.other):
                other = event.other if event.entity == self.entity else event.entity
                self.duels[other] = event
                if event.status in ("won", "cancelled"):
                    del self.duels[other]
            elif isinstance(event, InteractionStarted):
                self.interactions[event.entity] = event
            elif isinstance(event, InteractionEnded):
                self._end_interaction(event)
            elif isinstance(event, CapturePointChanged):
                self.capture_points[event.point] = event
                if not event.radius:
                    del self.capture_points[event.point]
        # A full frame may leave out the end of another's.
        for cast in [it for it in self.interactions.values() if it.ends_at_ms < frame.time_ms]:
            del self.interactions[cast.entity]

    def _end_interaction(self, event: InteractionEnded) -> None:
        cast = self.interactions.get(event.entity)
        if cast and (cast.target == event.target or None in (cast.target, event.target)):
            del self.interactions[event.entity]


def _level(gauge: GaugeInfo, now_ms: int) -> float:
    # An estimate of the clock can be a little behind the reading.
    value = gauge.value + gauge.rate * max(now_ms - gauge.at_ms, 0) / 1000
    return min(max(value, 0.0), gauge.max)


def _merge(state: Struct, change: Struct, *, partial_tables: bool) -> None:
    """The player's own tables arrive as changed keys; those of other entities arrive whole."""
    for field in change.__struct_fields__:
        value = getattr(change, field)
        if value is None:
            continue
        if partial_tables and isinstance(value, dict) and field not in _SENT_WHOLE:
            value = (getattr(state, field) or {}) | value
        setattr(state, field, value)
