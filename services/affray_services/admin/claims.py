"""Field types for the text that a player token may also carry, held to the token's rules."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from affray.tokens import MAX_CLAIM_LENGTH, MAX_SUB_LENGTH


def _without_controls(text: str) -> str:
    if any(unicodedata.category(character) == "Cc" for character in text):
        raise ValueError("must hold no control character")
    return text


def _number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


Sub = Annotated[
    str, Field(min_length=1, max_length=MAX_SUB_LENGTH), AfterValidator(_without_controls)
]
Claim = Annotated[
    str, Field(min_length=1, max_length=MAX_CLAIM_LENGTH), AfterValidator(_without_controls)
]
Team = Annotated[Claim, BeforeValidator(_number_as_text)]
