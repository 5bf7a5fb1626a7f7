"""What the rest of a game wants to know: kills, deaths, assists and how encounters ended."""

from typing import Any, Final, Literal

from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.notices import Deed, Party
from affray_combat.state import State

ASSIST_MS: Final = 10_000
MAX_ASSISTS: Final = 64


def note_attacker(world: State, victim: int, attacker: int) -> None:
    """Remember that a player hurt somebody. Past the limit, the one longest ago is forgotten."""
    player = _player_behind(world, attacker)
    if player and player != victim:
        attackers = world.actor(victim).attackers
        attackers[player] = world.now_ms
        if len(attackers) > MAX_ASSISTS:
            del attackers[min(attackers, key=lambda each: (attackers[each], each))]
            world.counters["assists_forgotten"] += 1


def note_death(world: State, victim: int, killer: int | None) -> None:
    """A death that involves no player is not recorded."""
    actor = world.actor(victim)
    attackers, actor.attackers = actor.attackers, {}
    champion = _player_behind(world, killer) if killer else None
    if not (actor.player or champion or attackers):
        return
    fallen, (x, z) = party(world, victim), world.position(victim)
    if actor.player:
        blamed = champion or killer
        slayer = party(world, blamed) if blamed and world.exists(blamed) else None
        record(world, "death", player=fallen, other=slayer, x=x, z=z)
    if champion and champion != victim:
        record(world, "kill", player=party(world, champion), other=fallen, x=x, z=z)
    # Sorted, so that the numbers don't depend on the order in which a snapshot keeps a table.
    for helper, hit_ms in sorted(attackers.items()):
        if helper != champion and world.exists(helper) and world.now_ms - hit_ms <= ASSIST_MS:
            record(world, "assist", player=party(world, helper), other=fallen, x=x, z=z)


def party(world: State, entity: int) -> Party:
    actor = world.actors.get(entity)
    profile = actor.player.profile if actor and actor.player else None
    archetype = world.kind(entity).archetype
    return Party(entity, archetype, *((profile.sub, profile.name) if profile else ()))


def record(
    world: State, kind: Literal["kill", "death", "assist", "encounter"], **fields: Any
) -> None:
    """Deeds are numbered by the world, so a replay gives each the id that it had."""
    world.deed_count += 1
    world.output.append(Deed(world.run, world.deed_count, kind, world.now_ms, **fields))


def _player_behind(world: State, entity: int) -> int | None:
    """The entity if it is a player, or else the player that summoned it."""
    if not _is_player(world, entity) and world.exists(entity):
        entity = world.minds.leader.item(entity & SLOT_MASK)
    return entity if _is_player(world, entity) else None


def _is_player(world: State, entity: int) -> bool:
    actor = world.actors.get(entity)
    return actor is not None and actor.player is not None
