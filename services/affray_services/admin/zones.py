"""What runs where, who is on, and who leads."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query
from msgspec import structs
from pydantic import BaseModel

from affray_combat.content.problems import suggest
from affray_services.admin.backend import WithBackend
from affray_services.admin.errors import ApiError
from affray_services.zone.calls import CallError

MAX_LEADERS_SHOWN = 1000

router = APIRouter(tags=["zones"])


class Zone(BaseModel):
    """A zone of the live pack. `players` includes those who linger; `connected` doesn't."""

    id: str
    running: bool
    reason: str | None = None
    address: str | None = None
    epoch: int | None = None
    tick: int | None = None
    time_ms: int | None = None
    content_version: int | None = None
    players: int = 0
    connected: int = 0


class ZoneList(BaseModel):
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
    """Every zone of the live pack. One that is not `running` has a `reason`."""

    async def ask(zone: str) -> Zone:
        try:
            status = await backend.calls.status(zone)
        except CallError as error:
            return Zone(id=zone, running=False, reason=error.message)
        return Zone(id=zone, running=True, **structs.asdict(status))

    return ZoneList(zones=await asyncio.gather(*map(ask, (await backend.catalog()).zones)))


@router.get("/zones/{zone}/leaderboard")
async def get_leaderboard(
    zone: str, backend: WithBackend, limit: Annotated[int, Query(ge=1, le=MAX_LEADERS_SHOWN)] = 100
) -> Leaderboard:
    """The players with the most kills, the highest first. The zone need not be running."""
    leaders = await backend.store.deeds.leaderboard(await known_zone(zone, backend), limit)
    return Leaderboard(entries=[Leader(**structs.asdict(leader)) for leader in leaders])


@router.get("/sessions")
async def list_sessions(
    backend: WithBackend, zone: str | None = None, sub: str | None = None
) -> SessionList:
    """The characters in all zones, or only those of one `zone` or one `sub`."""
    listing = SessionList(sessions=[], unavailable_zones=[])

    async def ask(zone: str) -> None:
        try:
            found = await backend.calls.sessions(zone)
        except CallError:
            listing.unavailable_zones.append(zone)
        else:
            listing.sessions += [
                Session(**structs.asdict(each)) for each in found if sub in (None, each.sub)
            ]

    zones = (await backend.catalog()).zones if zone is None else [await known_zone(zone, backend)]
    await asyncio.gather(*map(ask, zones))
    listing.sessions.sort(key=lambda session: session.sub)
    listing.unavailable_zones.sort()
    return listing


async def known_zone(zone: str, backend: WithBackend) -> str:
    """Tells a zone that doesn't exist (404) from one that is away (503)."""
    zones = (await backend.catalog()).zones
    if zone not in zones:
        raise ApiError(404, f"no zone {zone!r}{suggest(zone, zones)}")
    return zone
