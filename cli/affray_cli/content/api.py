"""The admin API's content routes, as the `affray content` commands need them."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import httpx
import msgspec

from affray_cli.content.bodies import as_edits, as_whole
from affray_cli.content.server import Live
from affray_cli.errors import CommandError
from affray_cli.secrets import read_dev_secrets

TIMEOUT_S = 60
UPLOAD_S = 600

Data = dict[str, Any]


class Passing(CommandError):
    """The same request may well work later."""


class Stale(Passing):
    """Somebody published since the pack was read."""


class Invalid(CommandError):
    """The server found fault with what was sent."""

    def __init__(self, refusal: str, detail: str) -> None:
        super().__init__(f"{refusal}: {detail}")
        self.detail = detail


class _NoRoute(CommandError):
    pass


_FAILURES = {404: _NoRoute, 405: _NoRoute, 412: Stale, 503: Passing}


def connect(url: str, data: Path) -> "Api":
    """With AFFRAY_ADMIN_TOKEN or, on loopback, the token that `affray dev` keeps in `data`."""
    token = os.environ.get("AFFRAY_ADMIN_TOKEN")
    if not token and _is_loopback(url) and (secrets := read_dev_secrets(data)):
        token = secrets.admin_token
    if not token:
        raise CommandError("set AFFRAY_ADMIN_TOKEN, or name the folder of `affray dev` with --data")
    return Api(url, token)


def _is_loopback(url: str) -> bool:
    return _address(url).host in ("127.0.0.1", "localhost", "::1")


def _address(url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL):
        if (address := httpx.URL(url)).scheme in ("http", "https") and address.host:
            return address.copy_with(userinfo=b"")
    raise CommandError("--url must be the admin API's, such as http://127.0.0.1:8000")


class Api:
    """Methods raise `CommandError`."""

    def __init__(self, url: str, token: str) -> None:
        if not (token := token.strip()).isascii() or not token.isprintable():
            raise CommandError("the admin token has a character that no token can have")
        address = _address(url)
        self.url = str(address).rstrip("/")
        self.warnings: list[str] = []
        """What the server said of the last publish."""
        self._client = httpx.Client(
            base_url=address,
            headers={"Authorization": f"Bearer {token}".strip()},
            timeout=TIMEOUT_S,
            # A proxy from the environment can't reach loopback.
            trust_env=not _is_loopback(url),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def history(self, limit: int, before: int | None = None) -> list[Data]:
        params = {"limit": limit} | ({"before": before} if before else {})
        versions: list[Data] = self._body(self._ask("GET", "content/versions", params=params))[
            "versions"
        ]
        return versions

    def live(self) -> Data:
        """The live version, with its `pack`."""
        newest = self.history(1)
        if not newest:
            raise CommandError(f"{self.url} has no content yet; restart it to seed its Redis")
        return self.version(newest[0]["version"])

    def version(self, number: int) -> Data:
        return self._body(self._ask("GET", f"content/versions/{number}"))

    def source(self, version: int) -> Data:
        answer = self._ask("GET", f"content/versions/{version}", params={"form": "source"})
        return dict(self._body(answer)["pack"])

    def changes(self, version: int) -> list[Data]:
        return list(self._body(self._ask("GET", "content/diff", params={"to": version}))["changes"])

    def publish(self, pack: Data, over: Live, **options: str | bool | None) -> int:
        """Returns the version that is now live. Raises `Stale` unless that was `over` before."""

        def send(method: str, path: str, body: Data) -> int:
            params = {name: value for name, value in options.items() if value}
            headers = {"If-Match": f'"{over.version}"', "Content-Type": "application/json"}
            text = msgspec.json.encode(body)
            answer = self._ask(method, path, content=text, params=params, headers=headers)
            self.warnings = answer.json().get("warnings", []) if method == "POST" else []
            return int(answer.headers["ETag"].removeprefix("W/").strip('"'))

        if edits := as_edits(over.pack, pack):
            with suppress(_NoRoute):  # An older server takes only whole packs.
                return send("POST", "content/edits", {"edits": edits})
        return send("PUT", "content", as_whole(over.pack, pack))

    def level_digests(self) -> set[str]:
        return {each["digest"] for each in self._body(self._ask("GET", "levels"))["levels"]}

    def level(self, digest: str) -> bytes:
        return self._ask("GET", f"levels/{digest}").content

    def put_level(self, digest: str, data: bytes) -> None:
        headers = {"Content-Type": "application/octet-stream"}
        self._ask("PUT", f"levels/{digest}", content=data, headers=headers, timeout=UPLOAD_S)

    def _ask(self, method: str, path: str, **request: Any) -> httpx.Response:
        try:
            answer = self._client.request(method, f"/v1/{path}", **request)
        except httpx.HTTPError as error:
            raise Passing(f"cannot reach the admin API at {self.url}: {error}") from None
        except UnicodeError:
            raise CommandError("the comment or author is not valid text") from None
        if answer.is_success:
            return answer
        if answer.status_code == 401:
            raise CommandError(f"{self.url} refused the admin token; check AFFRAY_ADMIN_TOKEN")
        if answer.status_code == 413 and "json" not in answer.headers.get("Content-Type", ""):
            raise CommandError(f"a proxy before {self.url} refused the body; raise its size limit")
        detail = str(self._body(answer).get("detail")).replace(" | ", "\n  ")
        if answer.status_code in (409, 422):
            raise Invalid(f"{self.url} answered {answer.status_code}", detail)
        kind = _FAILURES.get(answer.status_code, CommandError)
        raise kind(f"{self.url} answered {answer.status_code}: {detail}")

    def _body(self, answer: httpx.Response) -> Data:
        try:
            return dict(msgspec.json.decode(answer.content))
        except (ValueError, TypeError, msgspec.DecodeError):
            status = answer.status_code
            raise CommandError(f"{self.url} answered {status}, but not as an admin API") from None
