"""Field types for the text that a player token may also carry, held to the token's rules."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from affray.tokens import MAX_CLAIM_LENGTH, MAX_SUB_LENGTH
from affray_combat.content.base import OR_NUMBER


def _without_controls(text: str) -> str:
    if any(unicodedata.category(character) == "Cc" for character in text):
        raise ValueError("must hold no control character")
    return text


Sub = Annotated[
    str, Field(min_length=1, max_length=MAX_SUB_LENGTH), AfterValidator(_without_controls)
]
Claim = Annotated[
    str, Field(min_length=1, max_length=MAX_CLAIM_LENGTH), AfterValidator(_without_controls)
]
Team = Annotated[Claim, OR_NUMBER]
ZoneName = Team
"""A zone's id, or an instance's."""
