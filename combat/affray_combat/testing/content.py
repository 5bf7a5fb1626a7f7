"""A pack, as a test loads it and as a fight runs it."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Final

from affray_combat import plugins as plugin_loader
from affray_combat.balance.planning import with_dummy
from affray_combat.content.base import MAX_MS
from affray_combat.content.loader import load_pack
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError, parse_pack
from affray_combat.content.zones import SpawnPoint, ZoneDef
from affray_combat.testing.errors import FightError, require_entry

__tracebackhide__ = True

ARENA: Final = "bare arena"
"""No pack can have a zone of this name."""

_BARE: Final = ZoneDef(
    width=1000, depth=1000, respawn_ms=MAX_MS, spawn_points=(SpawnPoint(x=500, z=500),)
)


class Content:
    """A checked pack. Fights don't change it, so all of a file's tests can share one."""

    def __init__(self, pack: Pack) -> None:
        self._pack = with_dummy(pack)
        # What a pack works out about itself takes a while, so fights in one zone share a copy.
        self._by_zone: dict[str | None, Pack] = {}


def load(
    source: str | os.PathLike[str] | Mapping[str, Any], *, plugins: Iterable[str] = ()
) -> Content:
    """Read a pack from its folder, or from its sections as plain data.

    `plugins` names modules with Python skills or zone scripts, as `--plugins` does.
    """
    try:
        plugin_loader.load([plugins] if isinstance(plugins, str) else plugins, Path())
        pack = parse_pack(dict(source)) if isinstance(source, Mapping) else load_pack(source)
    except plugin_loader.LoadError as error:
        raise FightError(str(error)) from error.__cause__
    except PackError as error:
        raise FightError(f"the pack is not valid:\n{error}") from None
    return Content(pack)


def pack_for(content: Content, zone_id: str | None) -> Pack:
    if not isinstance(content, Content):
        raise FightError(f"a fight needs what `load` returns, not a {type(content).__name__}")
    if zone_id not in content._by_zone:
        content._by_zone[zone_id] = _with_zone(content._pack, zone_id)
    return content._by_zone[zone_id]


def _with_zone(pack: Pack, zone_id: str | None) -> Pack:
    """With the bare arena, or with the zone. No client moves a test's players, so the rules do."""
    if zone_id is None:
        zone_id, zone = ARENA, _BARE
    else:
        require_entry(pack, "zone", zone_id)
        if pack.zones[zone_id].movement == "simulated":
            return pack
        zone = pack.zones[zone_id].model_copy(update={"movement": "simulated"})
    return pack.model_copy(update={"zones": {**pack.zones, zone_id: zone}})
