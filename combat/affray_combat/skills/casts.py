"""A cast from start to end: pay, start the cooldown, execute."""

from affray_combat import timers
from affray_combat.events import CastEnded, CastStarted
from affray_combat.inputs import UseSkill
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.records import Actor, Cast, Changed, Context, Instance
from affray_combat.skills import checks, factory
from affray_combat.state import State


def pay(world: State, request: UseSkill) -> None:
    """Take the mana and start the cooldown of a request that passed its checks."""
    entity, skill = request.entity, world.pack.skills[request.skill_id]
    slot, mana = entity & SLOT_MASK, world.vitals.mana
    mana[slot] = max(mana.item(slot) - skill.cost_mana, 0)
    world.actor(entity).cooldowns[request.skill_id] = world.now_ms + skill.cooldown_ms
    world.touch(entity, Changed.COOLDOWNS)


def start(world: State, request: UseSkill) -> None:
    """Run a paid-for skill up to its first wait. It keeps this content version to its end."""
    entity, skill_id = request.entity, request.skill_id
    actor, skill = world.actor(entity), world.pack.skills[skill_id]
    target = checks.aimed_target(request, skill)
    point = request.point if skill.aim.kind == "point" else None
    context = Context(entity, world.version, skill_id, target, point, [target] if target else [])
    cast = Cast(world.next_serial(), skill_id, context, None, skill.blocking)
    instance = Instance(cast.id, skill_id, world.version)
    if skill.instance_per_entity:
        instance = actor.kept.setdefault(skill_id, instance)
    else:
        cast.instance = instance
    actor.casts[cast.id] = cast
    world.output.append(CastStarted(world.now_ms, entity, skill_id, skill.animation or skill_id))
    factory.build(world, instance).reset()
    _execute(world, entity, cast.id)


@timers.handles("cast")
def _execute(world: State, entity: int, cast_id: int) -> None:
    actor = world.actor(entity)
    cast = actor.casts.get(cast_id)
    if cast is None:
        return
    wait_ms = factory.build(world, _instance(actor, cast)).execute(world, cast)
    if wait_ms is None:
        _finish(world, actor, cast)
    else:
        timers.schedule(world, world.now_ms + wait_ms, "cast", entity, cast_id)


def is_blocked(actor: Actor) -> bool:
    """Whether a cast under way keeps the entity from acting."""
    return any(cast.blocking for cast in actor.casts.values())


def cancel_all(world: State, entity: int, reason: str) -> None:
    """Stop every cast under way. What was paid stays paid."""
    actor = world.actor(entity)
    for cast in list(actor.casts.values()):
        world.output.append(CastEnded(world.now_ms, entity, cast.skill_id, reason))
        _finish(world, actor, cast)


def destroy_kept(world: State, entity: int) -> None:
    """Destroy the kept instances that no cast is running on."""
    actor = world.actor(entity)
    running = {cast.skill_id for cast in actor.casts.values() if cast.instance is None}
    for skill_id in [skill_id for skill_id in actor.kept if skill_id not in running]:
        factory.destroy(world, actor.kept.pop(skill_id))


def _instance(actor: Actor, cast: Cast) -> Instance:
    return cast.instance or actor.kept[cast.skill_id]


def _finish(world: State, actor: Actor, cast: Cast) -> None:
    del actor.casts[cast.id]
    if cast.instance:
        factory.destroy(world, cast.instance)
    elif cast.context.version != world.version:
        factory.destroy(world, actor.kept.pop(cast.skill_id))
