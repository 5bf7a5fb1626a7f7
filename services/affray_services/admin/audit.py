"""Who the caller is, and the log of what callers did."""

import json
import logging
import time
from collections.abc import Callable, Iterable
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from msgspec import structs
from pydantic import BaseModel

from affray_services.admin import audit_words
from affray_services.admin.backend import Backend, WithBackend
from affray_services.admin.roles import Caller, WithCaller, writes_content
from affray_services.logs import hider
from affray_services.store import AuditEntry, StoreError, writes

MAX_TEXT_KEPT = 1000
MAX_ENTRIES_SHOWN = 1000
# Hiding comes before the cut, or the cut could leave the start of a secret.
_MAX_TEXT_SEARCHED = 8 * MAX_TEXT_KEPT
_PRIVATE = "private_data"

_log = logging.getLogger(__name__)
router = APIRouter(tags=["access"])


class Audited(BaseModel):
    """`token` is the caller's name. No `status` while it is under way, or if the server died.

    `summary` says who did what to whom, for people. Its wording may change.
    """

    id: int
    time_ms: int
    token: str
    role: str
    method: str
    path: str
    body: str
    status: int | None
    version: int | None
    summary: str
    comment: str


class AuditLog(BaseModel):
    entries: list[Audited]
    next_before: int | None


@router.get("/whoami")
async def whoami(caller: WithCaller) -> Caller:
    """The name and role of the token that asks."""
    return caller


@router.get("/audit")
async def get_audit_log(
    backend: WithBackend,
    limit: Annotated[int, Query(ge=1, le=MAX_ENTRIES_SHOWN)] = 100,
    before: Annotated[int | None, Query(ge=1, le=2**53)] = None,
) -> AuditLog:
    """Writes, downloads and what was refused for its role, newest first."""
    found = await backend.store.audit.read(limit + 1, before)
    hide = hider(backend.settings.secrets)
    entries = [_shown(number, entry, hide) for number, entry in found[:limit]]
    return AuditLog(entries=entries, next_before=entries[-1].id if found[limit:] else None)


def _shown(number: int, entry: AuditEntry, hide: Callable[[str], str]) -> Audited:
    """An earlier release stored private data, and a comment only in the path."""
    entry.body = _without_private_data(entry.body)
    entry.comment = entry.comment or hide(_comment(entry.method, entry.path))
    # JSON can spell half a surrogate pair, which no answer can hold.
    summary = audit_words.summary(entry, hide).encode(errors="replace").decode()
    return Audited(id=number, summary=summary, **structs.asdict(entry))


def _comment(method: str, path: str) -> str:
    is_content = writes_content(method, path.partition("?")[0])
    return audit_words.parameter(path, "comment") if is_content else ""


def _without_private_data(body: str) -> str:
    """The key stays, to show that it was written. A body that is not whole JSON ends at it."""
    found = []

    def masked(members: dict[str, Any]) -> dict[str, Any]:
        if _PRIVATE in members:
            found.append(members)
            members[_PRIVATE] = "[hidden]"
        return members

    try:
        data = json.loads(body, object_hook=masked)
    except (ValueError, RecursionError):
        start, key, _ = body.partition(_PRIVATE)
        return f'{start}{key}": [hidden]' if key else body
    return json.dumps(data) if found else body


class Auditor:
    """Writes an entry before the request runs, so that nothing is done without one."""

    def __init__(self, backend: Backend, secrets: Iterable[str]) -> None:
        self._audit = backend.store.audit
        self._counters = backend.metrics.counters
        self._hide = hider(secrets)

    async def begin(
        self, request: Request, caller: Caller, body: bytes, *, even_if_full: bool = False
    ) -> tuple[str, AuditEntry]:
        """Raises `StoreError`. Give the result to `finish`."""
        path, query = request.scope["path"], request.scope["query_string"].decode("latin-1")
        path += query and f"?{query}"
        text = body[:_MAX_TEXT_SEARCHED].decode(json.detect_encoding(body), errors="replace")
        now_ms, name = int(time.time() * 1000), ""
        if write := writes.current():  # All the attempts at it share one entry.
            now_ms, name = write.first_ms, f"{write.id}:{write.first_ms}"
        entry = AuditEntry(now_ms, caller.name, caller.role, request.method, self._kept(path))
        entry.body = self._kept(_without_private_data(text))
        entry.comment = self._kept(_comment(request.method, path))
        try:
            return await self._audit.append(entry, even_if_full, name), entry
        except StoreError as error:
            _log.warning(
                "audit: %s: %s %s: not run: %s", entry.token, entry.method, entry.path, error
            )
            raise

    async def finish(
        self, begun: tuple[str, AuditEntry], status: int, state: dict[str, Any]
    ) -> None:
        """A route leaves the version that it `published`, and its `subject`, in the `state`."""
        name, entry = begun
        entry.status, entry.version = status, state.get("published")
        entry.subject = self._kept(state.get("subject", ""))
        _log.info("audit: %s: %s %s: %d", entry.token, entry.method, entry.path, status)
        try:
            await self._audit.amend(name, entry)
        except StoreError:
            # What was done is done, so the caller still gets its answer.
            self._counters["audit_outcomes_lost"] += 1

    def _kept(self, text: str) -> str:
        return self._hide(text[:_MAX_TEXT_SEARCHED])[:MAX_TEXT_KEPT]
