"""What happens in a tick."""

from collections.abc import Callable, Iterable

from affray_combat import (
    admission,
    areas,
    encounter,
    movement,
    projectiles,
    spawners,
    tiles,
    timers,
    tuning,
    weather,
)
from affray_combat.events import Event
from affray_combat.inputs import Input
from affray_combat.kernels.compile import direct
from affray_combat.kernels.regenerate import regenerate
from affray_combat.monsters import brains
from affray_combat.notices import Notice
from affray_combat.records import Rules
from affray_combat.state import TICK_MS, State

__all__ = ["TICK_MS", "Rules", "World"]


Lap = Callable[[str], None]

_regenerate = direct(regenerate)


def _no_lap(stage: str) -> None:
    pass


class World(State):
    """One zone. The same seed and inputs always give the same events and state."""

    def step(self, inputs: Iterable[Input] = (), lap: Lap = _no_lap) -> list[Event | Notice]:
        """Advance by `TICK_MS`, and return what happened, in order.

        `lap` is called with each stage's name as it ends, so that a caller can time them.
        """
        self.tick += 1
        self.output, self.changed, self.changed_tiles, self.steps_run = [], {}, [], 0
        if self.tick == 1:
            tuning.match_zone(self)

        # Commands and moves come first, so that a move sent during this tick acts in it.
        arrivals = admission.admit(self, inputs)
        lap("inputs")
        # Monsters choose from what the last frame showed, as players did.
        brains.update(self)
        lap("monsters")
        # Newcomers appear before the move, so that one rebuild of the grid takes in both.
        spawners.update(self)
        lap("spawners")
        # Then everything moves, so that hits are tested against the positions in this frame.
        # Regeneration comes before spending, so that a result's mana is the frame's mana.
        movement.advance(self)
        _regenerate(self.vitals, self.bodies.alive, self.slot_count, TICK_MS / 1000)
        lap("movement")
        # Projectiles fly against those positions, and each impact becomes a timer.
        projectiles.fly(self)
        lap("projectiles")
        # Requests and timers share one timeline, so no rate depends on the length of a tick.
        admission.act(self, arrivals)
        timers.run_until(self, self.time_ms)
        lap("actions")
        # The encounter is judged on all of this tick's deaths, and may change the weather.
        # Tiles and areas come last, so that they see every blink, death and change of ground.
        encounter.update(self)
        weather.update(self)
        tiles.update(self)
        areas.update(self)
        timers.run_until(self, self.time_ms)
        lap("surroundings")
        return self.output
