"""What changes when a recording's inputs run under other content."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from msgspec import Struct

from affray_combat.content.pack import Pack
from affray_combat.core import events
from affray_combat.core.state import State
from affray_combat.explain.words import name_of
from affray_services.replay.playback import Observer, Playback
from affray_services.replay.requests import NORMAL_ATTACK

MAX_EDITS = 200
MAX_CHANGED_REQUESTS = 200


class Edit(Struct):
    """A field in which the other content differs from that at the recording's start."""

    path: str
    recorded: Any
    other: Any


class Divergence(Struct):
    """The first thing that went otherwise. None means that nothing happened there."""

    tick: int
    recorded: str | None
    other: str | None


class Figure(Struct):
    recorded: float
    other: float


class ChangedRequest(Struct):
    character: str
    seq: int
    recorded: str
    other: str


class Comparison(Struct):
    """`skills` and `characters` have only the figures that changed. The two lists are capped."""

    edit_count: int
    edits: list[Edit]
    first_difference: Divergence | None
    totals: dict[str, Figure]
    skills: dict[str, dict[str, Figure]]
    characters: dict[str, dict[str, Figure]]
    changed_request_count: int
    changed_requests: list[ChangedRequest]


class _Tally:
    """One world's figures, by (table, row, figure)."""

    def __init__(self, world: State) -> None:
        self.figures: dict[tuple[str, str, str], float] = defaultdict(float)
        self.outcomes: dict[tuple[str, int], str] = {}
        self._world = world

    def add_tick(self) -> list[str]:
        """Count the last step's events, and return them in words."""
        return [line for item in self._world.output if (line := self._add(item))]

    def _add(self, item: object) -> str | None:
        world = self._world
        match item:
            case events.Result():
                sub, outcome = name_of(world, item.entity), item.reason or "ok"
                if (sub, item.seq) in self.outcomes:
                    return None  # It was told again.
                self.outcomes[sub, item.seq] = outcome
                self._count("totals", "", f"requests {outcome}")
                return f"{sub}'s seq {item.seq} is answered {outcome} at {item.time_ms} ms"
            case events.AttackStarted():
                self._count("skills", NORMAL_ATTACK, "uses")
            case events.CastStarted():
                self._count("skills", item.skill_id, "uses")
            case events.Damage() | events.Heal():
                return self._add_change_of_health(item)
            case events.Immune():
                self._count("totals", "", "immune")
                return f"{name_of(world, item.target)} is immune to {item.to}"
            case events.Death():
                self._count("totals", "", "deaths")
                self._count_for(item.entity, "deaths")
                self._count_for(item.killer, "kills")
                return f"{name_of(world, item.entity)} dies at {item.time_ms} ms"
        return None

    def _add_change_of_health(self, item: events.Damage | events.Heal) -> str:
        cause = item.skill_id or item.effect_id or NORMAL_ATTACK
        what = "damage" if isinstance(item, events.Damage) else "healing"
        self._count("totals", "", what, item.amount)
        self._count("skills", cause, what, item.amount)
        self._count_for(item.source, f"{what} dealt", item.amount)
        self._count_for(item.target, f"{what} taken", item.amount)
        if what == "damage":
            self._count("totals", "", "hits")
            self._count("skills", cause, "hits")
        target = name_of(self._world, item.target)
        return f"{target} takes {item.amount:g} {what} from {cause} at {item.time_ms} ms"

    def _count_for(self, entity: int | None, figure: str, amount: float = 1) -> None:
        if (actor := self._world.actors.get(entity or 0)) and actor.player:
            self._count("characters", actor.player.profile.sub, figure, amount)

    def _count(self, table: str, row: str, figure: str, amount: float = 1) -> None:
        self.figures[table, row, figure] += amount


class _Both(Observer):
    def __init__(self, playback: Playback) -> None:
        self.recorded, self.other = _Tally(playback.recorded), _Tally(playback.world)
        self.first: Divergence | None = None
        self._worlds = (playback.recorded, playback.world)

    def after(self) -> None:
        was, now = self.recorded.add_tick(), self.other.add_tick()
        if self.first:
            return
        if was == now and _state(self._worlds[0]) != _state(self._worlds[1]):
            was, now = (list(_standing(world)) for world in self._worlds)
        for pair in zip_longest(was, now):
            if pair[0] != pair[1]:
                self.first = Divergence(self._worlds[0].tick, *pair)
                return


def compare(playback: Playback, pack: Pack) -> Comparison:
    """Run a playback that was made with `pack`."""
    sides = (json.loads(each.to_json()) for each in (playback.recorded.pack, pack))
    edits = list(_edits("", *(each | {"inheritance": None} for each in sides)))
    both = _Both(playback)
    playback.run(both)
    was, now = both.recorded, both.other
    tables: dict[str, dict[str, dict[str, Figure]]] = defaultdict(lambda: defaultdict(dict))
    for key in sorted(was.figures.keys() | now.figures.keys()):
        (table, row, name), figure = key, Figure(was.figures[key], now.figures[key])
        if table == "totals" or not math.isclose(figure.recorded, figure.other):
            tables[table][row][name] = figure
    changed = [
        ChangedRequest(
            *key, was.outcomes.get(key, "unanswered"), now.outcomes.get(key, "unanswered")
        )
        for key in was.outcomes | now.outcomes
        if was.outcomes.get(key) != now.outcomes.get(key)
    ]
    return Comparison(
        edit_count=len(edits),
        edits=edits[:MAX_EDITS],
        first_difference=both.first,
        totals=tables["totals"][""],
        skills=dict(tables["skills"]),
        characters=dict(tables["characters"]),
        changed_request_count=len(changed),
        changed_requests=changed[:MAX_CHANGED_REQUESTS],
    )


def _edits(path: str, recorded: Any, other: Any) -> Iterator[Edit]:
    if isinstance(recorded, list) and isinstance(other, list) and len(recorded) == len(other):
        recorded, other = dict(enumerate(recorded)), dict(enumerate(other))
    if isinstance(recorded, dict) and isinstance(other, dict):
        for key in recorded | other:
            yield from _edits(f"{path}.{key}" if path else key, recorded.get(key), other.get(key))
    elif recorded != other:
        yield Edit(path, recorded, other)


def _state(world: State) -> list[bytes]:
    bodies, vitals = world.bodies, world.vitals
    columns = (bodies.id, bodies.x, bodies.z, vitals.health, vitals.mana)
    return [column[: world.slot_count].tobytes() for column in columns]


def _standing(world: State) -> Iterator[str]:
    bodies, vitals = world.bodies, world.vitals
    rows = zip(bodies.id, bodies.x, bodies.z, vitals.health, vitals.mana, strict=True)
    for entity, x, z, health, mana in islice(rows, world.slot_count):
        if entity:
            name = name_of(world, int(entity))
            yield f"{name} is at ({x:g}, {z:g}) with {health:g} health and {mana:g} mana"
