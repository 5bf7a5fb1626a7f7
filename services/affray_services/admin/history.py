"""The versions that the content has had: listing, comparing and bringing one back."""

import asyncio
import json
from typing import Annotated

import msgspec
from fastapi import APIRouter, Path, Query, Response
from msgspec import structs
from pydantic import BaseModel, Field

from affray_combat.content import interning
from affray_combat.content.base import Model
from affray_combat.content.pack import Pack
from affray_combat.content.parse import parse_model
from affray_services.admin.backend import Backend, WithBackend
from affray_services.admin.bodies import JsonObject, takes
from affray_services.admin.errors import ApiError
from affray_services.admin.forms import Form, pack_json
from affray_services.admin.publishing import Outcome, WithPublisher, json_response, tag
from affray_services.pack_diff import Change, diff, outline
from affray_services.store import ContentVersion
from affray_services.store.content import MAX_VERSIONS

MAX_VERSIONS_SHOWN = 200

router = APIRouter(prefix="/content", tags=["content"])


class Version(BaseModel):
    """`token` is the name of the admin token that wrote it. `changed` has the first 50 entries."""

    version: int
    published_ms: int
    author: str | None
    token: str | None
    comment: str
    rollback_of: int | None
    changed: list[str]
    changed_count: int


class VersionWithPack(Version):
    pack: Pack


class History(BaseModel):
    versions: list[Version]
    next_before: int | None


class Diff(BaseModel):
    start: int = Field(serialization_alias="from")
    to: int
    changes: list[Change]


class Rollback(Model):
    version: Annotated[int, Field(ge=1)]
    """The version whose pack is to be live again."""


@router.get("/versions")
async def list_versions(
    backend: WithBackend,
    response: Response,
    limit: Annotated[int, Query(ge=1, le=MAX_VERSIONS_SHOWN)] = 50,
    before: Annotated[int | None, Query(ge=1)] = None,
) -> History:
    """Who published what, newest first. `next_before` is the `before` of the next page."""
    tag(response, await backend.store.content.version())
    found = await backend.store.content.history(limit + 1, before)
    versions = [_show(each) for each in found[:limit]]
    return History(versions=versions, next_before=versions[-1].version if found[limit:] else None)


@router.get("/versions/{version}", response_model=VersionWithPack)
async def get_version(
    version: Annotated[int, Path(ge=1)],
    backend: WithBackend,
    response: Response,
    form: Form = "resolved",
) -> Response:
    """One version, with its pack."""
    stored = await _stored(backend, version)

    def encode() -> bytes:
        pack = msgspec.Raw(pack_json(_open(stored), form))
        return msgspec.json.encode(_show(stored).model_dump() | {"pack": pack})

    return await json_response(response, encode)


@router.get("/diff")
async def diff_versions(
    backend: WithBackend,
    start: Annotated[int | None, Query(ge=1, alias="from")] = None,
    to: Annotated[int | None, Query(ge=1)] = None,
) -> Diff:
    """What changed. `to` is the live version unless given, and `from` the one before `to`."""
    to = to or await backend.store.content.version()
    if start is None:
        earlier = await backend.store.content.history(1, to)
        start = earlier[0].version if earlier else to
    both = [await _stored(backend, start), await _stored(backend, to)]

    def compare() -> list[Change]:
        before, after = map(_open, both)  # Both at once, so that they share entries.
        return diff(outline(before), outline(after))

    return Diff(start=start, to=to, changes=await asyncio.to_thread(compare))


@router.post("/rollback", openapi_extra=takes(Rollback))
async def roll_back(body: JsonObject, publisher: WithPublisher) -> Outcome:
    """Publish an earlier version's pack again, as a new version."""
    stored = await _stored(publisher.backend, parse_model(Rollback, body).version)
    try:
        data = await asyncio.to_thread(lambda: outline(interning.read(stored.pack)))
    except ValueError:
        data = json.loads(stored.pack)  # Publishing it will say what this build can't take.
    outcome, _ = await publisher.replace(data, rollback_of=stored.version)
    return outcome


async def _stored(backend: Backend, version: int) -> ContentVersion:
    if (stored := await backend.store.content.get(version)) is None:
        live = await backend.store.content.version()
        kept = f"the live one is {live}, and the last {MAX_VERSIONS} are kept"
        raise ApiError(404, f"no content version {version}; {kept}")
    return stored


def _open(stored: ContentVersion) -> Pack:
    try:
        return interning.read(stored.pack)
    except ValueError:
        raise ApiError(409, f"this build cannot read content version {stored.version}") from None


def _show(stored: ContentVersion) -> Version:
    note = structs.asdict(stored.note)
    return Version(version=stored.version, published_ms=stored.published_ms, **note)
