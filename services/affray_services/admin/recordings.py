"""Recordings of zones. They are kept in Redis, so any admin API serves any of them."""

import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from affray_combat.content.base import Model
from affray_combat.content.parse import parse_model
from affray_services.admin.backend import Backend, WithBackend
from affray_services.admin.bodies import JsonObject, takes
from affray_services.admin.errors import ApiError
from affray_services.admin.zones import known_zone
from affray_services.replay import file
from affray_services.store import StoreError, writes
from affray_services.store.recordings import KEPT_MS, Recordings, Stored
from affray_services.zone.calls import CallError

MAX_SECONDS = 600
ABANDONED_AFTER_MS = 5000
"""A server that has let its zone go has this long to store the rest of a recording."""

_BINARY = "application/octet-stream"

router = APIRouter(tags=["recordings"])


class RecordingRequest(Model):
    """How to record a zone."""

    seconds: Annotated[int, Field(strict=True, ge=1, le=MAX_SECONDS)] = 60
    """It stops by itself after this much of the zone's time."""


class Recording(BaseModel):
    """`ticks` and `bytes` are those stored so far. Times are Unix milliseconds.

    `ended` is null while it runs, and then `stopped`, `time_limit`, `size_limit`, `zone_stopped`,
    `failover`, `lost` or `error`.
    """

    id: str
    zone: str
    ended: str | None
    seconds: int
    ticks: int
    bytes: int
    started_ms: int
    expires_ms: int


class RecordingList(BaseModel):
    recordings: list[Recording]


class RecordingFile(NamedTuple):
    """`pieces` reads Redis as it goes, and raises `StoreError` if some of it is no longer there."""

    size: int
    pieces: AsyncIterator[bytes]


async def _empty_is_an_object(request: Request) -> None:
    request.state.body = request.state.body or b"{}"


def _optional(extra: dict[str, Any]) -> dict[str, Any]:
    return {"requestBody": extra["requestBody"] | {"required": False}}


@router.post(
    "/zones/{zone}/recordings",
    status_code=201,
    dependencies=[Depends(_empty_is_an_object)],
    openapi_extra=_optional(takes(RecordingRequest)),
)
async def start_recording(zone: str, body: JsonObject, backend: WithBackend) -> Recording:
    """Record a zone or an instance. Whatever happens there after the answer is in the recording."""
    asked, id = parse_model(RecordingRequest, body), writes.new_id(writes.current(), 12)
    earlier = await Recordings(backend.store).get(id)
    if not (earlier and earlier.parts):
        await backend.calls.start_recording(await known_zone(zone, backend), id, asked.seconds)
    return await get_recording(id, backend)


@router.get("/recordings")
async def list_recordings(backend: WithBackend, zone: str | None = None) -> RecordingList:
    """All recordings, or those of one `zone`, the newest first."""
    found = [each for each in await Recordings(backend.store).all() if zone in (None, each.zone)]
    return RecordingList(recordings=[_shown(await _settled(each, backend)) for each in found])


@router.get("/recordings/{id}")
async def get_recording(id: str, backend: WithBackend) -> Recording:
    return _shown(await _find(id, backend))


@router.post("/recordings/{id}/stop")
async def stop_recording(id: str, backend: WithBackend) -> Recording:
    """Stop it, and answer once all of it is stored. Idempotent."""
    if not (stored := await _find(id, backend)).ended:
        await backend.calls.stop_recording(stored.zone, id)
        stored = await _find(id, backend)
    if not stored.ended:
        if not await _has_the_same_server(stored, backend):
            raise ApiError(503, f"zone {stored.zone!r} has changed servers, so it is ending")
        # Its server is done with it, so Redis has lost the last write.
        await Recordings(backend.store).end(id, "lost")
        stored = stored._replace(ended="lost")
    return _shown(stored)


@router.get(
    "/recordings/{id}/file",
    response_class=StreamingResponse,
    responses={200: {"content": {_BINARY: {"schema": {"type": "string", "format": "binary"}}}}},
)
async def download_recording(id: str, backend: WithBackend) -> StreamingResponse:
    """The file for `affray replay`, with its levels. While it runs, it has the ticks so far."""
    found = await file_of(id, backend)

    async def pieces() -> AsyncIterator[bytes]:
        try:
            async for piece in found.pieces:
                yield piece
        except StoreError:
            # The status has gone out. With no ending, the file says that it is cut short.
            backend.metrics.counters["downloads_cut_short"] += 1

    headers = {
        "Content-Length": str(found.size),
        "Content-Disposition": f'attachment; filename="{id}.affray"',
    }
    return StreamingResponse(pieces(), headers=headers, media_type=_BINARY)


@router.delete("/recordings/{id}", status_code=204)
async def delete_recording(id: str, backend: WithBackend) -> None:
    """Delete it, and stop it if it runs."""

    async def running_in() -> str:
        stored = await _find(id, backend)
        return "" if stored.ended else stored.zone

    zone = await backend.store.idempotency.pinned("zone", running_in)
    await Recordings(backend.store).delete(id)
    if zone:
        with suppress(CallError):  # A zone that misses this stops at its next write.
            await backend.calls.stop_recording(zone, id)


async def file_of(id: str, backend: Backend) -> RecordingFile:
    stored = await _find(id, backend)
    if not stored.parts:
        raise ApiError(409, f"none of recording {id!r} is stored{'' if stored.ended else ' yet'}")
    ending = file.pack(file.Ending(stored.ended, stored.ticks))
    levels = [found for each in stored.levels if (found := await backend.store.levels.find(each))]
    preamble = file.preamble(len(levels))

    async def pieces() -> AsyncIterator[bytes]:
        yield preamble
        for level in levels:
            yield file.level_prefix(level.size_bytes)
            async for piece in backend.store.levels.pieces(level):
                yield piece
        for number in range(stored.parts):
            if (part := await Recordings(backend.store).part(id, number)) is None:
                raise StoreError(f"recording {id!r} was deleted or lost while it was being read")
            yield part
        yield ending

    level_bytes = sum(len(file.level_prefix(0)) + level.size_bytes for level in levels)
    return RecordingFile(len(preamble) + level_bytes + stored.bytes + len(ending), pieces())


async def _find(id: str, backend: Backend) -> Stored:
    if (stored := await Recordings(backend.store).get(id)) is None:
        raise ApiError(404, f"there is no recording {id!r}; GET /v1/recordings lists them")
    return await _settled(stored, backend)


async def _settled(stored: Stored, backend: Backend) -> Stored:
    """A server that died could not say that its recording had ended."""
    if stored.ended or time.time() * 1000 - stored.written_ms < ABANDONED_AFTER_MS:
        return stored
    alive = await _has_the_same_server(stored, backend)
    return stored if alive else stored._replace(ended="failover")


async def _has_the_same_server(stored: Stored, backend: Backend) -> bool:
    lease = await backend.store.leases.find(stored.zone)
    return lease is not None and lease.epoch == stored.epoch


def _shown(stored: Stored) -> Recording:
    return Recording(**stored._asdict(), expires_ms=stored.started_ms + KEPT_MS)
