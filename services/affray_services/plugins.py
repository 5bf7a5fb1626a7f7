"""A studio's Python in a service: loading it at the start, and logging its failures."""

import logging
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from time import monotonic

from affray_combat import plugins
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError, parse_pack
from affray_combat.content.problems import Problem
from affray_combat.core.notices import PluginFailed
from affray_services import interruption
from affray_services.errors import StartupError

REPORT_INTERVAL_S = 10

_log = logging.getLogger(__name__)


def load_plugins(modules: Iterable[str]) -> None:
    """Load the entry points and `modules`, which may be in the working folder."""
    try:
        plugins.load(modules, Path())
    except plugins.LoadError as error:
        raise StartupError(str(error)) from None


def parse_watched(data: object, earlier: Pack | None = None) -> Pack:
    """Like `parse_pack`, but a plug-in that hangs while it checks its `params` is a problem too."""
    try:
        parse = partial(parse_pack, data, earlier)
        return interruption.run(parse, interruption.PLUGIN_LIMIT_OFF_THE_TICK_S)
    except interruption.Stalled as stalled:
        raise PackError([Problem((), f"{stalled}, while it checked its `params`")]) from None


class FailureLog:
    """Logs each plug-in at most once an interval: any player can make a broken skill fail."""

    def __init__(self) -> None:
        self._quiet: dict[str, tuple[float, int]] = {}

    def report(self, zone: str, failure: PluginFailed) -> None:
        now = monotonic()
        until, unlogged = self._quiet.get(failure.name, (now, 0))
        if now < until:
            self._quiet[failure.name] = (until, unlogged + 1)
            return
        self._quiet[failure.name] = (now + REPORT_INTERVAL_S, 0)
        more = f", and {unlogged} more times since its last report" if unlogged else ""
        extra = {"traceback": failure.report}
        _log.error("plug-in %r failed in zone %r%s", failure.name, zone, more, extra=extra)
