"""The two forms of content in the API: whole entries, and the source that designers wrote."""

from typing import Annotated, Any, Literal

import msgspec
from fastapi import Query
from pydantic import BaseModel

from affray_combat.content.field_types import FieldType, entry_type
from affray_combat.content.inheritance import INHERITING, KEYWORDS, inherits, lay_items, source_of
from affray_combat.content.pack import SECTIONS, Pack
from affray_combat.content.parse import PackError
from affray_combat.content.partial_schema import KEYWORD_SCHEMAS
from affray_combat.content.problems import Path, Problem
from affray_combat.content.round_trip import as_own
from affray_services.admin.bodies import merge_patch
from affray_services.admin.sections import SECTIONS as KINDS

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


def with_inheritance(sent: dict[str, Any], live: Pack | None) -> dict[str, Any]:
    """A whole pack to PUT, with the live `inheritance` if it is a resolved one that has lost it.

    A client with fixed types drops a field that it doesn't know, and must not undo every template.
    """
    if "inheritance" in sent or not (live and live.inheritance):
        return sent
    is_resolved = False
    for section in INHERITING:
        entries, heirs = sent.get(section), live.inheritance.entries.get(section, {})
        fields = SECTIONS[section].model_fields.items()
        always = {name for name, field in fields if not field.exclude_if}
        for id, entry in entries.items() if isinstance(entries, dict) else ():
            keys = entry.keys() if isinstance(entry, dict) else set()
            if not keys.isdisjoint(KEYWORDS) or (id in heirs and not always <= keys):
                return sent
            is_resolved |= id in heirs
    return sent | {"inheritance": live.inheritance.model_dump()} if is_resolved else sent


def replaced_entry(section: str, entries: dict[str, Any], id: str, body: dict[str, Any]) -> Any:
    """What a PUT makes of an entry. A whole one goes on inheriting what it leaves as it was."""
    if not inherits(entries.get(id)):
        return body
    problems: list[Problem] = []
    own = as_own({section: entries}, section, id, body, problems)
    if problems:
        raise PackError(problems)
    return own


def patched_pack(source: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    """A merge patch of a source, with `patched_entry`'s positions."""
    patch = dict(patch)
    for section in INHERITING:
        if isinstance(entries := patch.get(section), dict):
            patch[section] = {
                id: _for_entry(section, id, source[section].get(id), each)
                for id, each in entries.items()
            }
    patched: dict[str, Any] = merge_patch(source, patch)
    return patched


def patched_entry(section: str, id: str, entry: Any, patch: dict[str, Any]) -> Any:
    """A merge patch, except that positions change the items of an inheriting entry's own list.

    In its place, they would drop that list in silence, and change the inherited one.
    """
    return merge_patch(entry, _for_entry(section, id, entry, patch))


def describe_keywords(schemas: dict[str, Any]) -> None:
    """Give `extends` and `abstract` to the OpenAPI schemas of entries, which their models lack."""
    text = {"anyOf": [{"type": "string"}, {"type": "null"}]}
    flag = {"anyOf": [{"type": "boolean"}, {"type": "null"}]}
    keywords = {
        name: kind | {"description": KEYWORD_SCHEMAS[name]["description"]}
        for name, kind in (("extends", text), ("abstract", flag))
    }
    entries = [schemas[SECTIONS[section].__name__] for section in INHERITING]
    for kind in KINDS.values():
        entries += (schemas[kind.title() + end] for end in ("Entry", "Draft", "DraftPatch"))
    for section in INHERITING:
        patch = schemas["PackPatch"]["properties"][section]["anyOf"][0]
        entries.append(patch["additionalProperties"]["anyOf"][0])
    for entry in entries:
        entry["properties"] |= keywords


def _for_entry(section: str, id: str, entry: Any, patch: Any) -> Any:
    if not inherits(entry):
        return patch
    problems: list[Problem] = []
    patch = _with_whole_lists(entry, patch, entry_type(section), (section, id), problems)
    if problems:
        raise PackError(problems)
    return patch


def _with_whole_lists(
    own: Any, patch: Any, kind: FieldType, path: Path, problems: list[Problem]
) -> Any:
    if isinstance(patch, dict) and isinstance(own, list) and kind.item:
        return lay_items(own, patch, kind, path, problems)
    if not (isinstance(patch, dict) and isinstance(own, dict)):
        return patch
    return {
        key: _with_whole_lists(own.get(key), each, kind.at(key), (*path, key), problems)
        for key, each in patch.items()
    }


def _encoded(entry: object) -> msgspec.Raw:
    """An entry at a time, because other threads wait for as long as one call takes."""
    if isinstance(entry, BaseModel):
        return msgspec.Raw(entry.model_dump_json())
    return msgspec.Raw(msgspec.json.encode(entry))
