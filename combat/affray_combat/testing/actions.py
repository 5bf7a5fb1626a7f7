"""A request that the rules accepted, and all that comes of it."""

from affray_combat.explain import text
from affray_combat.explain.tracer import Tracer
from affray_combat.testing.errors import FightError
from affray_combat.testing.runner import USUAL_WAIT_MS, Runner

__tracebackhide__ = True


class Action:
    """A `Player` makes these."""

    def __init__(self, runner: Runner, tracer: Tracer, title: str, began_ms: int) -> None:
        self._runner = runner
        self._tracer = tracer
        self._title = title
        self._began_ms = began_ms

    def finish(self, within_ms: int = USUAL_WAIT_MS) -> "Action":
        """Advance until its cast, projectiles, areas and ticking effects are all over."""
        if self._runner.advance_until(self._is_over, within_ms) is None:
            raise FightError(f"{self._title} is still under way after {within_ms:,} ms")
        return self

    def why(self) -> str:
        """What it has done so far, and whom it missed and why. The wording may change."""
        lines = [self._title, *text.lines(self._tracer.entries, self._began_ms)]
        if not self._is_over():
            lines.append("It is still under way: `finish` it, or advance the fight.")
        return "\n".join(lines)

    def _is_over(self) -> bool:
        return not self._runner.is_tracing(self._tracer)
