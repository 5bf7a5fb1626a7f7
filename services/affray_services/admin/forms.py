"""The two forms in which content is read: whole entries, or as designers wrote them."""

from typing import Annotated, Literal

import msgspec
from fastapi import Query
from pydantic import BaseModel

from affray_combat.content.inheritance import source_of
from affray_combat.content.pack import Pack

Form = Annotated[
    Literal["resolved", "source"],
    Query(
        description="`resolved` gives whole entries, and no templates. `source` gives templates "
        "too, and only the own fields of an entry that has `extends` or `abstract`."
    ),
]


def pack_json(pack: Pack, form: str) -> bytes:
    """Call it off the loop. Both forms are the same for a pack in which nothing inherits."""
    if form == "resolved" or not pack.inheritance:
        return pack.to_json()
    members = {}
    for name, value in source_of(pack).items():
        if not isinstance(value, dict):
            members[name] = value
        elif value or not Pack.model_fields[name].exclude_if:
            members[name] = {key: _encoded(each) for key, each in value.items()}
    return msgspec.json.encode(members)


def _encoded(entry: object) -> msgspec.Raw:
    """An entry at a time, because other threads wait for as long as one call takes."""
    if isinstance(entry, BaseModel):
        return msgspec.Raw(entry.model_dump_json())
    return msgspec.Raw(msgspec.json.encode(entry))
