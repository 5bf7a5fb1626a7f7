"""Diminishing returns: each effect of a category is shorter, until a quiet spell resets them."""

from affray_combat.state import State


def factor(world: State, entity: int, category: str) -> float:
    """The share of its duration that the next effect of this category would last."""
    factors = world.pack.diminishing[category].factors
    landed = _landed(world, entity, category)
    return factors[landed] if landed < len(factors) else 0


def count(world: State, entity: int, category: str) -> None:
    """One more has landed. Call `restart` once it is on the entity."""
    world.actor(entity).diminished[category] = (_landed(world, entity, category) + 1, world.now_ms)


def restart(world: State, entity: int, category: str) -> None:
    """Count the quiet spell from the end of the last such effect, which may be now."""
    actor = world.actor(entity)
    if category in actor.diminished:
        ends = (
            effect.ends_at_ms or 0
            for effect in actor.effects.values()
            if world.pack.effects[effect.effect_id].diminishing == category
        )
        reset_at_ms = max([world.now_ms, *ends]) + world.pack.diminishing[category].reset_ms
        actor.diminished[category] = (actor.diminished[category][0], reset_at_ms)


def _landed(world: State, entity: int, category: str) -> int:
    landed, reset_at_ms = world.actor(entity).diminished.get(category, (0, 0))
    return landed if world.now_ms < reset_at_ms else 0
