"""Checking a plan against the content. A name need only mean something in one version."""

from collections.abc import Sequence

from affray_combat.balance import builds
from affray_combat.balance.plan import LEVEL, Boss, Build, Duel, Dummies, Fighter, Plan
from affray_combat.content.checks import rotations
from affray_combat.content.checks.rotations import unknown
from affray_combat.content.checks.zones import outside
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Path, Problem, Problems
from affray_combat.content.references import attribute_problem

_OF_A_PLAYER = ("gear", "ranks", "talents", "skills")


def check(plan: Plan, packs: Sequence[Pack]) -> Problems:
    archetypes = _ids(packs, "archetype")
    yield from _scenarios(plan, packs, archetypes | plan.fighters.keys())
    yield from _build(("players",), plan.players, plan, packs)
    yield from _build(("opponents",), plan.opponents, plan, packs)
    for name, fighter in plan.fighters.items():
        path: Path = ("fighters", name, "archetype") if fighter.archetype else ("fighters", name)
        yield from unknown(path, "archetype", fighter.archetype or name, archetypes)
        yield from _build(("fighters", name), fighter, plan, packs)
    yield from _monsters(plan)
    yield from _zone(plan, packs)
    for name, modifiers in plan.gear.items():
        for index, modifier in enumerate(modifiers):
            path = ("gear", name, index, "attribute")
            yield from unknown(path, "attribute", modifier.attribute, _ids(packs, "attribute"))
    known = rotations.Known(packs)
    for name, rotation in plan.rotations.items():
        path = ("rotations", name)
        if name in archetypes or name in plan.fighters:
            skills = _skills(plan, packs, name)
            yield from rotations.problems(path, rotation, name, skills, known)
        else:
            yield from unknown(path, "archetype", name, archetypes | plan.fighters.keys())


def _zone(plan: Plan, packs: Sequence[Pack]) -> Problems:
    if plan.zone:
        yield from unknown(("zone",), "zone", plan.zone, _ids(packs, "zone"))
    for side, place in plan.start:
        if place and not plan.zone:
            yield Problem(("start", side), "needs a `zone`")
        for pack in packs if place else ():
            zone = pack.zones.get(plan.zone or "")
            if zone and not pack.covers(zone, place.x, place.z):
                yield Problem(("start", side), outside(pack, zone))
                break


def _ids(packs: Sequence[Pack], kind: str) -> set[str]:
    return {name for pack in packs for name in pack.ids[kind]}


def _skills(plan: Plan, packs: Sequence[Pack], name: str) -> set[str]:
    """Those of anybody whom a rotation of this name may be for."""
    archetype = builds.archetype_of(plan, name)
    found = {s for p in packs if archetype in p.archetypes for s in p.archetypes[archetype].skills}
    users = (each for key, each in plan.fighters.items() if name in (key, each.archetype))
    return found.union(*(each.skills or () for each in users))


def _scenarios(plan: Plan, packs: Sequence[Pack], known: set[str]) -> Problems:
    for index, scenario in enumerate(plan.scenarios):
        for field in ("player", "opponent", "dummy", "boss"):
            if name := getattr(scenario, field, None):
                yield from unknown(("scenarios", index, field), "archetype", name, known)
        if isinstance(scenario, Boss):
            for place, name in enumerate(scenario.party):
                yield from unknown(("scenarios", index, "party", place), "archetype", name, known)
            boss = builds.archetype_of(plan, scenario.boss)
            kinds = [pack.archetypes[boss] for pack in packs if boss in pack.archetypes]
            if kinds and not any(kind.behaviour for kind in kinds):
                message = f"{boss!r} has no behaviour, so it would not fight back"
                yield Problem(("scenarios", index, "boss"), message)


def _build(path: Path, build: Build, plan: Plan, packs: Sequence[Pack]) -> Problems:
    if build.level is not None:
        if LEVEL not in _ids(packs, "attribute"):
            yield Problem((*path, LEVEL), "the pack has no `level` among its `attributes`")
        elif LEVEL in build.attributes:
            yield Problem((*path, LEVEL), "is also among `attributes`; give it once")
        else:
            yield from _attribute((*path, LEVEL), LEVEL, build.level, packs)
    for name, value in build.attributes.items():
        yield from _attribute((*path, "attributes", name), name, value, packs)
    for index, name in enumerate(build.gear):
        yield from unknown((*path, "gear", index), "set of the plan's `gear`", name, plan.gear)
    for name in build.ranks:
        yield from unknown((*path, "ranks", name), "skill", name, _ids(packs, "skill"))
    for name, rank in build.talents.items():
        at = (*path, "talents", name)
        yield from unknown(at, "talent", name, _ids(packs, "talent"))
        most = max((p.talents[name].max_rank for p in packs if name in p.talents), default=rank)
        if rank > most:
            yield Problem(at, f"must be at most its `max_rank` ({most})")
    for index, name in enumerate(build.skills or () if isinstance(build, Fighter) else ()):
        yield from unknown((*path, "skills", index), "skill", name, _ids(packs, "skill"))


def _attribute(path: Path, name: str, value: float, packs: Sequence[Pack]) -> Problems:
    found = [attribute_problem(pack, name, value) for pack in packs]
    if all(found):
        yield Problem(path, str(found[-1]))


def _monsters(plan: Plan) -> Problems:
    """What only a player can have must not be given to monsters alone."""
    players: set[str] = set()
    monsters: set[str] = set()
    for scenario in plan.scenarios:
        if isinstance(scenario, Duel):
            players |= {scenario.player, scenario.opponent}
        elif isinstance(scenario, Dummies):
            players.add(scenario.player)
            monsters.add(scenario.dummy)
        else:
            players.update(scenario.party)
            monsters.add(scenario.boss)
    theirs: dict[Path, Build] = {
        ("fighters", name): fighter
        for name, fighter in plan.fighters.items()
        if name in monsters - players
    }
    if not any(isinstance(scenario, Duel) for scenario in plan.scenarios):
        theirs["opponents",] = plan.opponents
    for path, build in theirs.items():
        for field in _OF_A_PLAYER:
            if getattr(build, field, None):
                yield Problem((*path, field), "a boss or dummy has only `level` and `attributes`")
