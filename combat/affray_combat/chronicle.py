"""What the rest of a game wants to know: kills, deaths, assists and how encounters ended."""

from typing import Any, Final

from affray_combat.notices import Deed, Party
from affray_combat.state import State

ASSIST_MS: Final = 10_000
MAX_ASSISTS: Final = 64


def note_attacker(world: State, victim: int, attacker: int) -> None:
    """Remember that a player hurt somebody. Past the limit, the one longest ago is forgotten."""
    source = world.actors.get(attacker)
    if source and source.player and attacker != victim:
        attackers = world.actor(victim).attackers
        attackers.pop(attacker, None)
        attackers[attacker] = world.now_ms
        if len(attackers) > MAX_ASSISTS:
            del attackers[next(iter(attackers))]
            world.counters["assists_forgotten"] += 1


def note_death(world: State, victim: int, killer: int | None) -> None:
    """A death that involves no player is not recorded."""
    attackers, world.actor(victim).attackers = world.actor(victim).attackers, {}
    fallen, slayer = (
        party(world, victim),
        party(world, killer) if killer and world.exists(killer) else None,
    )
    x, z = world.position(victim)
    if fallen.sub:
        record(world, "death", player=fallen, other=slayer, x=x, z=z)
    if slayer and slayer.sub and killer != victim:
        record(world, "kill", player=slayer, other=fallen, x=x, z=z)
    for helper, hit_ms in attackers.items():
        if helper != killer and world.exists(helper) and world.now_ms - hit_ms <= ASSIST_MS:
            record(world, "assist", player=party(world, helper), other=fallen, x=x, z=z)


def party(world: State, entity: int) -> Party:
    actor = world.actors.get(entity)
    profile = actor.player.profile if actor and actor.player else None
    archetype = world.kind(entity).archetype
    return Party(entity, archetype, *((profile.sub, profile.name) if profile else ()))


def record(world: State, kind: Any, **fields: Any) -> None:
    """Deeds are numbered by the world, so a replay gives each the id that it had."""
    world.deed_count += 1
    world.output.append(Deed(world.run, world.deed_count, kind, world.now_ms, **fields))
