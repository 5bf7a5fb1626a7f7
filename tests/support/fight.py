"""The stepper of `affray_combat.testing`, with the raw inputs and events that rule tests need."""

import json
from functools import cache

from affray_combat.content.loader import default_pack_dir, load_pack
from affray_combat.content.parse import parse_pack
from affray_combat.core import inputs
from affray_combat.core.character import Profile
from affray_combat.core.notices import GameEvent
from affray_combat.entities.views import describe
from affray_combat.testing.stepper import Stepper
from affray_combat.world import World
from tests.support import levels


@cache
def default_pack():
    return load_pack(default_pack_dir())


def merged(base, patch):
    if not (isinstance(base, dict) and isinstance(patch, dict)):
        return patch
    patched = base | {key: merged(base.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in patched.items() if patch.get(key, True) is not None}


def pack_with(base=None, **sections):
    """A pack with a merge patch applied, checked as a designer's would be."""
    base = base or default_pack()
    return parse_pack(merged(json.loads(base.to_json()), sections)) if sections else base


class Fight(Stepper):
    def __init__(self, zone="training", seed=1, rules=None, **sections):
        super().__init__(World(zone, pack_with(**sections), 1, seed, rules))

    @classmethod
    def in_level(cls, level, zone=None, **sections):
        """`zone` has more fields for the zone, whose id is `level`."""
        return cls(zone="level", **merged(levels.sections(level, **zone or {}), sections))

    def advance_to(self, time_ms):
        self.advance(time_ms - self.now)

    def join(
        self, x=100, z=100, yaw=0, archetype="recruit", sub=None, state=None, y=None, **profile
    ):
        sub = sub or f"player{next(self._numbers)}"
        self.send(inputs.Join(Profile(sub, sub, archetype, **profile), state))
        self.step()
        entity = self.world.players[sub]
        if state is None:
            self.edit(entity, x=x, y=y, z=z, yaw=yaw)
        return entity

    def spawn(self, x, z, archetype="dummy", **fields):
        reply = self.command(inputs.Spawn, archetype, x, z, **fields)
        assert reply.refusal is None
        return reply.entity

    def edit(self, entity, **fields):
        assert self.command(inputs.Edit, entity, **fields).refusal is None

    def tune(self, **sections):
        pack = pack_with(self.world.pack, **sections)
        self.send(inputs.SetContent(self.world.version + 1, pack.to_json()))
        self.step()

    def move(self, entity, x=0, z=0, yaw=0, **fields):
        return self.request(inputs.Move, entity, x, z, yaw, **fields)

    def attack(self, entity, combo=0, **fields):
        return self.request(inputs.Attack, entity, combo, **fields)

    def cast(self, entity, skill_id, **fields):
        return self.request(inputs.UseSkill, entity, skill_id, **fields)

    def cancel(self, entity):
        return self.request(inputs.Cancel, entity)

    def streamed(self, *kinds):
        """The event stream's entries of these kinds or, with none, all but comings and goings."""
        return [
            event
            for event in self.events(GameEvent)
            if (event.kind in kinds if kinds else event.kind not in ("join", "leave", "travel"))
        ]

    def __getitem__(self, entity):
        return describe(self.world, entity)
