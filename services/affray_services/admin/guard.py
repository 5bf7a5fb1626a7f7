"""What a request passes before any route sees it: the token, limits, role, key and audit."""

import asyncio
import hashlib
from functools import partial

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.routing import Match
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from affray_combat.content.level_file import MAX_FILE_BYTES
from affray_combat.content.problems import Problem
from affray_services.admin.audit import Auditor
from affray_services.admin.backend import Backend
from affray_services.admin.errors import ApiError, invalid
from affray_services.admin.idempotency import Repeats, key_of
from affray_services.admin.roles import (
    Caller,
    carries_level,
    carries_pack,
    makes_room,
    needed_role,
    writes_content,
)
from affray_services.store import StoreError

MAX_REQUESTS = 512
BODY_TIMEOUT_S = 30.0
MAX_UPLOADS = 2
UPLOAD_TIMEOUT_S = 600.0


class Guard:
    """Guards by path, so that a new route under /v1 can't be left open by mistake."""

    def __init__(self, app: ASGIApp, backend: Backend) -> None:
        settings = backend.settings
        self._app = app
        self._callers = {_digest(token.encode()): who for token, who in settings.callers.items()}
        self._auditor = Auditor(backend, settings.secrets)
        self._repeats = Repeats(backend)
        self._max_body_bytes = settings.max_body_bytes
        self._max_pack_body_bytes = settings.max_pack_body_bytes
        self._counters = backend.metrics.counters
        self._under_way = self._uploads = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/v1"):
            await self._app(scope, receive, send)
            return

        async def counted(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._counters[f"responses_{message['status'] // 100}xx"] += 1
            await send(message)

        request, method, path = Request(scope, receive), scope["method"], scope["path"]
        state, is_upload = scope["state"], False
        self._under_way += 1
        try:
            caller = state["caller"] = self._admit(request.headers)
            role = needed_role(method, path)
            # A request that no route takes is left to get its 404 or 405.
            is_gated = role != "read-only" and _has_route(scope)
            if is_gated and not caller.is_at_least(role):
                self._counters["roles_too_low"] += 1
                await self._auditor.finish(
                    await self._auditor.begin(request, caller, b""), 403, state
                )
                has = f"token {caller.name!r} has the role {caller.role}"
                raise ApiError(403, f"this needs the role {role}, and {has}")
            is_upload = carries_level(method, path)
            self._uploads += is_upload
            state["body"] = await (self._read_level if is_upload else self._read_body)(request)
            audited = partial(self._audited, request, b"" if is_upload else state["body"])
            if not is_gated or _is_dry_run(request):
                await self._app(scope, receive, counted)
            elif (key := key_of(request)) is None:
                await audited(counted)
            else:
                await (await self._repeats.answer(request, caller, key, audited)).send_to(counted)
        except ApiError as error:
            challenge = {"WWW-Authenticate": "Bearer"} if error.status == 401 else None
            await error.response(challenge)(scope, receive, counted)
        except StoreError as error:
            await ApiError(503, str(error)).response()(scope, receive, counted)
        except ClientDisconnect:
            pass
        except Exception:
            self._counters["responses_5xx"] += 1
            raise
        finally:
            self._under_way -= 1
            self._uploads -= is_upload

    async def _audited(self, request: Request, body: bytes, send: Send) -> None:
        scope, state = request.scope, request.scope["state"]
        is_urgent = makes_room(request.method, scope["path"])
        begun = await self._auditor.begin(request, state["caller"], body, even_if_full=is_urgent)

        async def noted(message: Message) -> None:
            if message["type"] == "http.response.start":
                await self._auditor.finish(begun, message["status"], state)
            await send(message)

        try:
            await self._app(dict(scope), request.receive, noted)
        except Exception:
            await self._auditor.finish(begun, 500, state)
            raise

    def _admit(self, headers: Headers) -> Caller:
        scheme, _, token = headers.get("authorization", "").encode("latin-1").partition(b" ")
        caller = self._callers.get(_digest(token))
        if caller is None or scheme.lower() != b"bearer":
            self._counters["bad_tokens"] += 1
            raise ApiError(401, "send the admin token as `Authorization: Bearer <token>`")
        if self._under_way > MAX_REQUESTS:
            self._counters["requests_shed"] += 1
            raise ApiError(503, f"more than {MAX_REQUESTS} requests are under way")
        return caller

    async def _read_body(self, request: Request) -> bytes:
        is_pack = carries_pack(request.method, request.scope["path"])
        limit = self._max_pack_body_bytes if is_pack else self._max_body_bytes
        return await self._read(request, limit, "AFFRAY_MAX_BODY_BYTES sets that", BODY_TIMEOUT_S)

    async def _read_level(self, request: Request) -> bytes:
        if self._uploads > MAX_UPLOADS:
            self._counters["requests_shed"] += 1
            raise ApiError(503, f"{MAX_UPLOADS} levels are being uploaded already; try again")
        return await self._read(request, MAX_FILE_BYTES, "no level is larger", UPLOAD_TIMEOUT_S)

    async def _read(self, request: Request, limit: int, why: str, timeout_s: float) -> bytes:
        body = bytearray()
        try:
            async with asyncio.timeout(timeout_s):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limit:
                        self._counters["bodies_too_large"] += 1
                        raise ApiError(413, f"the body is over {limit} bytes; {why}")
        except TimeoutError:
            self._counters["bodies_too_slow"] += 1
            raise ApiError(408, f"the body took over {timeout_s:g} s to arrive") from None
        return bytes(body)


def _has_route(scope: Scope) -> bool:
    return any(route.matches(dict(scope))[0] is Match.FULL for route in scope["app"].routes)


def _is_dry_run(request: Request) -> bool:
    """Any other route would ignore the parameter, and do for real what was meant as a trial."""
    asked = request.query_params.getlist("dry_run")
    if asked and not writes_content(request.method, request.scope["path"]):
        raise invalid(Problem(("dry_run",), "only a write of content can be a dry run"))
    return asked == ["true"]


def _digest(token: bytes) -> bytes:
    """Tokens are looked up by digest, so the time that takes tells nothing about them."""
    return hashlib.sha256(token.strip()).digest()
