"""One fight: placing entities, advancing the clock, and reading what happened."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any

from affray_combat.content.data import from_text
from affray_combat.core import inputs
from affray_combat.core.character import Profile
from affray_combat.core.notices import GameEvent, Refusal
from affray_combat.scripting.zone_scene import EncounterView, describe_encounter
from affray_combat.testing import arranging, events
from affray_combat.testing.content import ARENA, Content, pack_for
from affray_combat.testing.entities import Entity, id_in, yaw_toward
from affray_combat.testing.errors import FightError, require_entry, require_known
from affray_combat.testing.players import Player
from affray_combat.testing.runner import USUAL_WAIT_MS, Runner, require_duration

__tracebackhide__ = True

_MAX_LISTED = 12


class Fight:
    """A bare arena or one of the pack's zones. The same seed and calls give the same fight."""

    def __init__(self, content: Content, zone: str | None = None, *, seed: int = 1) -> None:
        self._runner = Runner(pack_for(content, zone), zone or ARENA, seed)
        self._entities: dict[int, Entity] = {}
        self._players: dict[str, Player] = {}
        self._runner.step()  # The zone's script starts, and its spawners fill.

    def player(
        self,
        archetype: str,
        at: Sequence[float] | None = None,
        *,
        facing: Entity | Sequence[float] | float | None = None,
        level: int | None = None,
        attributes: Mapping[str, float] | None = None,
        skills: Sequence[str] | None = None,
        ranks: Mapping[str, int] | None = None,
        talents: Mapping[str, int] | None = None,
        team: str | None = None,
        party: str | None = None,
    ) -> Player:
        """Bring in a character, at a spawn point unless `at` says where."""
        runner, pack = self._runner, self._runner.pack
        require_entry(pack, "archetype", archetype)
        if isinstance(skills, str):
            raise FightError(f"skills must be a list, such as [{skills!r}]")
        ranks, talents = dict(ranks or {}), dict(talents or {})
        arranging.check_growth(pack, skills or (), ranks, talents)
        base = arranging.check_attributes(pack, attributes, level)
        place = {} if at is None else arranging.check_place(runner.world, at)
        if at is not None:
            place["yaw"] = self._yaw(at, facing)
        elif isinstance(facing, int | float):
            place["yaw"] = yaw_toward(runner, (), facing)
        elif facing is not None:
            raise FightError("a player needs `at` to face an entity or a place")
        names = (archetype if number == 1 else f"{archetype}{number}" for number in count(1))
        name = next(each for each in names if each not in self._players)
        known = None if skills is None else list(skills)
        profile = Profile(name, name, archetype, team, known, {}, party, ranks, talents)
        join = partial(arranging.join, runner.world, profile, place, base)
        player = self._players[name] = Player(runner, self._place(archetype, join))
        self._entities[player.id] = player
        return player

    def monster(
        self,
        archetype: str,
        at: Sequence[float],
        *,
        facing: Entity | Sequence[float] | float | None = None,
        level: int | None = None,
        attributes: Mapping[str, float] | None = None,
        team: str | None = None,
    ) -> Entity:
        """Spawn anything that is not a player. With a `behaviour`, it acts by itself."""
        runner = self._runner
        require_entry(runner.pack, "archetype", archetype)
        base = arranging.check_attributes(runner.pack, attributes, level)
        place = arranging.check_place(runner.world, at)
        command = inputs.Spawn(0, archetype, yaw=self._yaw(at, facing), team=team, **place)
        spawn = partial(arranging.spawn, runner.world, command, base)
        return self._entity(self._place(archetype, spawn))

    def find(self, archetype: str) -> list[Entity]:
        """The living entities of an archetype, whoever placed them."""
        world = self._runner.world
        require_entry(world.pack, "archetype", archetype)
        alive = filter(world.is_alive, world.bodies.id[: world.slot_count].tolist())
        return [self._entity(each) for each in alive if world.kind(each).archetype == archetype]

    @property
    def time_ms(self) -> int:
        return self._runner.now

    def advance(self, ms: float) -> None:
        """Let this much time pass, rounded up to whole ticks."""
        require_duration(ms)
        self._runner.advance(ms)

    def advance_until(self, condition: Callable[[], object], within_ms: int = USUAL_WAIT_MS) -> int:
        """Advance until `condition()` is true, and return how many milliseconds that took."""
        if not callable(condition):
            raise FightError("the condition must be a function, such as `lambda: wolf.dead`")
        if (took_ms := self._runner.advance_until(condition, within_ms)) is None:
            listed = ", ".join(map(repr, list(self._entities.values())[:_MAX_LISTED]))
            more = len(self._entities) - _MAX_LISTED
            listed += f" and {more} more" if more > 0 else ""
            stands = f". The fight has {listed}" if listed else ""
            raise FightError(f"the condition is still false after {within_ms:,} ms{stands}")
        return took_ms

    def events(self, type: str, /, **fields: object) -> list[dict[str, Any]]:
        """The protocol's events of a type so far, oldest first, whose `fields` are as given."""
        require_known("type of event", type, events.FIELDS)
        wanted = dict(fields)
        for field, value in fields.items():
            require_known(f"field of a {type} event", field, events.FIELDS[type])
            if isinstance(value, Entity):
                wanted[field] = id_in(self._runner, value)
            elif field in events.ENTITIES and not isinstance(value, int | None):
                raise FightError(f"{field} must be an entity, not {value!r}")
            elif isinstance(value, str):
                events.check_text(self._runner.world, type, field, value)
        found = events.of_type(self._runner.log, type)
        return [each for each in found if wanted.items() <= each.items()]

    def damage(self, **fields: object) -> float:
        """The total `amount` of the damage events so far whose `fields` are as given."""
        return float(sum(event["amount"] for event in self.events("damage", **fields)))

    def emitted(self, name: str) -> list[dict[str, Any]]:
        """The `data` of each entry of this name that content has put in the event stream."""
        found = self._runner.events(GameEvent, kind="custom", name=name)
        return [from_text(each.data) for each in found]

    @property
    def encounter(self) -> EncounterView:
        if not self._runner.world.zone.encounter:
            raise FightError(f"{self._runner.world.zone_id} has no encounter")
        return describe_encounter(self._runner.world)

    def _place(self, archetype: str, run: Callable[[], int | Refusal]) -> int:
        entity = self._runner.arrange(f"place {archetype}", run)
        if not self._runner.world.exists(entity):
            raise FightError(f"{archetype} was removed in the tick in which it was placed")
        return entity

    def _entity(self, entity: int) -> Entity:
        if entity not in self._entities:
            self._entities[entity] = Entity(self._runner, entity)
        return self._entities[entity]

    def _yaw(self, at: Sequence[float], facing: Entity | Sequence[float] | float | None) -> float:
        """Unless told otherwise a newcomer faces the first player, who is then not behind it."""
        if facing is None:
            here = (each for each in self._players.values() if self._runner.world.exists(each.id))
            facing = next(here, 0)
        return yaw_toward(self._runner, at, facing) or 0.0
