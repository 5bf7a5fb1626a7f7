"""Tuning: the whole pack, and the entries of its sections. Each write is a new version."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, get_args

import msgspec
from fastapi import APIRouter, Response
from pydantic import create_model

from affray_combat.content.base import Id
from affray_combat.content.inheritance import entry_source, section_source
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Problem, suggest
from affray_combat.content.schema import file_schema
from affray_services.admin.backend import WithBackend
from affray_services.admin.bodies import JsonObject, takes
from affray_services.admin.errors import ApiError, invalid
from affray_services.admin.forms import Form, pack_json, patched_entry, patched_pack, replaced_entry
from affray_services.admin.publishing import (
    Data,
    Outcome,
    Publisher,
    WithPublisher,
    json_response,
    tag,
)
from affray_services.admin.sections import SECTIONS
from affray_services.pack_diff import plain

Entries = dict[str, Any]

router = APIRouter()
_schema = cache(file_schema)


@router.get("/content", tags=["content"], response_model=Pack)
async def get_content(
    backend: WithBackend, response: Response, form: Form = "resolved"
) -> Response:
    """The live pack. Its version is the ETag."""
    version, pack = await backend.live()
    tag(response, version)
    return await json_response(response, partial(pack_json, pack, form))


@router.get("/content/schema", tags=["content"])
def get_content_schema(form: Form = "resolved") -> dict[str, Any]:
    """The JSON Schema of a pack, or of any of its sections. `affray schema` prints the source's."""
    return _schema(partial=form == "source")


@router.put("/content", tags=["content"], response_model=Pack | Outcome, openapi_extra=takes(Pack))
async def put_content(body: JsonObject, publisher: WithPublisher) -> Response | Outcome:
    """Replace the whole pack."""
    outcome, pack = await publisher.replace(body)
    return await json_response(publisher.response, pack.to_json) if outcome.version else outcome


@router.patch("/content", tags=["content"], openapi_extra=takes(Pack, as_patch=True))
async def patch_content(body: JsonObject, publisher: WithPublisher) -> Outcome:
    """Several edits as one version: a JSON merge patch of the whole pack."""
    outcome, _ = await publisher.edit(lambda live: patched_pack(live, body))
    return outcome


def _section_router(section: str, kind: str) -> APIRouter:
    definition = get_args(Pack.model_fields[section].annotation)[1]
    title = kind.title().replace("_", "")
    entry = create_model(f"{title}Entry", __base__=definition, id=(Id, ...))
    draft = create_model(f"{title}Draft", __base__=definition, id=(Id | None, None))
    fields: dict[str, Any] = {section: (list[entry], ...)}
    listing = create_model(f"{title}List", **fields)
    routes = APIRouter(prefix=f"/{section}", tags=[section])

    def show(pack: Pack, id: str, response: Response, form: str = "resolved") -> Any:
        """A template has only the one form."""
        if form == "resolved" and id in (entries := getattr(pack, section)):
            return {"id": id, **entries[id].model_dump()}
        if (written := entry_source(pack, section, id)) is None:
            written = find(section_source(pack, section), id)
        body = msgspec.json.encode({"id": id} | plain(written))
        return Response(body, response.status_code or 200, response.headers, "application/json")

    def find(entries: Entries, id: str) -> Any:
        if id not in entries:
            raise ApiError(404, f"no {kind} {id!r}{suggest(id, entries)}")
        return entries[id]

    async def write(publisher: Publisher, id: str, make: Callable[[Entries], Any]) -> Any:
        """Publish the pack with entry `id` as `make` returns it."""

        def change(live: Data) -> Data:
            return live | {section: live[section] | {id: make(live[section])}}

        outcome, pack = await publisher.edit(change)
        if outcome.version is None:
            return outcome
        if any(each.field == f"{section}.{id}" for each in outcome.changes):
            publisher.response.status_code = 201
        return show(pack, id, publisher.response)

    @routes.get("", name=f"list_{section}", response_model=listing)
    async def list_entries(
        backend: WithBackend, response: Response, form: Form = "resolved"
    ) -> Any:
        """Every entry of the live version."""
        version, pack = await backend.live()
        tag(response, version)

        def encode() -> bytes:
            entries = section_source(pack, section) if form == "source" else getattr(pack, section)
            listed = [plain(each) | {"id": id} for id, each in entries.items()]
            return msgspec.json.encode({section: listed})

        return await json_response(response, encode)

    @routes.get("/{id}", name=f"get_{kind}", response_model=entry)
    async def get_entry(
        id: str, backend: WithBackend, response: Response, form: Form = "resolved"
    ) -> Any:
        """One entry, with its defaults and what it inherits filled in, or a template."""
        version, pack = await backend.live()
        tag(response, version)
        return show(pack, id, response, form)

    @routes.put(
        "/{id}",
        name=f"put_{kind}",
        response_model=entry | Outcome,
        responses={201: {"model": entry}},
        openapi_extra=takes(draft),
    )
    async def put_entry(id: str, body: JsonObject, publisher: WithPublisher) -> Any:
        """Create or replace an entry. What GET returns can be sent back, and goes on inheriting."""
        _take_id(body, id)
        return await write(publisher, id, lambda live: replaced_entry(section, live, id, body))

    @routes.patch(
        "/{id}",
        name=f"patch_{kind}",
        response_model=entry | Outcome,
        openapi_extra=takes(draft, as_patch=True),
    )
    async def patch_entry(id: str, body: JsonObject, publisher: WithPublisher) -> Any:
        """A JSON merge patch: null restores a default or what is inherited, and lists replace."""
        _take_id(body, id)
        return await write(
            publisher, id, lambda live: patched_entry(section, id, find(live, id), body)
        )

    @routes.delete(
        "/{id}",
        name=f"delete_{kind}",
        status_code=204,
        response_model=None,
        responses={200: {"model": Outcome, "description": "After a dry run"}},
    )
    async def delete_entry(id: str, publisher: WithPublisher) -> Response | None:
        """Remove an entry that nothing else in the pack uses."""

        def change(live: Data) -> Data:
            find(live[section], id)
            return live | {section: {key: each for key, each in live[section].items() if key != id}}

        outcome, _ = await publisher.edit(change)
        if outcome.version:
            return None
        headers = publisher.response.headers
        return Response(outcome.model_dump_json(), 200, headers, "application/json")

    return routes


def _take_id(body: dict[str, Any], id: str) -> None:
    given = body.pop("id", None)
    if (str(given) if type(given) is int else given) not in (None, id):
        raise invalid(Problem(("id",), f"must be {id!r}, as in the path, or be left out"))


for _section, _kind in SECTIONS.items():
    router.include_router(_section_router(_section, _kind))
