"""Whom a monster fights: its threat list, and the start and end of a fight."""

import math
from typing import Final

from affray_combat import teams, timers
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.kernels.minds import CHASING, IDLE, PATIENCE_MS, RETURNING
from affray_combat.state import State

MELEE_LEAD: Final = 1.1
RANGED_LEAD: Final = 1.3
MELEE_GAP: Final = 3.0
"""A challenger is in melee if no more than this many metres lie between the two bodies."""
HEALING_SHARE: Final = 0.5
MAX_THREATS: Final = 128
RETURN_MS: Final = 30_000
"""A monster that hasn't got back by then is put there."""

_TOLERANCE = 1 - 1e-12


def add(world: State, monster: int, source: int, amount: float = 0) -> None:
    """Put `source` on a monster's list, or raise it there. Anything else is ignored."""
    slot, minds = monster & SLOT_MASK, world.minds
    state = minds.state.item(slot)
    if state not in (IDLE, CHASING) or not (world.is_alive(monster) and world.is_alive(source)):
        return
    threats = world.actor(monster).threats
    if source not in threats:
        if not teams.accepts(world, teams.side(world, monster, "enemies"), source):
            return
        if len(threats) >= MAX_THREATS:
            world.counters["threats_forgotten"] += 1
            target = minds.target.item(slot)
            _drop(world, monster, min((e for e in threats if e != target), key=threats.__getitem__))
        threats[source] = 0.0
        world.actor(source).hunters[monster] = None
    threats[source] += amount * world.attributes(source)["threat_scale"]
    if state == IDLE:
        _engage(world, monster, source)
    else:
        _challenge(world, monster, source)


def healed(world: State, healer: int, patient: int, amount: float) -> None:
    """Healing angers those who fight the patient, shared among them."""
    actor = world.actors.get(patient)
    if amount and actor and actor.hunters:
        share = amount * HEALING_SHARE / len(actor.hunters)
        for monster in list(actor.hunters):
            add(world, monster, healer, share)


def taunt(world: State, monster: int, source: int, for_ms: int) -> None:
    """Raise `source` to the top of the list, and hold the monster's attention for a while."""
    add(world, monster, source)
    actor = world.actors.get(monster)
    if actor and source in actor.threats:
        actor.threats[source] = max(actor.threats.values())
        actor.taunted_until_ms = world.now_ms + for_ms
        _turn_to(world, monster, source)


def reassess(world: State, monster: int) -> None:
    """A challenger may have walked into melee, or a taunt run out, since threat last changed."""
    threats = world.actors[monster].threats
    if len(threats) > 1:
        held = threats[world.minds.target.item(monster & SLOT_MASK)]
        for rival in [entity for entity, threat in threats.items() if threat > held]:
            _challenge(world, monster, rival)


def _challenge(world: State, monster: int, rival: int) -> None:
    actor, slot, bodies = world.actors[monster], monster & SLOT_MASK, world.bodies
    held, offered = actor.threats[world.minds.target.item(slot)], actor.threats[rival]
    if offered <= held or world.now_ms < actor.taunted_until_ms:
        return
    gap = math.dist(world.position(monster), world.position(rival))
    gap -= bodies.radius.item(slot) + bodies.radius.item(rival & SLOT_MASK)
    if offered >= held * (MELEE_LEAD if gap <= MELEE_GAP else RANGED_LEAD) * _TOLERANCE:
        _turn_to(world, monster, rival)


def _turn_to(world: State, monster: int, victim: int) -> None:
    slot, minds = monster & SLOT_MASK, world.minds
    minds.target[slot] = victim
    minds.plan_at_ms[slot], minds.detour[slot], minds.lost[slot] = 0, False, False
    minds.give_up_at_ms[slot] = world.now_ms + PATIENCE_MS


def _engage(world: State, monster: int, victim: int) -> None:
    slot, minds = monster & SLOT_MASK, world.minds
    minds.state[slot] = CHASING
    minds.anchor_x[slot], minds.anchor_z[slot] = world.position(monster)
    _turn_to(world, monster, victim)
    timers.follow_up(world, "engaged", monster, victim)


def give_up(world: State, monster: int) -> None:
    """Go back to where the fight began. Nothing can harm a monster on its way."""
    slot, minds = monster & SLOT_MASK, world.minds
    clear(world, monster)
    minds.state[slot] = RETURNING
    minds.give_up_at_ms[slot] = world.now_ms + RETURN_MS
    timers.follow_up(world, "gave_up", monster)


def clear(world: State, monster: int) -> None:
    """Empty a monster's list, and leave it idle."""
    slot, minds = monster & SLOT_MASK, world.minds
    if actor := world.actors.get(monster):
        for entity in list(actor.threats):
            _drop(world, monster, entity)
        actor.taunted_until_ms = 0
    if minds.state.item(slot):
        minds.state[slot] = IDLE
        _turn_to(world, monster, 0)


def forget(world: State, entity: int) -> None:
    """An entity has died or is going: it fights nobody, and nobody fights it."""
    clear(world, entity)
    actor = world.actors.get(entity)
    for monster in list(actor.hunters) if actor else ():
        _drop(world, monster, entity)
        slot, hunter = monster & SLOT_MASK, world.actors[monster]
        if world.minds.target.item(slot) != entity:
            continue
        hunter.taunted_until_ms = 0
        if hunter.threats:
            _turn_to(world, monster, max(hunter.threats, key=hunter.threats.__getitem__))
        elif world.minds.marches.item(slot):
            clear(world, monster)  # It has somewhere to be, and marches on with its wounds.
        else:
            give_up(world, monster)


def _drop(world: State, monster: int, entity: int) -> None:
    del world.actors[monster].threats[entity]
    del world.actors[entity].hunters[monster]
