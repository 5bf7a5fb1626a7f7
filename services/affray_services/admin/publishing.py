"""The one path by which a request becomes a content version."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends, Header, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from affray_combat.content import inheritance, interning
from affray_combat.content.origins import at_origins
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError, describe
from affray_combat.content.problems import Problem, rationing_suggestions
from affray_services.admin import text_warnings
from affray_services.admin.backend import Backend, WithBackend
from affray_services.admin.claims import Claim
from affray_services.admin.errors import MAX_PROBLEMS, ApiError
from affray_services.admin.forms import with_inheritance
from affray_services.admin.levels import check_levels
from affray_services.admin.sections import SECTIONS
from affray_services.admin.settings import MAX_PACK_BYTES
from affray_services.merging.renumbering import renumbered
from affray_services.pack_diff import Change, changed_entries, diff, outline
from affray_services.plugins import parse_watched
from affray_services.store import Note, content, writes
from affray_services.store.typed import publish_pack
from affray_services.version_notes import MAX_ENTRIES_NOTED

MAX_COMMENT_LENGTH = 500

IfMatch = Annotated[str | None, Header(description="Write only if this is still the ETag.")]
Data = dict[str, Any]
"""A pack's source as plain data, in which an entry may be a model."""

_log = logging.getLogger(__name__)


class Options(BaseModel):
    # A misspelt `dry_run` must not publish.
    model_config = ConfigDict(extra="forbid")

    dry_run: bool = Field(False, description="Publish nothing, and answer with the outcome.")
    comment: str = Field("", max_length=MAX_COMMENT_LENGTH, description="Why, for the history.")
    author: Claim | None = Field(None, description="Who, if not the token's name.")


class Outcome(BaseModel):
    """`version` is null after a dry run. `base_version` is the one that was live."""

    version: int | None
    base_version: int
    changes: list[Change]
    warnings: list[str] = Field(
        [],
        exclude_if=lambda found: not found,
        description="Descriptions that this withholds from players, or may make untrue.",
    )


@dataclass
class Publisher:
    """One request's write."""

    backend: WithBackend
    request: Request
    response: Response
    options: Annotated[Options, Query()]
    if_match: IfMatch = None
    base_version: int = field(default=0, init=False)
    """The version that `edit` has given to its `change`."""

    async def edit(
        self, change: Callable[[Data], Data], *, may_skip: bool = False
    ) -> tuple[Outcome, Pack]:
        """Publish what `change` makes of the live pack. It must not alter its argument.

        With `may_skip`, there is no new version if it would be the same as the live one.
        """

        async def attempt() -> tuple[Outcome, Pack]:
            version, live = await self.backend.live()
            if earlier := await self._earlier():
                return earlier
            self._check_version(version)
            self.base_version, old = version, await asyncio.to_thread(outline, live)
            new = await asyncio.to_thread(change, old)
            return await self._publish(version, live, old, new, None, may_skip)

        return await self.backend.rewrite("the content", attempt)

    async def replace(self, new: Data, rollback_of: int | None = None) -> tuple[Outcome, Pack]:
        """Publish a whole pack, even in place of one that is lost or unreadable."""

        async def attempt() -> tuple[Outcome, Pack]:
            version = await self.backend.store.content.version()
            if earlier := await self._earlier():
                return earlier
            self._check_version(version)
            live, old = await read_version(self.backend, version)
            sent = new if rollback_of else await asyncio.to_thread(with_inheritance, new, live)
            return await self._publish(version, live, old, sent, rollback_of)

        return await self.backend.rewrite("the content", attempt)

    async def _earlier(self) -> tuple[Outcome, Pack] | None:
        """What an attempt that was never answered has published. Ask after reading the version."""
        if (replaced := await self.backend.store.idempotency.marked(content.TAG)) is None:
            return None
        base = int(replaced)
        version = self.request.state.published = base + 1
        if (stored := await self.backend.store.content.get(version)) is None:
            raise ApiError(409, f"this was published as version {version}, which is no longer kept")
        pack = await asyncio.to_thread(interning.read, stored.pack)
        _, old = await read_version(self.backend, base)
        changes = await asyncio.to_thread(lambda: diff(old, outline(pack)))
        tag(self.response, version)
        return Outcome(version=version, base_version=base, changes=changes), pack

    async def _publish(
        self,
        base: int,
        live: Pack | None,
        old: Data,
        new: Data,
        rollback_of: int | None,
        may_skip: bool = False,
    ) -> tuple[Outcome, Pack]:
        limit = max(MAX_PACK_BYTES, self.backend.settings.max_body_bytes)
        if rollback_of is None:
            new = await asyncio.to_thread(renumbered, old, new)
        pack, changes = await asyncio.to_thread(_check, live, old, new, limit)
        await check_levels(self.backend, pack, old.get("levels", {}), may_lack=self.options.dry_run)
        outcome = Outcome(version=None, base_version=base, changes=changes)
        if live and rollback_of is None:
            outcome.warnings = await asyncio.to_thread(_warnings, live, pack)
        if may_skip and not changes and not self.options.dry_run:
            outcome.version = base
        elif not self.options.dry_run:
            token, entries = self.request.state.caller.name, changed_entries(changes)
            author, noted = self.options.author or token, entries[:MAX_ENTRIES_NOTED]
            note = Note(author, token, self.options.comment, rollback_of, noted, len(entries))
            outcome.version = await publish_pack(
                self.backend.store, pack, base, note=note, write=writes.current()
            )
            self.request.state.published = outcome.version
            self.backend.metrics.counters["content_writes"] += 1
            self.request.state.subject = inheritance.some_of(entries)
            what = ", ".join(noted) or "nothing"
            _log.info("published content version %d, which changes %s", outcome.version, what)
            for warning in outcome.warnings:
                _log.warning("content version %d: %s", outcome.version, warning)
        tag(self.response, outcome.version or base)
        return outcome, pack

    def _check_version(self, version: int) -> None:
        if self.if_match is None:
            return
        # A compressing proxy weakens an ETag, and a shell eats its quotes.
        tags = {each.strip().removeprefix("W/").strip('"') for each in self.if_match.split(",")}
        if not tags & {"*", str(version)}:
            raise ApiError(412, f"the content is now at version {version}; read it again")


WithPublisher = Annotated[Publisher, Depends()]


def tag(response: Response, version: int) -> None:
    response.headers["ETag"] = f'"{version}"'


async def json_response(response: Response, encode: Callable[[], bytes]) -> Response:
    """For a body as large as a pack, which FastAPI would check and encode on the loop."""
    body = await asyncio.to_thread(encode)
    return Response(body, headers=response.headers, media_type="application/json")


async def read_version(backend: Backend, version: int) -> tuple[Pack | None, Data]:
    """A version and its `outline`, unless it is lost or unreadable."""
    with suppress(ValueError):
        if stored := await backend.store.content.get(version):
            pack = await asyncio.to_thread(interning.read, stored.pack)
            return pack, await asyncio.to_thread(outline, pack)
    return None, {}


def _check(live: Pack | None, old: Data, new: Data, limit_bytes: int) -> tuple[Pack, list[Change]]:
    try:
        pack = parse_watched(new, live)
    except PackError as error:
        if uses := _uses_of_removed(live, old, new, error.problems):
            detail = " | ".join(map(describe, uses[:MAX_PROBLEMS]))
            raise ApiError(409, f"in use: {detail}", uses) from None
        raise
    if len(text := pack.to_json()) > limit_bytes:
        size = f"the pack would be {len(text)} bytes of JSON, and the most is {limit_bytes}"
        raise ApiError(413, f"{size}; AFFRAY_MAX_BODY_BYTES raises that")
    pack = interning.read(text)  # So that its unchanged entries are the very ones of `old`.
    return pack, diff(old, outline(pack))


def _warnings(live: Pack, pack: Pack) -> list[str]:
    with rationing_suggestions():
        found = list(text_warnings.caused(live, pack))
    lines = [describe(each) for each in at_origins(outline(pack), found)] if found else []
    if (more := len(lines) - MAX_PROBLEMS) > 0:
        lines[MAX_PROBLEMS:] = [f"and {more:,} more"]
    return lines


def _uses_of_removed(
    live: Pack | None, old: Data, new: Data, problems: list[Problem]
) -> list[Problem]:
    """The problems as uses of the entries that `new` lacks, if there would be none with those."""
    restored, removed = dict(new), []
    for section, entries in old.items():
        kept = new.get(section, {})
        if section != "defaults" and isinstance(entries, dict) and isinstance(kept, dict):
            restored[section] = entries | kept
            kind = SECTIONS.get(section, section.removesuffix("s"))
            removed += [(kind, id) for id in entries if id not in kept]
    if not removed:
        return []
    try:
        parse_watched(restored, live)
    except PackError:
        return []

    def as_use(problem: Problem) -> Problem:
        # What follows the semicolon is a suggestion, which names an entry that is still there.
        said = problem.message.partition(";")[0]
        named = [(kind, id) for kind, id in removed if repr(id) in said]
        named = [(kind, id) for kind, id in named if kind in said] or named or removed
        if len(named) > 1:
            return problem
        return Problem(problem.path, f"uses {named[0][0]} {named[0][1]!r}")

    return [as_use(problem) for problem in problems]
