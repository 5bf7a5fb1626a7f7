"""What happens in a tick."""

from collections.abc import Callable, Iterable
from typing import Any

from affray_combat import actions, commands, inputs, movement, players, timers, tuning
from affray_combat.events import Event
from affray_combat.inputs import Action, Attack, Cancel, Input, KeepAlive, Move, UseSkill
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.kernels.regenerate import regenerate
from affray_combat.notices import Notice
from affray_combat.records import Rules
from affray_combat.state import TICK_MS, State

__all__ = ["TICK_MS", "Rules", "World"]

_Arrival = tuple[int, Action | Cancel, bool]
"""When a request arrived, the request, and whether its `seq` is new."""

_COMMANDS: dict[type, Callable[[State, Any], None]] = {
    inputs.Join: players.join,
    inputs.Disconnect: players.disconnect,
    inputs.Leave: players.leave,
    inputs.SetProfile: players.set_profile,
    inputs.SetContent: tuning.set_content,
    inputs.Spawn: commands.spawn,
    inputs.Edit: commands.edit,
    inputs.Despawn: commands.despawn,
}


class World(State):
    """One zone. The same seed and inputs always give the same events and state."""

    def step(self, inputs: Iterable[Input] = ()) -> list[Event | Notice]:
        """Advance by `TICK_MS`, and return what happened, in order."""
        self.tick += 1
        self.output, self.changed = [], {}

        # Commands and moves come first, so that a move sent during this tick acts in it.
        arrivals = _admit(self, inputs)
        # Then everything moves, so that hits are tested against the positions in this frame.
        movement.advance(self)
        # Regeneration comes before spending, so that a result's mana is the frame's mana.
        regenerate(self.vitals, self.bodies.alive, self.slot_count, TICK_MS / 1000)
        # Requests and timers share one timeline, so no rate depends on the length of a tick.
        _act(self, arrivals)
        timers.run_until(self, self.time_ms)
        return self.output


def _admit(world: State, batch: Iterable[Input]) -> list[_Arrival]:
    """Apply commands and moves at the start of the tick. Return the rest, by time of arrival."""
    arrivals: list[_Arrival] = []
    for item in batch:
        if not isinstance(item, (Move, Attack, UseSkill, Cancel, KeepAlive)):
            _COMMANDS[type(item)](world, item)
            timers.run_until(world, world.now_ms)
            continue
        if not world.exists(item.entity):
            continue
        movement.heard_from(world, item.entity)
        if isinstance(item, KeepAlive):
            continue
        slot = item.entity & SLOT_MASK
        new = item.seq > world.walking.last_seq.item(slot)
        if new:
            world.walking.last_seq[slot] = item.seq
        if not isinstance(item, Move):
            arrivals.append((max(world.time_ms - max(item.age_ms, 0), world.now_ms), item, new))
        elif new:
            movement.request(world, item)
    arrivals.sort(key=lambda arrival: arrival[0])
    return arrivals


def _act(world: State, arrivals: list[_Arrival]) -> None:
    for arrived_ms, request, new in arrivals:
        timers.run_until(world, arrived_ms)
        if not world.exists(request.entity):
            continue
        if isinstance(request, Cancel):
            if new:
                actions.cancel(world, request)
        elif new:
            actions.request(world, request)
        else:
            actions.repeat(world, request)
