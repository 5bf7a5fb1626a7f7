"""A draft's edits, merged into the live pack: to look at the result, or to publish it."""

import asyncio
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from affray_combat.content.base import Model
from affray_combat.content.pack import SECTIONS, Pack
from affray_combat.content.parse import PackError, parse_model
from affray_combat.content.problems import Path, Problem
from affray_services.admin import drafts
from affray_services.admin.backend import Backend, WithBackend
from affray_services.admin.bodies import JsonObject, takes
from affray_services.admin.errors import MAX_PROBLEMS, ApiError, ErrorBody, FieldProblem, invalid
from affray_services.admin.publishing import (
    Data,
    Outcome,
    WithPublisher,
    json_response,
    read_version,
    tag,
)
from affray_services.merging import effort, held
from affray_services.merging.items import Kind
from affray_services.merging.values import ABSENT, same
from affray_services.pack_diff import outline, plain
from affray_services.pack_merge import Side, entry_at

MAX_DRAFT_VERSIONS = 16
MAX_MERGED_EDITS = 20_000
MAX_MERGE_COMPARISONS = 30_000_000

_SINGLES = sorted(Pack.model_fields.keys() - {*SECTIONS, "inheritance"})
_ENTRIES = sorted(SECTIONS.keys() - {"levels"})

router = APIRouter(prefix="/content", tags=["content"])


class DraftEdit(Model):
    """One entry, in source form. A side on which it doesn't exist is left out."""

    path: list[str]
    """A section and an id, or one name such as `defaults`."""
    before: Any = None
    """The live entry that the edit was made to."""
    after: Any = None
    """What it should be."""
    version: Annotated[int, Field(ge=1)] | None = None
    """The version that `before` is from."""
    held: Any = None
    """The entry's open conflicts. Send it back as it came."""


class Draft(Model):
    edits: list[DraftEdit]
    choices: dict[str, Side] = Field(default_factory=dict)
    """Which side to take, by the id of a conflict."""
    undo: list[str] = Field(default_factory=list)
    """The ids of changes to take out of the edits."""


class DraftChange(BaseModel):
    """One field or list item. The sides of a move are positions."""

    id: str
    path: list[str | int]
    kind: Kind
    before: Any = None
    after: Any = None


class DraftConflict(BaseModel):
    """`path` leads into the edit's `after`. A side that has no value there is left out."""

    id: str
    path: list[str | int]
    kind: Literal["value", "order"]
    base: Any = None
    mine: Any = None
    theirs: Any = None


class MergedDraft(BaseModel):
    """The edits as edits to `version`, which is live. They have my value at each conflict."""

    version: int
    edits: list[DraftEdit]
    changes: list[DraftChange]
    conflicts: list[DraftConflict]


class DraftRefusal(ErrorBody, MergedDraft):
    """Only `detail` and `problems` are there if the cause is not a conflict."""


@router.post("/merge", response_model=MergedDraft, openapi_extra=takes(Draft))
async def merge_edits(body: JsonObject, backend: WithBackend, response: Response) -> Response:
    """Carry edits over to the live version, and list their changes and conflicts.

    It changes nothing, and the edits needn't be valid.
    """
    if isinstance(edits := body.get("edits"), list) and len(edits) > MAX_MERGED_EDITS:
        raise _too_large(f"change more than {MAX_MERGED_EDITS:,} entries")

    def encode() -> bytes:
        source = outline(live)
        try:
            with effort.at_most(MAX_MERGE_COMPARISONS):
                return msgspec.json.encode(draft.answer(draft.onto(source), version, source))
        except effort.TooMuchWork:
            raise _too_large("have too many long lists or large templates to merge") from None

    async with backend.merging:
        version, live = await backend.live()
        draft = await _read_draft(body, backend, version, live)
        tag(response, version)
        return await json_response(response, encode)


def _too_large(what: str) -> ApiError:
    return invalid(Problem(("edits",), f"{what}; send fewer at a time"))


@router.post(
    "/edits",
    response_model=Outcome,
    responses={409: {"model": DraftRefusal, "description": "There are conflicts"}},
    openapi_extra=takes(Draft),
)
async def publish_edits(body: JsonObject, publisher: WithPublisher) -> Outcome | Response:
    """Merge edits into the live pack, as one version. If it has them all, there is no new one."""
    draft = await _read_draft(body, publisher.backend, *await publisher.backend.live())

    def change(live: Data) -> Data:
        if (merged := draft.onto(live)).conflicts:
            answer = draft.answer(merged, publisher.base_version, live)
            raise _Refused(msgspec.json.encode(_refusal(merged) | answer))
        return merged.data

    try:
        outcome, _ = await publisher.edit(change, may_skip=True)
    except _Refused as refused:
        return Response(refused.args[0], 409, media_type="application/json")
    return outcome


class _Refused(Exception):
    pass


def _refusal(merged: drafts.Rebased) -> dict[str, Any]:
    fields = [conflict.field for conflict in merged.conflicts[:MAX_PROBLEMS]]
    problems = [FieldProblem(field=each, message="was also changed live") for each in fields]
    detail = f"nothing was published, as others have changed these too: {', '.join(fields)}"
    return {"detail": detail, "problems": [each.model_dump() for each in problems]}


@dataclass
class _ReadDraft:
    sent: Draft
    edits: dict[Path, DraftEdit]
    sources: dict[int, Data]
    """The versions that the edits were made to, where that matters and they are still kept."""

    def onto(self, live: Data) -> drafts.Rebased:
        """Edits to older versions catch up with those to newer ones, and then all with `live`."""
        waiting = {
            path: _as_edit(edit, plain(entry_at(live, path))) for path, edit in self.edits.items()
        }
        edits, then = drafts.Edits(), live
        for version, source in sorted(self.sources.items()):
            edits = drafts.rebase(edits, then, source, self.sent.choices).edits if edits else {}
            due = [path for path, edit in self.edits.items() if edit.version == version]
            edits, then = edits | {path: waiting.pop(path) for path in due}, source
        merged = drafts.rebase(edits | waiting, then, live, self.sent.choices)
        return drafts.without(merged, live, set(self.sent.undo)) if self.sent.undo else merged

    def answer(self, merged: drafts.Rebased, version: int, live: Data) -> dict[str, Any]:
        edits = [
            _present(
                path=path,
                before=plain(entry_at(live, path)),
                after=self._as_typed(path, edit.after),
                version=version,
                held=held.encode(edit.base) if held.holds(edit.base) else ABSENT,
            )
            for path, edit in merged.edits.items()
        ]
        changes = [_present(id=each.id, **vars(each)) for each in drafts.changes_of(merged, live)]
        conflicts = [_present(**vars(each)) for each in merged.conflicts]
        return {"version": version, "edits": edits, "changes": changes, "conflicts": conflicts}

    def _as_typed(self, path: Path, after: Any) -> Any:
        """A form that is being filled in should not change for no reason."""
        typed = _side(self.edits[path], "after") if path in self.edits else after
        return typed if same(typed, after) or same(drafts.canonical(path, typed), after) else after


async def _read_draft(body: Data, backend: Backend, version: int, live: Pack) -> _ReadDraft:
    draft = await asyncio.to_thread(_parse, body)
    versions = {edit.version for edit in draft.edits.values() if edit.version}
    if len(versions) > MAX_DRAFT_VERSIONS:
        raise invalid(Problem(("edits",), f"are from more than {MAX_DRAFT_VERSIONS} versions"))
    # An edit has all else that a merge needs, but not the lists that its entry inherited.
    for number in versions if live.inheritance else ():
        if number == version:
            draft.sources[number] = await asyncio.to_thread(outline, live)
        elif source := (await read_version(backend, number))[1]:
            draft.sources[number] = source
    return draft


def _parse(body: Data) -> _ReadDraft:
    listed = body.get("edits")
    if not isinstance(listed, list):
        return _ReadDraft(parse_model(Draft, body), {}, {})
    draft = _ReadDraft(parse_model(Draft, body | {"edits": []}), {}, {})
    # One at a time, because other threads wait for as long as one call takes.
    for index, data in enumerate(listed):
        try:
            edit = parse_model(DraftEdit, data)
        except PackError as error:
            found = (Problem(("edits", index, *each.path), each.message) for each in error.problems)
            raise invalid(*found) from None
        if fault := _fault(edit.path) or (tuple(edit.path) in draft.edits and "is edited twice"):
            raise invalid(Problem(("edits", index, "path"), fault))
        draft.edits[tuple(edit.path)] = edit
    return draft


def _fault(path: list[str]) -> str | None:
    if (len(path) == 1 and path[0] in _SINGLES) or (len(path) == 2 and path[0] in _ENTRIES):
        return None
    return f"must be a section and an id, or else one of: {', '.join(_SINGLES)}"


def _as_edit(edit: DraftEdit, live: Any) -> drafts.Edit:
    path, before = tuple(edit.path), _side(edit, "before")
    if edit.held is not None:
        before = held.decode(edit.held)
    elif not same(before, live):
        before = drafts.canonical(path, before)
    return drafts.Edit(before, drafts.canonical(path, _side(edit, "after")))


def _side(edit: DraftEdit, name: str) -> Any:
    """No entry is null, so that is as good as leaving it out."""
    return ABSENT if (value := getattr(edit, name)) is None else value


def _present(**members: Any) -> dict[str, Any]:
    return {name: value for name, value in members.items() if value is not ABSENT}
