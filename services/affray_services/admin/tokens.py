"""Player tokens, for development and for studios without a login service yet."""

import time
from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from affray_combat.content.base import Id, Model
from affray_combat.content.parse import parse_model
from affray_combat.content.problems import Problem
from affray_services.admin.backend import WithBackend
from affray_services.admin.bodies import JsonObject, check_name, takes
from affray_services.admin.claims import Claim, Sub, Team, ZoneName
from affray_services.admin.errors import ApiError, invalid

MAX_TTL_S = 30 * 24 * 3600

router = APIRouter(tags=["tokens"])


class TokenRequest(Model):
    """`archetype`, `team` and `zone` only set up a new character."""

    sub: Sub
    """The character's id."""
    name: Claim | None = None
    archetype: Id | None = None
    team: Team | None = None
    zone: ZoneName | None = None
    ttl_s: Annotated[int, Field(ge=1, le=MAX_TTL_S)] = 3600
    """How long the token is valid."""
    exp: Annotated[int, Field(ge=0)] | None = None
    """When it expires, in Unix seconds, in place of `ttl_s`."""
    aud: Literal["affray"] = "affray"
    """Has no effect: the token gets the first of `AFFRAY_TOKEN_AUDIENCE`."""


class Token(BaseModel):
    token: str


async def _require_setting(backend: WithBackend) -> None:
    if not backend.settings.issue_tokens:
        raise ApiError(403, "this server signs no tokens; AFFRAY_ISSUE_TOKENS=true turns that on")


@router.post("/tokens", dependencies=[Depends(_require_setting)], openapi_extra=takes(TokenRequest))
async def create_token(body: JsonObject, backend: WithBackend) -> Token:
    """Sign a player token with the first signing key."""
    claims = parse_model(TokenRequest, body)
    catalog = await backend.catalog()
    if problems := [
        *check_name(("archetype",), "archetype", claims.archetype, catalog.archetypes),
        *await backend.check_zone(claims.zone),
    ]:
        raise invalid(*problems)
    given = claims.model_dump(exclude={"ttl_s", "exp", "aud"})
    return Token(token=backend.settings.sign_token(ttl_s=_ttl_s(claims), **given))


def _ttl_s(claims: TokenRequest) -> float:
    if claims.exp is None:
        return claims.ttl_s
    if "ttl_s" in claims.model_fields_set:
        raise invalid(Problem(("exp",), "can't be given together with `ttl_s`"))
    ttl_s = claims.exp - time.time()
    if ttl_s > MAX_TTL_S:
        raise invalid(Problem(("exp",), "must be in Unix seconds, at most 30 days from now"))
    return ttl_s + 0.5  # Signing rounds down to a whole second.
