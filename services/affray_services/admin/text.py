"""Names and descriptions as players read them: of the live pack, and of a draft's entry."""

import asyncio
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from affray_combat.content.base import Entry, Id, Model
from affray_combat.content.inheritance import INHERITING
from affray_combat.content.pack import Pack, TooltipSection
from affray_combat.content.parse import parse_model
from affray_combat.content.text import spelling, tooltips
from affray_combat.content.text_preview import drafted, example
from affray_services.admin import text_warnings
from affray_services.admin.backend import WithBackend
from affray_services.admin.bodies import JsonObject, takes
from affray_services.admin.publishing import json_response, tag

router = APIRouter(prefix="/content", tags=["content"])


class EntryText(BaseModel):
    """A stage's `section` is `stages`, and its `id` is its zone's, a dot and its own."""

    section: str
    id: str
    name: str
    description: str


class Texts(BaseModel):
    texts: list[EntryText]


class TextEdit(Model):
    path: Annotated[list[Id], Field(min_length=2, max_length=2)]
    """A section and an id."""
    after: Any = None
    """The entry in source form. It is left out for one that is removed."""


class TextRequest(Model):
    section: TooltipSection
    id: Id
    edits: list[TextEdit] = Field(default_factory=list)
    """Entries that stand in for the live ones."""


class Preview(BaseModel):
    """`id` is the entry asked for or, for a template, one that extends it.

    `description` is null if there is no such entry, if it isn't valid, or if it is withheld.
    """

    id: str | None = None
    description: str | None = None
    warnings: list[str] = []


@router.get("/text", response_model=Texts)
async def get_text(backend: WithBackend, response: Response) -> Response:
    """Every display name, and every description that players read, filled in at rank 1."""
    version, pack = await backend.live()
    tag(response, version)

    def encode() -> bytes:
        found = list(tooltips.texts(pack))
        for name, zone in pack.zones.items():
            for stage in zone.encounter.stages if zone.encounter else ():
                if any(text := tooltips.text_of(pack, "zones", stage.id, stage)):
                    found.append(("stages", f"{name}.{stage.id}", text))
        listed = [{"section": section, "id": id, **text._asdict()} for section, id, text in found]
        return msgspec.json.encode({"texts": listed})

    return await json_response(response, encode)


@router.post("/text", openapi_extra=takes(TextRequest))
async def preview_text(body: JsonObject, backend: WithBackend) -> Preview:
    """Fill in one description, with a draft's edits. It changes nothing."""
    _, live = await backend.live()
    return await asyncio.to_thread(_preview, body, live)


def _preview(body: dict[str, Any], live: Pack) -> Preview:
    asked = parse_model(TextRequest, body)
    edits: dict[str, dict[str, Any]] = {asked.section: {}}
    for edit in asked.edits:
        section, id = edit.path
        if section in INHERITING:
            edits.setdefault(section, {})[id] = edit.after
    pack = drafted(live, edits)
    if (found := example(pack, asked.section, asked.id)) is None:
        return Preview()
    entry: Entry = getattr(pack, asked.section)[found]
    was = getattr(live, asked.section).get(found)
    if spelling.mistakes(type(entry), entry.description):
        return Preview()
    if withheld := tooltips.why_withheld(pack, found, entry):
        return Preview(id=found, warnings=[withheld])
    warnings = text_warnings.moved(live, pack, found, was, entry)
    return Preview(id=found, description=tooltips.fill(pack, found, entry), warnings=warnings)
