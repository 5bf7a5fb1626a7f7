"""Checking a plan against the content, and choosing its fights when it names none."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from affray_combat.balance import plan_checks, ranges
from affray_combat.balance.matchups import matchups_of
from affray_combat.balance.plan import MAX_SCENARIOS, Boss, Duel, Dummies, Plan
from affray_combat.content.archetypes import Archetype
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError
from affray_combat.content.problems import Problem

MAX_FIGHTS: Final = 50_000

_DUMMY: Final = Archetype(attributes={"max_health": 1000})
_PEER_HEALTH: Final = 2.5
_NAMED: Final = ("archetypes", "skills", "effects", "projectiles", "areas", "gauges", "diminishing")
_SHARED: Final = ("attributes", "tables", "combat")
"""A change to one of these may reach anybody."""


def with_dummy(pack: Pack) -> Pack:
    """A pack that has no `dummy` is lent a plain one."""
    if "dummy" in pack.archetypes:
        return pack
    return Pack(**{**_fields(pack), "archetypes": {**pack.archetypes, "dummy": _DUMMY}})


def prepare(plan: Plan, packs: Sequence[Pack]) -> Plan:
    """The plan with its scenarios filled in. Raises `PackError`."""
    if not plan.scenarios:
        plan = plan.model_copy(update={"scenarios": tuple(_choose(packs))[:MAX_SCENARIOS]})
    problems = [*plan_checks.check(plan, packs), *ranges.problems(plan)]
    fights = plan.runs * len(matchups_of(plan)) * len(packs)
    if fights > MAX_FIGHTS:
        problems.append(Problem(("runs",), f"makes {fights} fights, and the most is {MAX_FIGHTS}"))
    if problems:
        raise PackError(problems)
    return plan


def _fields(pack: Pack) -> dict[str, Any]:
    return {name: getattr(pack, name) for name in Pack.model_fields}


def _choose(packs: Sequence[Pack]) -> Iterator[Dummies | Duel | Boss]:
    """Each changed class against dummies and its peers, and a party against changed monsters."""
    pack = packs[-1]
    kinds = pack.archetypes
    classes = [name for name, k in kinds.items() if not k.behaviour and (k.combo or k.skills)]
    data = [each.model_dump(include={*_NAMED, "talents"}) for each in packs]
    everyone = any(getattr(packs[0], name) != getattr(pack, name) for name in _SHARED)
    changed = [n for n in kinds if everyone or _uses(data[0], n) != _uses(data[-1], n)]
    # A boss's summons change with it, so the toughest come first.
    monsters = sorted((n for n in changed if kinds[n].behaviour), key=lambda n: -_health(pack, n))
    players = [name for name in classes if name in changed][:3]
    if not players and not monsters:
        players = [pack.defaults.archetype]
    met: set[str] = set()
    for player in players:
        yield Dummies(kind="dummies", player=player)
        met.add(player)
        peers = [peer for peer in _peers(pack, classes, player) if peer != player]
        rivals = (
            [peer for peer in peers if peer not in met] if peers or met - {player} else [player]
        )
        for rival in rivals[:3]:
            yield Duel(kind="duel", player=player, opponent=rival)
    party = max((_peers(pack, classes, name) for name in classes), key=len, default=[])
    party = party or [pack.defaults.archetype]
    for monster in monsters[:2]:
        size = min(max(round(_health(pack, monster) / _health(pack, party[0]) / 3), 1), 5)
        yield Boss(kind="boss", party=tuple((party * size)[:size]), boss=monster)


def _health(pack: Pack, archetype: str) -> float:
    return pack.base_attributes[archetype]["max_health"]


def _peers(pack: Pack, classes: list[str], archetype: str) -> list[str]:
    health = _health(pack, archetype)
    return [n for n in classes if 1 / _PEER_HEALTH <= _health(pack, n) / health <= _PEER_HEALTH]


def _uses(data: dict[str, Any], archetype: str) -> dict[tuple[str, str], Any]:
    """An archetype and every entry that it may lead to: any that has a name found in one."""
    found: dict[tuple[str, str], Any] = {}
    names = [archetype]
    while names:
        name = names.pop()
        for section in _NAMED:
            if name in data[section] and (section, name) not in found:
                entry = found[section, name] = {**data[section][name], "description": ""}
                entry.pop("name", None)
                if section == "skills":
                    talents = data.get("talents", {}).values()
                    entry["talents"] = [each for each in talents if each["skill"] == name]
                names += _words(entry)
    return found


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from value.get("followers", ()) if "notice_radius" in value else ()
        for member in value.values():
            yield from _words(member)
    elif isinstance(value, list | tuple):
        for member in value:
            yield from _words(member)
