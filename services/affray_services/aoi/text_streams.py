"""Sending each player the names and descriptions that it needs, and then what changes.

A player has the text of what is in play in its zone, and that of its own skills and talents. The
rest of a pack stays on the server, so its size costs nothing and unreleased content stays unread.
"""

from collections import Counter, deque
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Final, NamedTuple

import numpy as np

from affray.protocol import EntryText, TextChange
from affray.protocol.records import Constant
from affray_combat.abilities import checks, growth
from affray_combat.core.events import CastStarted, Event, Launch
from affray_combat.core.notices import Notice
from affray_combat.core.records import Changed
from affray_combat.core.state import State
from affray_combat.jit.arrays import Ints
from affray_services.aoi.pack_texts import Key, PackTexts
from affray_services.aoi.stealth import Stealth

MAX_MESSAGE_BYTES: Final = 16 << 10
"""And a player is sent one message in a tick. One entry may cross the limit."""
MAX_BYTES_PER_TICK: Final = 1 << 20
"""To all of a zone's players."""
MAX_WAITING_BYTES: Final = 256 << 10
"""Once this much has been added to a player's queue, only each entry's newest text is kept."""
MAX_IDLE: Final = 1024
"""Once this many more entries have come into play, those that no longer are get withdrawn."""
LOOK_EVERY_TICKS: Final = 10
"""How often to look for who has come to see a hidden entity."""

_WORN: Final = Changed.IDENTITY | Changed.EFFECTS
_SKILLS: Final = Changed.SKILLS

_Use = tuple[int, Key]
"""An entity, and an entry that it is, bears, casts or has made."""


class _Piece(NamedTuple):
    texts: list[EntryText]
    size: int


@dataclass(slots=True)
class _Stream:
    """Once `waiting` has been sent, its client has the zone's texts with `own` laid over them."""

    own: dict[Key, EntryText] = field(default_factory=dict)
    secrets: set[Key] = field(default_factory=set)
    """What it has seen of hidden entities."""
    waiting: deque[_Piece] = field(default_factory=deque)
    added: int = 0
    """Bytes, since `waiting` was last empty or had no entry twice."""


class TextStreams:
    """In each tick call `update`, then `start` for each newcomer, and then `due`."""

    def __init__(self, world: State, stealth: Stealth, counters: Counter[str]) -> None:
        self._world, self._stealth, self._counters = world, stealth, counters
        self._pack: PackTexts | None = None
        self._shared: dict[Key, EntryText] = {}
        """What is in play, even if it has no text yet."""
        self._pieces: list[_Piece] | None = None
        self._prune_at = 0
        self._room = 0
        self._streams: dict[int, _Stream] = {}
        self._behind: dict[int, _Stream] = {}
        """Those with something waiting, the longest waiting first."""

    def update(
        self, pack: PackTexts, changed: Mapping[int, int], output: Iterable[Event | Notice]
    ) -> None:
        old, self._pack, self._room = self._pack, pack, MAX_BYTES_PER_TICK
        if not pack.all and not (old and old.all):
            return
        shared, hidden = self._shared, self._stealth.hidden
        afresh = not (old and old.all) or len(shared) >= self._prune_at
        uses = self._all_uses(output) if afresh else self._new_uses(changed, output)
        stale = {each for each, bits in changed.items() if bits & _SKILLS}
        if pack is old and not (afresh or uses or stale):
            return
        needed: dict[Key, None] = {}
        secrets: dict[int, set[Key]] = {}
        if afresh or pack is not old:
            needed = dict.fromkeys((("zones", self._world.zone_id), *pack.common))
        for entity, key in uses:
            if entity not in hidden:
                needed[key] = None
            elif key in pack.all:
                secrets.setdefault(entity, set()).add(key)
        if afresh:
            self._prune_at = len(needed) + MAX_IDLE
            self._share({key: pack.get(key) for key in needed}, shared.keys() - needed.keys())
        elif pack is not old:
            self._share({key: pack.get(key) for key in (*shared, *needed)})
        elif needed:
            self._share({key: pack.get(key) for key in needed})
        stale.update(self._show(secrets), () if pack is old else self._streams)
        for player in sorted(stale & self._streams.keys()):
            self._tell(player, self._own_news(player, pack))

    def start(self, player: int) -> list[EntryText]:
        """What goes in its welcome. The rest follows."""
        stream = self._streams[player] = _Stream()
        if not (self._pack and self._pack.all):
            return []
        if player in self._stealth.hidden:
            stream.secrets.update(self._worn(player))
        self._own_news(player, self._pack)
        if self._pieces is None:
            self._pieces = _pieces(each for each in self._shared.values() if _says(each))
        own = _pieces(filter(_says, stream.own.values()))
        self._tell(player, own + _beneath(stream, self._pieces))
        return self._take(player) if player in self._behind and self._room > 0 else []

    def due(self) -> Iterator[tuple[int, TextChange]]:
        for player in list(self._behind):
            if self._room <= 0:
                self._counters["texts_deferred"] += 1
            else:
                yield player, TextChange(self._take(player))

    def forget(self, player: int) -> None:
        self._streams.pop(player, None)
        self._behind.pop(player, None)

    def _all_uses(self, output: Iterable[Event | Notice]) -> list[_Use]:
        world = self._world
        entities = filter(None, world.bodies.id[: world.slot_count].tolist())
        return self._uses(entities, output, ())

    def _new_uses(self, changed: Mapping[int, int], output: Iterable[Event | Notice]) -> list[_Use]:
        """Of entries that not everyone has been told. In most ticks this is all the work."""
        entities = [entity for entity, bits in changed.items() if bits & _WORN]
        entities += self._stealth.flipped
        if hidden := self._stealth.hidden:
            turn = self._world.tick % LOOK_EVERY_TICKS
            entities += islice(hidden, turn, None, LOOK_EVERY_TICKS)
        return self._uses(entities, output, self._shared)

    def _uses(
        self, entities: Iterable[int], output: Iterable[Event | Notice], told: Container[Key]
    ) -> list[_Use]:
        world, uses = self._world, list[_Use]()
        for entity in entities:
            if world.exists(entity):
                uses += [(entity, key) for key in self._worn(entity) if key not in told]
        for area in world.areas.values():
            if (key := ("areas", area.area_id)) not in told:
                uses.append((area.context.source, key))
        for item in output:
            if type(item) is CastStarted:
                if (key := ("skills", item.skill_id)) not in told:
                    uses.append((item.entity, key))
            elif type(item) is Launch and (key := ("projectiles", item.projectile_id)) not in told:
                uses.append((item.source or 0, key))
        return uses

    def _worn(self, entity: int) -> Iterator[Key]:
        yield "archetypes", self._world.kind(entity).archetype
        if actor := self._world.actors.get(entity):
            yield from (("effects", each.effect_id) for each in actor.effects.values())

    def _share(self, texts: dict[Key, EntryText], gone: Iterable[Key] = ()) -> None:
        shared = self._shared
        news = [EntryText(*key) for key in sorted(gone) if _says(shared.pop(key))]
        news += (
            text for key, text in texts.items() if text != (shared.get(key) or EntryText(*key))
        )
        shared |= texts
        if pieces := _pieces(news):
            self._pieces = None
            for player, stream in self._streams.items():
                self._tell(player, _beneath(stream, pieces))

    def _show(self, secrets: dict[int, set[Key]]) -> set[int]:
        """What the hidden use is told only to those who see them. Returns who has learned more."""
        learners, streams = set(), self._streams
        lacking: dict[frozenset[Key], Ints] = {}
        for entity, used in secrets.items():
            if (keys := frozenset(used)) not in lacking:
                found = [each for each, stream in streams.items() if not keys <= stream.secrets]
                lacking[keys] = np.array(found, np.int32)
            if len(players := lacking[keys]):
                for player in players[self._stealth.seen_by(players, entity)].tolist():
                    streams[player].secrets |= keys
                    learners.add(player)
        return learners

    def _own_news(self, player: int, pack: PackTexts) -> list[_Piece]:
        world, stream, shared = self._world, self._streams[player], self._shared
        if not world.exists(player):
            return []
        old = stream.own
        new = stream.own = {key: pack.get(key) for key in sorted(stream.secrets)}
        new |= pack.own(checks.known(world, player), growth.profile_of(world, player))
        news = []
        for key in old | new:
            beneath = shared.get(key) or EntryText(*key)
            if (text := new.get(key, beneath)) != old.get(key, beneath):
                news.append(text)
        return _pieces(news)

    def _tell(self, player: int, pieces: list[_Piece]) -> None:
        if pieces:
            stream = self._behind.setdefault(player, self._streams[player])
            stream.added = stream.added + sum(it.size for it in pieces) if stream.waiting else 0
            stream.waiting.extend(pieces)

    def _take(self, player: int) -> list[EntryText]:
        stream = self._behind.pop(player)
        if stream.added > MAX_WAITING_BYTES:
            # It counts as sent, so that a crowd's queues are not all gone through in one tick.
            self._room -= sum(piece.size for piece in stream.waiting)
            newest = {(it.section, it.id): it for piece in stream.waiting for it in piece.texts}
            stream.waiting, stream.added = deque(_pieces(newest.values())), 0
        texts, size = stream.waiting.popleft()
        while stream.waiting and size + stream.waiting[0].size <= MAX_MESSAGE_BYTES:
            more = stream.waiting.popleft()
            texts, size = texts + more.texts, size + more.size
        if stream.waiting:
            self._behind[player] = stream
        self._room -= size
        return texts


def _beneath(stream: _Stream, pieces: list[_Piece]) -> list[_Piece]:
    """The zone's pieces, less what would replace a text of the player's own."""
    kept = []
    for piece in pieces:
        rest = [each for each in piece.texts if (each.section, each.id) not in stream.own]
        kept += [piece] if len(rest) == len(piece.texts) else _pieces(rest)
    return kept


def _says(text: EntryText) -> bool:
    return bool(text.name or text.description)


def _pieces(texts: Iterable[EntryText]) -> list[_Piece]:
    pieces, piece, size = [], Constant[EntryText](), 0
    for text in texts:
        more = len(f"{text.section}{text.id}{text.name}{text.description}".encode())
        if piece and size + more > MAX_MESSAGE_BYTES:
            pieces.append(_Piece(piece, size))
            piece, size = Constant(), 0
        piece.append(text)
        size += more
    return [*pieces, _Piece(piece, size)] if piece else pieces
