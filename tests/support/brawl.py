"""Seeded random inputs of every kind. Run as a module, it goes on from a snapshot."""

import random
import sys
from pathlib import Path

from affray_combat import inputs, snapshot
from affray_combat.character import Profile
from affray_combat.content.attributes import Modifier
from tests.support.fight import pack_with

ZONE = {"width": 30, "depth": 30, "view_radius": 10, "near_radius": 6, "respawn_ms": 500}
SECTIONS = {
    "zones": {"pit": ZONE},
    "skills": {
        "mend": {
            "cost_mana": 1,
            "instance_per_entity": True,
            "aim": {"kind": "entity", "who": "allies"},
            "steps": [{"do": "wait", "ms": 300}, {"do": "heal", "amount": 7}],
        }
    },
    "archetypes": {
        "veteran": {
            "attributes": {"max_mana": 50, "mana_regen": 3, "crit_chance": 0.3, "armour": 17},
            "skills": ["mend", "whirlwind"],
        }
    },
}


def random_inputs(world, seed, players=12):
    """One tick's inputs. They depend only on the seed and on the world as it stands."""
    dice = random.Random(f"{seed}/{world.tick}")
    present = [entity for entity in world.bodies.id[: world.slot_count].tolist() if entity]
    batch = []
    for number in range(players):
        sub = f"p{number}"
        if sub in world.players:
            batch += _requests(world, dice, world.players[sub], present)
        roll = dice.random()
        if roll < (0.004 if sub in world.players else 0.2):
            batch.append(inputs.Join(_profile(world, dice, sub)))
        elif roll > 0.994:
            kind = dice.choice([inputs.Disconnect, inputs.Leave, inputs.SetProfile])
            batch.append(kind(_profile(world, dice, sub) if kind is inputs.SetProfile else sub))
    return batch + _commands(world, dice, present)


def _profile(world, dice, sub):
    playable = [name for name, kind in world.pack.archetypes.items() if kind.skills]
    gear = [Modifier("attack_power", dice.uniform(0, 30)), Modifier("max_health", 10, "percent")]
    team = dice.choice(["red", "blue", None])
    return Profile(sub, sub.upper(), dice.choice(playable), team, None, {"gear": gear})


def _requests(world, dice, entity, present):
    seq = world.tick * 10
    if dice.random() < 0.2:
        tick = dice.choice([None, world.tick + dice.randrange(15)])
        x, z = dice.uniform(-1, 1), dice.uniform(-1, 1)
        yield inputs.Move(entity, seq + 1, x, z, dice.uniform(-720, 720), tick)
    if dice.random() < 0.2:
        yield inputs.Attack(entity, seq + 2, dice.randrange(3), None, 40)
    if dice.random() < 0.15:
        skill_id = dice.choice([*world.archetype(entity).skills, "nothing"])
        x, z = world.position(entity)
        point = (x + dice.uniform(-8, 8), z + dice.uniform(-8, 8))
        aim = (dice.uniform(0, 360), dice.uniform(-20, 50), dice.choice(present), point)
        yield inputs.UseSkill(entity, seq + 3, skill_id, *aim, dice.randrange(40))
    if dice.random() < 0.01:
        yield inputs.Cancel(entity, seq + 4)


def _commands(world, dice, present):
    roll, place = dice.random(), (dice.uniform(0, 30), dice.uniform(0, 30))
    if roll < 0.03 and len(present) < 40:
        return [inputs.Spawn(1, "dummy", *place)]
    if roll < 0.05 and present:
        return [inputs.Despawn(1, dice.choice(present))]
    if roll < 0.08 and present:
        health, base = dice.choice([0, 5, None]), {"move_speed": dice.uniform(0, 40)}
        return [inputs.Edit(1, dice.choice(present), None, *place, None, health, None, base)]
    if roll < 0.09:
        skill_id = dice.choice(list(world.pack.skills))
        pack = pack_with(
            world.pack,
            skills={skill_id: {"cooldown_ms": dice.randrange(1, 3000)}},
            archetypes={"dummy": {"attributes": {"max_health": dice.randrange(1, 60)}}},
        )
        return [inputs.SetContent(world.version + 1, pack.to_json())]
    return []


def run(world, seed, ticks):
    for _ in range(ticks):
        world.step(random_inputs(world, seed))
    return world


if __name__ == "__main__":
    seed, ticks, *paths = sys.argv[1:]
    for path in paths:
        restored = snapshot.restore(Path(path).read_bytes())
        print(snapshot.state_hash(run(restored, int(seed), int(ticks) - restored.tick)))
