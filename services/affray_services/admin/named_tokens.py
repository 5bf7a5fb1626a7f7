"""Reads AFFRAY_ADMIN_TOKENS. An error gives a token's place in the list, and none of its text."""

import re

from affray_services.admin.roles import ROLES, Caller

MAX_TOKENS = 256
MIN_TOKEN_LENGTH = 8
OWNER = Caller("admin", "operator")
"""Whoever holds AFFRAY_ADMIN_TOKEN."""

_NAME = re.compile(r"[\w.@-]{1,64}")
_TOKEN = re.compile(f"[!-~]{{{MIN_TOKEN_LENGTH},}}")


def read_tokens(owner_token: str, named: str) -> dict[str, Caller]:
    """Each token's holder. Raises `ValueError`."""
    callers = {owner_token.strip(): OWNER}
    items = [item for item in re.split(r"[,\r\n]", named) if item.strip()]
    if len(items) > MAX_TOKENS:
        raise ValueError(f"holds more than {MAX_TOKENS} tokens")
    for number, item in enumerate(items, 1):
        parts = [part.strip() for part in item.split(":", 2)]
        if len(parts) < 3:
            raise ValueError(f"item {number} is not of the form name:role:token")
        name, role, token = parts
        if not _NAME.fullmatch(name):
            raise ValueError(f"item {number} needs a name of 1 to 64 letters, digits and _.@-")
        if role not in ROLES:
            raise ValueError(f"item {number} needs one of the roles {', '.join(ROLES)}")
        if not _TOKEN.fullmatch(token):
            wanted = f"at least {MIN_TOKEN_LENGTH} ASCII characters, with no space"
            raise ValueError(f"item {number} needs a token of {wanted}")
        if token in callers:
            raise ValueError(f"item {number} has the same token as {callers[token].name!r}")
        callers[token] = Caller(name, role)
    return callers
