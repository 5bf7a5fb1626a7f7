"""Binary server messages: the decoder, and the encoder of all but frames."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from affray.protocol import layout
from affray.protocol.errors import ProtocolError
from affray.protocol.messages import (
    Collision,
    CollisionGone,
    Content,
    ContentChange,
    Entity,
    Error,
    Frame,
    Map,
    Message,
    OwnState,
    Pong,
    TextChange,
    Welcome,
)
from affray.protocol.records import Reader, Writer

Buffer = bytes | bytearray | memoryview

_MESSAGES = {tag: kind for kind, tag in layout.MESSAGE_TAGS.items()}
_EVENTS = {tag: kind for kind, tag in layout.EVENT_TAGS.items()}


def encode_message(
    message: Welcome
    | Content
    | ContentChange
    | Error
    | Pong
    | Map
    | Collision
    | CollisionGone
    | TextChange,
) -> bytes:
    """The binary form of a message that needs no earlier one to be read."""
    writer = Writer()
    writer.unsigned(layout.MESSAGE_TAGS[type(message)])
    writer.record(type(message), message)
    return bytes(writer.out)


class Decoder:
    """Reads one socket's binary messages. Frames are deltas: give it every message, in order."""

    __slots__ = ("_names", "_seen", "_tick_ms")

    def __init__(self) -> None:
        self._names: list[str] = []
        self._tick_ms = 0
        self._seen: dict[int, list[int]] = {}  # handle -> [id, then x, z and y in cm]

    def decode(self, data: Buffer) -> Message:
        """The whole message. Raises `ProtocolError`, with code `unknown_type` for a newer one."""
        return self._read(data, self._read_world)

    def skim(self, data: Buffer) -> Message:
        """Like `decode`, but a frame has only its header and the events that name the player.

        It costs little, for load tests. After it, `decode` works only from the next `welcome`.
        """
        return self._read(data, None)

    def _read(self, data: Buffer, rest: Callable[[Reader, int, Frame], None] | None) -> Message:
        reader = Reader(bytes(data), names=self._names)
        try:
            tag = reader.byte()
            if tag == layout.FRAME_TAG:
                flags = reader.byte()
                tick = reader.unsigned()
                reader.time_ms = tick * self._tick_ms
                frame = Frame(tick, reader.time_ms, reader.unsigned())
                if flags & layout.DEGRADED:
                    frame.degraded = True
                if flags & layout.HAS_OWN_EVENTS:
                    _read_events(reader, frame)
                if rest:
                    rest(reader, flags, frame)
                return frame
            if tag in _MESSAGES:
                return self._remember(reader.record(_MESSAGES[tag]))
        except (IndexError, KeyError, ValueError) as error:
            raise ProtocolError("malformed", f"corrupt binary message: {error!r}") from None
        raise ProtocolError("unknown_type", f"unknown message type {tag}")

    def _remember(self, message: Message) -> Message:
        if isinstance(message, Welcome):
            self._tick_ms = message.tick_ms
            self._seen.clear()
        if isinstance(message, Welcome | Content):
            self._names, message.names = message.names, []
        elif isinstance(message, ContentChange):
            self._names, message.names = self._names + message.names, []
        return message

    def _read_world(self, reader: Reader, flags: int, frame: Frame) -> None:
        seen, in_level = self._seen, bool(flags & layout.IN_LEVEL)
        if flags & layout.HAS_SELF:
            _read_self(reader, frame)
        if flags & layout.HAS_LEAVE:
            frame.leave = [seen.pop(reader.unsigned())[0] for _ in _counted(reader)]
        if flags & layout.HAS_ENTER:
            for _ in _counted(reader):
                entity = reader.unsigned()
                known = seen[entity & layout.HANDLE_MASK] = [entity, 0, 0, 0]
                frame.enter.append(_read_entity(reader, known, in_level))
        if flags & layout.HAS_UPDATE:
            frame.update = [
                _read_entity(reader, seen[reader.unsigned()], in_level) for _ in _counted(reader)
            ]
        if flags & layout.HAS_EVENTS:
            _read_events(reader, frame)
        if len(frame.events) > 1:
            frame.events.sort(key=attrgetter("time_ms"))


def _counted(reader: Reader) -> range:
    return range(reader.unsigned())


def _read_events(reader: Reader, frame: Frame) -> None:
    for _ in _counted(reader):
        tag = reader.byte()
        if tag in _EVENTS:
            frame.events.append(reader.record(_EVENTS[tag]))
        elif tag == layout.OWN_STATE_TAG:
            _set_own(frame, reader.fields(OwnState))
        else:
            reader.take(reader.unsigned())


def _read_self(reader: Reader, frame: Frame) -> None:
    mask = reader.byte()
    fields = {
        name: reader.fixed() for bit, name in enumerate(layout.SELF_FIELDS) if mask >> bit & 1
    }
    if fields:
        _set_own(frame, fields)
    if mask & layout.SELF_MOVE:
        frame.move_seq = frame.ack - reader.unsigned()
        frame.move_tick = frame.tick


def _set_own(frame: Frame, fields: dict[str, Any]) -> None:
    own = frame.self = frame.self or OwnState()
    for name, value in fields.items():
        setattr(own, name, value)


def _read_entity(reader: Reader, known: list[int], in_level: bool) -> Entity:
    entity = Entity(known[0])
    mask = reader.byte()
    if mask & layout.STEP:
        known[1] += (reader.byte() ^ 0x80) - 0x80
        known[2] += (reader.byte() ^ 0x80) - 0x80
        if in_level:
            known[3] += (reader.byte() ^ 0x80) - 0x80
    if mask & layout.PLACE and in_level:
        known[1:] = reader.signed(), reader.signed(), reader.signed()
    elif mask & layout.PLACE:
        known[1] = reader.unsigned()
        known[2] = reader.unsigned()
    if mask & (layout.STEP | layout.PLACE):
        entity.x = known[1] / layout.POSITION_SCALE
        entity.z = known[2] / layout.POSITION_SCALE
        if in_level:
            entity.y = known[3] / layout.POSITION_SCALE
    if mask & layout.YAW:
        entity.yaw = (reader.byte() | reader.byte() << 8) / layout.YAW_SCALE
    if mask & layout.HEALTH:
        entity.health = reader.fixed()
    for _ in range((mask // layout.FIRST_PART).bit_count()):
        for name, value in reader.fields(Entity).items():
            setattr(entity, name, value)
    return entity
