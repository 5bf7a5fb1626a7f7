"""Hands each of a tick's inputs to the rule that takes it."""

from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Any

from affray_combat import actions, commands, inputs, players, timers, tuning
from affray_combat.controls import Controls, hold_due_moves
from affray_combat.inputs import Action, Attack, Cancel, Input, KeepAlive, Move, UseSkill
from affray_combat.state import State

Arrival = tuple[int, Action | Cancel, bool]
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


def admit(world: State, batch: Iterable[Input]) -> list[Arrival]:
    """Apply commands and moves at the start of the tick. Return the rest, by time of arrival."""
    arrivals: list[Arrival] = []
    controls = Controls(world)
    for item in batch:
        if type(item) is Move:
            controls.move(item)
        elif isinstance(item, (Attack, UseSkill, Cancel)):
            arrived_ms = max(world.time_ms - max(item.age_ms, 0), world.now_ms)
            arrivals.append((arrived_ms, item, controls.hear(item.entity, item.seq)))
        elif isinstance(item, KeepAlive):
            controls.hear(item.entity, 0)
        else:
            _COMMANDS[type(item)](world, item)
            timers.run_until(world, world.now_ms)
            if isinstance(item, inputs.SetContent):
                controls = Controls(world)  # The columns may have grown.
    hold_due_moves(world)
    arrivals.sort(key=itemgetter(0))
    return arrivals


def act(world: State, arrivals: list[Arrival]) -> None:
    """Handle each attack, skill and cancel at its time of arrival, among the timers."""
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
