"""Tuning: the whole pack, and the entries of its sections. Each write is a new version."""

import asyncio
import logging
from collections.abc import Callable
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Header, Response
from pydantic import create_model

from affray_combat.content.base import Id
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError, describe, parse_pack
from affray_combat.content.problems import Problem, suggest
from affray_services.admin.backend import Backend, WithBackend
from affray_services.admin.bodies import JsonObject, merge_patch, takes
from affray_services.admin.errors import ApiError, invalid
from affray_services.store.typed import publish_pack

# The sections of `Pack` that have routes of their own, and what one of their entries is called.
SECTIONS = {
    "skills": "skill",
    "archetypes": "archetype",
    "effects": "effect",
    "projectiles": "projectile",
    "areas": "area",
    "tiles": "tile",
    "weathers": "weather",
    "gauges": "gauge",
}

IfMatch = Annotated[str | None, Header(description="Write only if this is still the ETag.")]
Entries = dict[str, Any]

_log = logging.getLogger(__name__)
router = APIRouter()


@router.get("/content", tags=["content"])
async def get_content(backend: WithBackend, response: Response) -> Pack:
    """The live pack. Its version is the ETag."""
    version, pack = await backend.live()
    _tag(response, version)
    return pack


@router.put("/content", tags=["content"], openapi_extra=takes(Pack))
async def put_content(
    backend: WithBackend, body: JsonObject, response: Response, if_match: IfMatch = None
) -> Pack:
    """Replace the whole pack."""
    pack = await asyncio.to_thread(parse_pack, body)

    async def attempt() -> int:
        # The old pack is not read, so this also replaces one that is lost or unreadable.
        version = await backend.store.content.version()
        _check_version(if_match, version)
        return await publish_pack(backend.store, pack, version)

    _published(backend, response, await backend.rewrite("the content", attempt), "the whole pack")
    return pack


def _section_router(section: str, kind: str) -> APIRouter:
    definition = get_args(Pack.model_fields[section].annotation)[1]
    title = kind.title().replace("_", "")
    entry = create_model(f"{title}Entry", __base__=definition, id=(Id, ...))
    draft = create_model(f"{title}Draft", __base__=definition, id=(Id | None, None))
    fields: dict[str, Any] = {section: (list[entry], ...)}
    listing = create_model(f"{title}List", **fields)
    routes = APIRouter(prefix=f"/{section}", tags=[section])

    def show(pack: Pack, id: str) -> dict[str, Any]:
        return {"id": id, **dict(find(getattr(pack, section), id))}

    def find(entries: Entries, id: str) -> Any:
        if id not in entries:
            raise ApiError(404, f"no {kind} {id!r}{suggest(id, entries)}")
        return entries[id]

    async def edit(
        backend: Backend,
        response: Response,
        if_match: str | None,
        id: str,
        change: Callable[[Entries], Any],
    ) -> Pack:
        """Publish the pack with entry `id` as `change` returns it, or without it for None."""

        async def attempt() -> tuple[int, Pack]:
            version, pack = await backend.live()
            _check_version(if_match, version)
            data = pack.model_dump(mode="json")
            is_new = id not in data[section]
            data[section][id] = change(data[section])
            if data[section][id] is None:
                del data[section][id]
            pack = await asyncio.to_thread(parse_pack, data)
            version = await publish_pack(backend.store, pack, version)
            if is_new:
                response.status_code = 201
            return version, pack

        version, pack = await backend.rewrite("the content", attempt)
        _published(backend, response, version, f"{kind} {id!r}")
        return pack

    @routes.get("", name=f"list_{section}", response_model=listing)
    async def list_entries(backend: WithBackend, response: Response) -> Any:
        """Every entry of the live version."""
        version, pack = await backend.live()
        _tag(response, version)
        return {section: [show(pack, id) for id in getattr(pack, section)]}

    @routes.get("/{id}", name=f"get_{kind}", response_model=entry)
    async def get_entry(id: str, backend: WithBackend, response: Response) -> Any:
        """One entry, with its defaults filled in."""
        version, pack = await backend.live()
        _tag(response, version)
        return show(pack, id)

    @routes.put(
        "/{id}",
        name=f"put_{kind}",
        response_model=entry,
        responses={201: {"model": entry}},
        openapi_extra=takes(draft),
    )
    async def put_entry(
        id: str,
        body: JsonObject,
        backend: WithBackend,
        response: Response,
        if_match: IfMatch = None,
    ) -> Any:
        """Create or replace an entry. What GET returns can be sent back."""
        _take_id(body, id)
        return show(await edit(backend, response, if_match, id, lambda _: body), id)

    @routes.patch(
        "/{id}",
        name=f"patch_{kind}",
        response_model=entry,
        openapi_extra=takes(draft, as_patch=True),
    )
    async def patch_entry(
        id: str,
        body: JsonObject,
        backend: WithBackend,
        response: Response,
        if_match: IfMatch = None,
    ) -> Any:
        """A JSON merge patch: null restores a default, and a list is replaced whole."""
        _take_id(body, id)

        def change(entries: Entries) -> Any:
            return merge_patch(find(entries, id), body)

        return show(await edit(backend, response, if_match, id, change), id)

    @routes.delete("/{id}", name=f"delete_{kind}", status_code=204)
    async def delete_entry(
        id: str, backend: WithBackend, response: Response, if_match: IfMatch = None
    ) -> None:
        """Remove an entry that nothing else in the pack uses."""

        def change(entries: Entries) -> None:
            find(entries, id)

        try:
            await edit(backend, response, if_match, id, change)
        except PackError as error:
            uses = [Problem(problem.path, f"uses {kind} {id!r}") for problem in error.problems]
            raise ApiError(409, f"in use: {' | '.join(map(describe, uses))}", uses) from None

    return routes


def _take_id(body: dict[str, Any], id: str) -> None:
    if body.pop("id", None) not in (None, id):
        raise invalid(Problem(("id",), f"must be {id!r}, as in the path, or be left out"))


def _check_version(if_match: str | None, version: int) -> None:
    if if_match is None:
        return
    # A compressing proxy weakens an ETag, and a shell eats its quotes. Both still name a version.
    tags = {tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")}
    if not tags & {"*", str(version)}:
        raise ApiError(412, f"the content is now at version {version}; read it again")


def _tag(response: Response, version: int) -> None:
    response.headers["ETag"] = f'"{version}"'


def _published(backend: Backend, response: Response, version: int, what: str) -> None:
    _tag(response, version)
    backend.metrics.counters["content_writes"] += 1
    _log.info("published content version %d, which changes %s", version, what)


for _section, _kind in SECTIONS.items():
    router.include_router(_section_router(_section, _kind))
