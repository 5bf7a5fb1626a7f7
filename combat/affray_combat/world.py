"""What happens in a tick."""

from collections.abc import Iterable

from affray_combat import admission, areas, movement, projectiles, timers
from affray_combat.events import Event
from affray_combat.inputs import Input
from affray_combat.kernels.regenerate import regenerate
from affray_combat.notices import Notice
from affray_combat.records import Rules
from affray_combat.state import TICK_MS, State

__all__ = ["TICK_MS", "Rules", "World"]


class World(State):
    """One zone. The same seed and inputs always give the same events and state."""

    def step(self, inputs: Iterable[Input] = ()) -> list[Event | Notice]:
        """Advance by `TICK_MS`, and return what happened, in order."""
        self.tick += 1
        self.output, self.changed, self.steps_run = [], {}, 0
        if self.tick == 1:
            areas.match_content(self)

        # Commands and moves come first, so that a move sent during this tick acts in it.
        arrivals = admission.admit(self, inputs)
        # Then everything moves, so that hits are tested against the positions in this frame.
        movement.advance(self)
        # Regeneration comes before spending, so that a result's mana is the frame's mana.
        regenerate(self.vitals, self.bodies.alive, self.slot_count, TICK_MS / 1000)
        # Projectiles fly against those positions, and each impact becomes a timer.
        projectiles.fly(self)
        # Requests and timers share one timeline, so no rate depends on the length of a tick.
        admission.act(self, arrivals)
        timers.run_until(self, self.time_ms)
        # Areas come last, so that they see every blink, death and new area of this tick.
        areas.update(self)
        timers.run_until(self, self.time_ms)
        return self.output
