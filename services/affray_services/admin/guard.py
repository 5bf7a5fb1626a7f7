"""What a request passes before any route sees it: the token, then the limits."""

import asyncio
import hashlib
import hmac
from collections import Counter

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from affray_services.admin.errors import ApiError

MAX_REQUESTS = 512
BODY_TIMEOUT_S = 30.0


class Guard:
    """Guards by path, so that a new route under /v1 can't be left open by mistake."""

    def __init__(
        self, app: ASGIApp, token: str, max_body_bytes: int, counters: Counter[str]
    ) -> None:
        self._app = app
        self._digest = _digest(token.encode())
        self._max_body_bytes = max_body_bytes
        self._counters = counters
        self._under_way = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/v1"):
            await self._app(scope, receive, send)
            return

        async def counted(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._counters[f"responses_{message['status'] // 100}xx"] += 1
            await send(message)

        self._under_way += 1
        try:
            self._admit(Headers(scope=scope))
            scope["state"]["body"] = await self._read_body(Request(scope, receive))
            await self._app(scope, receive, counted)
        except ApiError as error:
            challenge = {"WWW-Authenticate": "Bearer"} if error.status == 401 else None
            await error.response(challenge)(scope, receive, counted)
        except ClientDisconnect:
            pass
        except Exception:
            self._counters["responses_5xx"] += 1
            raise
        finally:
            self._under_way -= 1

    def _admit(self, headers: Headers) -> None:
        scheme, _, token = headers.get("authorization", "").encode("latin-1").partition(b" ")
        if not hmac.compare_digest(_digest(token), self._digest) or scheme.lower() != b"bearer":
            self._counters["bad_tokens"] += 1
            raise ApiError(401, "send the admin token as `Authorization: Bearer <token>`")
        if self._under_way > MAX_REQUESTS:
            self._counters["requests_shed"] += 1
            raise ApiError(503, f"more than {MAX_REQUESTS} requests are under way")

    async def _read_body(self, request: Request) -> bytes:
        body = bytearray()
        try:
            async with asyncio.timeout(BODY_TIMEOUT_S):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > self._max_body_bytes:
                        self._counters["bodies_too_large"] += 1
                        raise ApiError(413, f"the body is over {self._max_body_bytes} bytes")
        except TimeoutError:
            self._counters["bodies_too_slow"] += 1
            raise ApiError(408, f"the body took over {BODY_TIMEOUT_S:g} s to arrive") from None
        return bytes(body)


def _digest(token: bytes) -> bytes:
    """Digests have one length, so a comparison doesn't even tell how long the token is."""
    return hashlib.sha256(token.strip()).digest()
