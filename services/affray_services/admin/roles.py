"""Who holds each admin token, and the one table of what each role may do."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from fastapi import Depends, Request

from affray_services.admin.sections import SECTIONS

Role = Literal["read-only", "designer", "operator"]
ROLES: tuple[Role, ...] = get_args(Role)
"""Each may do all that those before it may."""

_SECTION = f"({'|'.join(SECTIONS)})"
_ID = "[^/]+"
_READS = (
    "whoami|audit|sessions|characters/.*",
    f"content(/schema|/text|/diff|/versions(/{_ID})?)?|{_SECTION}(/{_ID})?",
    f"zones(/{_ID}/(leaderboard|given-up|level|doors|entities(/{_ID})?))?",
    f"levels(/{_ID})?",
    f"simulations(/{_ID}(/report([.]html)?)?)?|recordings(/{_ID})?",
)
_CONTENT_WRITE = re.compile(
    f"(PUT|PATCH) /v1/content|POST /v1/content/(rollback|edits)"
    f"|(PUT|PATCH|DELETE) /v1/{_SECTION}/{_ID}"
)
_PACK_UPLOAD = re.compile(
    "(PUT|PATCH) /v1/content|POST /v1/(content/(merge|edits|text)|simulations)"
)
_LEVEL_UPLOAD = re.compile(f"PUT /v1/levels/{_ID}")
_RECORDING = (
    f"POST /v1/zones/{_ID}/recordings|POST /v1/recordings/{_ID}/stop",
    f"GET /v1/recordings/{_ID}/(file|requests|explanation)|DELETE /v1/recordings/{_ID}",
)
# A download comes before a deletion. Deleting content is a publish, and closing an instance saves
# its characters, so both of those need room.
_MAKES_ROOM = re.compile(
    f"DELETE /v1/(characters/.+|(levels|recordings|simulations|zones/{_ID}/given-up)/{_ID})"
    f"|GET /v1/(recordings/{_ID}/file|zones/{_ID}/given-up/{_ID})"
)
# Whatever is not here needs an operator, so a new route is closed until it is listed.
_LOWEST: tuple[tuple[Role, re.Pattern[str]], ...] = (
    ("read-only", re.compile(f"GET /v1/({'|'.join(_READS)})")),
    ("read-only", re.compile("POST /v1/content/(merge|text)")),
    ("designer", _CONTENT_WRITE),
    ("designer", _LEVEL_UPLOAD),
    ("designer", re.compile(f"POST /v1/simulations|DELETE /v1/simulations/{_ID}")),
    ("designer", re.compile("|".join(_RECORDING))),
)


def needed_role(method: str, path: str) -> Role:
    request = f"{method} {path}"
    return next((role for role, pattern in _LOWEST if pattern.fullmatch(request)), "operator")


def writes_content(method: str, path: str) -> bool:
    return _CONTENT_WRITE.fullmatch(f"{method} {path}") is not None


def makes_room(method: str, path: str) -> bool:
    """Whether the request must work while Redis is full."""
    return _MAKES_ROOM.fullmatch(f"{method} {path}") is not None


def answers_with_secret(method: str, path: str) -> bool:
    return f"{method} {path}" == "POST /v1/tokens"


def carries_pack(method: str, path: str) -> bool:
    return _PACK_UPLOAD.fullmatch(f"{method} {path}") is not None


def carries_level(method: str, path: str) -> bool:
    return _LEVEL_UPLOAD.fullmatch(f"{method} {path}") is not None


@dataclass(frozen=True)
class Caller:
    """The name and role of an admin token."""

    name: str
    role: Role

    def is_at_least(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)


async def _caller(request: Request) -> Caller:
    caller: Caller = request.state.caller
    return caller


WithCaller = Annotated[Caller, Depends(_caller)]
