"""What runs where, who is on, and who leads."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query
from msgspec import structs, to_builtins
from pydantic import BaseModel

from affray_services.admin.backend import Backend, WithBackend, why_not_open
from affray_services.admin.errors import ApiError
from affray_services.store import writes
from affray_services.store.placement import base_zone, is_private
from affray_services.zone.calls import CallError

MAX_LEADERS_SHOWN = 1000

router = APIRouter(tags=["zones"])


class TickHealth(BaseModel):
    """How long the zone's server took to step all its zones, over its last 200 ticks.

    While `shedding`, it is overloaded: far entities update less often, and nobody new gets in.
    """

    mean_ms: float
    p99_ms: float
    worst_ms: float
    budget_ms: int
    shedding: bool


class Zone(BaseModel):
    """A zone or an instance of one. `players` includes those who linger; `connected` doesn't."""

    id: str
    running: bool
    copy_of: str | None = None
    private: bool = False
    reason: str | None = None
    address: str | None = None
    epoch: int | None = None
    tick: int | None = None
    time_ms: int | None = None
    content_version: int | None = None
    players: int = 0
    connected: int = 0
    tick_health: TickHealth | None = None


class ZoneList(BaseModel):
    """`content_version` is the live one. Each zone has the one that it runs."""

    content_version: int
    zones: list[Zone]


class Session(BaseModel):
    """A character in a zone. It is not `connected` while it lingers."""

    sub: str
    name: str
    zone: str
    entity: int
    session: int
    connected: bool


class SessionList(BaseModel):
    """`unavailable_zones` are not running or didn't answer, so nobody in them is listed."""

    sessions: list[Session]
    unavailable_zones: list[str]


class Leader(BaseModel):
    """`name` is the one that the player had at its last kill."""

    sub: str
    name: str
    kills: int


class Leaderboard(BaseModel):
    entries: list[Leader]


@router.get("/zones")
async def list_zones(backend: WithBackend) -> ZoneList:
    """Every open instance, and every zone that is not `private_only`.

    One that is not `running` has a `reason`.
    """
    asks = (describe_zone(zone, backend) for zone in await backend.open_zones())
    zones = await asyncio.gather(*asks)
    return ZoneList(content_version=await backend.store.content.version(), zones=zones)


@router.get("/zones/{zone}/leaderboard")
async def get_leaderboard(
    zone: str, backend: WithBackend, limit: Annotated[int, Query(ge=1, le=MAX_LEADERS_SHOWN)] = 100
) -> Leaderboard:
    """The players with the most kills, the highest first. The zone need not be running.

    A zone and all its instances have one leaderboard.
    """
    if zone not in (await backend.catalog()).private_only:
        await known_zone(zone, backend)
    leaders = await backend.store.game_events.leaderboard(zone, limit)
    return Leaderboard(entries=[Leader(**structs.asdict(leader)) for leader in leaders])


@router.get("/sessions")
async def list_sessions(
    backend: WithBackend, zone: str | None = None, sub: str | None = None, search: str = ""
) -> SessionList:
    """The characters in all zones, or only those of one `zone` or one `sub`.

    With `search`, only those whose id or name has that text, in any letter case.
    """
    listing = SessionList(sessions=[], unavailable_zones=[])

    async def ask(zone: str) -> None:
        try:
            found = await backend.calls.sessions(zone)
        except CallError:
            listing.unavailable_zones.append(zone)
        else:
            listing.sessions += [
                Session(**structs.asdict(each))
                for each in found
                if sub in (None, each.sub)
                and search.casefold() in f"{each.sub} {each.name}".casefold()
            ]

    zones = await backend.open_zones() if zone is None else [await known_zone(zone, backend)]
    await asyncio.gather(*map(ask, zones))
    listing.sessions.sort(key=lambda session: session.sub)
    listing.unavailable_zones.sort()
    return listing


async def describe_zone(zone: str, backend: Backend) -> Zone:
    base = base_zone(zone)
    shown = Zone(
        id=zone, running=False, copy_of=None if base == zone else base, private=is_private(zone)
    )
    try:
        status = await backend.calls.status(zone)
    except CallError as error:
        return Zone(**shown.model_dump() | {"reason": error.message})
    return Zone(**shown.model_dump() | to_builtins(status) | {"running": True})


async def known_zone(zone: str, backend: WithBackend) -> str:
    """Tells a zone or instance that doesn't exist (404) from one that is away (503)."""
    catalog = await backend.catalog()
    if await backend.store.placement.exists(zone, catalog):
        return zone
    # It may have closed since it made the change for an earlier attempt.
    write = writes.current()
    if write and await backend.store.idempotency.receipt(write.change_key(zone)):
        return zone
    raise ApiError(404, why_not_open(zone, catalog))
