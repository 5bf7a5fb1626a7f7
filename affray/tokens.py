"""Player tokens: JWTs that a game's login service signs and the gateway checks."""

import math
import re
import time
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

AUDIENCE = "affray"
MAX_SUB_LENGTH = 128
MAX_CLAIM_LENGTH = 64
SECRET_ALGORITHM = "HS256"

# Control characters, and lone surrogates, which JSON can spell but UTF-8 can't.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")

# PyJWT would otherwise warn from inside every service. Key length is the operator's choice.
warnings.filterwarnings("ignore", message="The HMAC key is", module="jwt")


class TokenError(ValueError):
    """A token, or a claim meant for one, is not acceptable. The message says why."""


@dataclass(frozen=True, slots=True)
class Claims:
    """Who a token is for. `archetype`, `team` and `zone` only set up a new character.

    `iat` and `exp` are Unix seconds. A kick voids tokens by them.
    """

    sub: str
    name: str | None = None
    archetype: str | None = None
    team: str | None = None
    zone: str | None = None
    iat: float | None = field(default=None, compare=False)
    exp: float = field(default=0, compare=False)


def sign_token(
    secret: str,
    sub: str,
    *,
    ttl_s: float = 3600,
    name: str | None = None,
    archetype: str | None = None,
    team: str | int | None = None,
    zone: str | None = None,
) -> str:
    """Make a token for character `sub`. Raises `TokenError` for a claim that would be refused."""
    claims = {"sub": sub, "name": name, "archetype": archetype, "team": team, "zone": zone}
    return sign_claims(secret, claims | {"aud": AUDIENCE}, ttl_s)


def verify_token(secrets: str | Sequence[str], token: str) -> Claims:
    """Check `token` against one secret, or any of several. Raises `TokenError`."""
    keys = filter(None, [secrets] if isinstance(secrets, str) else secrets)
    payload = verified_payload(token, SECRET_ALGORITHM, keys)
    if payload is None:
        raise TokenError("the token's signature matches no key")
    return read_claims(payload)


def sign_claims(secret: str, claims: Mapping[str, Any], ttl_s: float) -> str:
    """Sign the claims that are not None, with `iat` and `exp` added."""
    import jwt  # It loads OpenSSL, which a game's client has no use for.

    if not secret:
        raise TokenError("the signing secret is empty")
    payload = {key: value for key, value in claims.items() if value is not None}
    read_claims(payload)
    now = time.time()
    # To the millisecond, so that a kick can tell apart the tokens of its own second.
    payload.update(iat=math.floor(now * 1000) / 1000, exp=int(now + ttl_s))
    return jwt.encode(payload, secret, algorithm=SECRET_ALGORITHM)


def verified_payload(
    token: str,
    algorithm: str,
    keys: Iterable[Any],
    *,
    audiences: Sequence[str] = (AUDIENCE,),
    issuers: Sequence[str] = (),
    unchecked: Sequence[str] = (),
) -> dict[str, Any] | None:
    """None if none of `keys` signed it. Raises `TokenError` for any other fault."""
    import jwt

    if not token.isascii():
        raise TokenError("the token is not a JWT")
    # A login service whose clock is a little ahead must not lock its players out.
    options: Any = {f"verify_{claim}": False for claim in ("iat", *unchecked)}
    options["require"] = ["exp", "sub"]
    for key in keys:
        try:
            return jwt.decode(
                token, key, [algorithm], options, audience=audiences, issuer=issuers or None
            )
        except jwt.InvalidSignatureError:
            continue
        except jwt.ExpiredSignatureError:
            raise TokenError("the token has expired") from None
        except jwt.InvalidAudienceError:
            raise TokenError(f"claim aud must be {' or '.join(map(repr, audiences))}") from None
        except jwt.InvalidIssuerError:
            raise TokenError(f"claim iss must be {' or '.join(map(repr, issuers))}") from None
        except jwt.InvalidAlgorithmError:
            raise TokenError(f"the token must be signed with {algorithm}") from None
        except (jwt.PyJWTError, ValueError, TypeError, OverflowError, RecursionError) as error:
            raise TokenError(f"the token is not valid: {error}") from None
    return None


def read_claims(payload: Mapping[str, Any]) -> Claims:
    sub = _text("sub", payload.get("sub"), MAX_SUB_LENGTH)
    if sub is None:
        raise TokenError("claim sub must not be empty")
    return Claims(
        sub=sub,
        name=_text("name", payload.get("name")),
        archetype=_id("archetype", payload.get("archetype")),
        team=_id("team", payload.get("team")),
        zone=_id("zone", payload.get("zone")),
        iat=_seconds(payload.get("iat")),
        exp=_seconds(payload.get("exp")) or 0,
    )


def tidy_name(name: str) -> str:
    """As much of a name as a claim may hold."""
    return _UNPRINTABLE.sub("", name)[:MAX_CLAIM_LENGTH]


def _seconds(value: Any) -> float | None:
    try:
        seconds = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return seconds if math.isfinite(seconds) else None


def _id(claim: str, value: object) -> str | None:
    return _text(claim, str(value) if type(value) is int else value)


def _text(claim: str, value: object, max_length: int = MAX_CLAIM_LENGTH) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str):
        raise TokenError(f"claim {claim} must be a string")
    if len(value) > max_length:
        raise TokenError(f"claim {claim} is longer than {max_length} characters")
    if _UNPRINTABLE.search(value):
        raise TokenError(f"claim {claim} holds a control character")
    return value or None
