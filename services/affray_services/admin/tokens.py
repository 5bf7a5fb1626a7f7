"""Player tokens, for development and for studios without a login service yet."""

from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from affray.tokens import sign_token
from affray_combat.content.base import Id, Model
from affray_combat.content.parse import parse_model
from affray_services.admin.backend import WithBackend
from affray_services.admin.bodies import JsonObject, check_name, takes
from affray_services.admin.claims import Claim, Sub, Team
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
    zone: Id | None = None
    ttl_s: Annotated[int, Field(ge=1, le=MAX_TTL_S)] = 3600
    """How long the token is valid."""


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
        *check_name(("zone",), "zone", claims.zone, catalog.zones),
    ]:
        raise invalid(*problems)
    return Token(token=sign_token(backend.settings.token_secrets[0], **dict(claims)))
