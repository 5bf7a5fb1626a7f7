"""A column's name to the path of a field, and back."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Final

from affray_combat.content.attributes import BUILT_IN
from affray_combat.content.field_types import FieldType, entry_type
from affray_combat.content.formats import ADDED_ATTRIBUTES
from affray_combat.content.problems import Path, suggest
from affray_combat.content.sheets import words
from affray_combat.content.sheets.cells import tidy, unbroken
from affray_combat.content.sheets.sheet import SheetError
from affray_combat.content.yaml_reader import MAX_DEPTH

_PART: Final = re.compile(r'\s*("(?:[^"\\]|\\.)*"(?=\s*(?:\.|$))|[^.]*)\s*\.?')
_INDEX: Final = re.compile(r'("(?:[^"\\]|\\.)*")|\[([0-9]+)\]')
_POSITION: Final = re.compile(r"[0-9]{1,6}")
_PLAIN_KEY: Final = re.compile(r"\w[\w\-]*")
_ATTRIBUTES: Final = (*BUILT_IN, *ADDED_ATTRIBUTES)
_IF_NOTES: Final = "If it is a note, start its name with #"


def header(section: str, path: Iterable[str | int]) -> str:
    """The name of the column for `path`, which starts below the entry."""
    kind: FieldType | None = entry_type(section)
    parts, above = list[str](), ""
    for key in path:
        assert kind is not None, path
        text = str(key)
        is_own_key = isinstance(key, str) and text not in kind.fields and not kind.item
        if is_own_key and not (_is_plain(text) and _key(text, kind, above) == text):
            text = json.dumps(text, ensure_ascii=not _is_plain(text.replace(".", "_")))
        parts.append(text.replace("_x", "\\u005fx") if text[0] == '"' else text)
        above = text if text in kind.fields else above
        kind = kind.child(key)
    return unbroken(".".join(parts))


def read_header(
    section: str, name: str, beside: Collection[str] = ()
) -> tuple[Path, FieldType] | None:
    """None for a column that is not meant as a field. Raises `SheetError` for a misspelt one.

    `beside` has the sheet's other columns, folded: `Cooldown (s)` is no slip beside `cooldown_ms`.
    """
    kind, path = entry_type(section), list[str | int]()
    if words.is_comment(name):
        return None
    parts, above = _split(name), ""
    if len(parts) > MAX_DEPTH:
        raise SheetError(f"the column is nested more than {MAX_DEPTH} levels deep")
    if kind.member and _field(name, kind) is None:  # A table, whose columns are its points.
        parts = [name] if name[0] == '"' else [name.replace(",", ".")]
        if not re.fullmatch(r'"[^"]*"|[-+]?[0-9.]+', parts[0]):
            return None
    elif _field(parts[0], kind) is None:
        _refuse_if_meant(section, name, parts, beside)
        return None
    for part in parts:
        key = _key(part, kind, above)
        if key is None or (below := kind.child(key)) is None:
            raise SheetError(f"unknown column {name!r}: {_expected(kind, part, path)} {_IF_NOTES}")
        path.append(key)
        kind, above = below, part if key in kind.fields else above
    return tuple(path), kind


def _is_plain(key: str) -> bool:
    return bool(_PLAIN_KEY.fullmatch(key)) and tidy(key) == key


def _split(name: str) -> list[str]:
    name = _INDEX.sub(lambda found: found[1] or f".{found[2]}", name)
    return [found[1].strip() for found in _PART.finditer(name) if found[0]]


def _field(part: str, kind: FieldType) -> str | None:
    if part in kind.fields:
        return part
    squeezed = words.fold(part).replace("_", "")
    return next((name for name in kind.fields if name.replace("_", "") == squeezed), None)


def _key(part: str, kind: FieldType, above: str) -> str | int | None:
    """`above` is the last field before this part, as it was typed."""
    if (kind.item or kind.free) and _POSITION.fullmatch(part):
        return int(part)
    if field := _field(part, kind):
        return field
    if not part or not (kind.member or kind.free):
        return None
    if part[0] == '"':
        try:
            return str(json.loads(part))
        except ValueError:
            return None
    if above.lower() == "attributes" and words.fold(part) in _ATTRIBUTES:
        return words.fold(part)
    # A key keeps its case, unless the whole header is in capitals or in title case.
    if (above.isupper() and part.isupper()) or (above.istitle() and part.istitle()):
        return part.lower().replace(" ", "_")
    return part


def _expected(kind: FieldType, part: str, path: list[str | int]) -> str:
    above = ".".join(map(str, path))
    if kind.item:
        return f"{above} is a list, so a position from 0 comes next, as in {above}.0."
    if kind.fields:
        return f"{above} has no field {part!r}{suggest(words.fold(part), kind.fields) or '.'}"
    return f"{part!r} is no key." if kind.is_nested else f"{above} has no parts."


def _refuse_if_meant(section: str, name: str, parts: list[str], beside: Collection[str]) -> None:
    if words.is_notes(name):
        return
    first, fields = words.fold(parts[0]), entry_type(section).fields
    meant = _other_names(section).get(first) or words.nearest(first, fields)
    meant = meant or _other_names(section).get(words.nearest(first, _other_names(section)) or "")
    if meant and meant not in beside:
        meant = ".".join([meant, *parts[1:]])
        raise SheetError(f"unknown column {name!r}; did you mean {meant!r}? {_IF_NOTES}")
    if len(parts) > 1 and all(map(_PLAIN_KEY.fullmatch, parts)):
        raise SheetError(f"unknown column {name!r}: {section} have no {parts[0]!r}. {_IF_NOTES}")


@cache
def _other_names(section: str) -> dict[str, str]:
    """What people call a column when they leave out part of its name, or turn it round."""

    def found() -> Iterator[tuple[str, str]]:
        for name, kind in entry_type(section).fields.items():
            yield name.removesuffix("_ms"), name
            yield "_".join(reversed(name.split("_"))), name
            yield name.removeprefix("cost_"), name
            for inner in _ATTRIBUTES if name == "attributes" else kind.fields:
                yield f"{name}_{inner}", f"{name}.{inner}"
                yield inner, f"{name}.{inner}"

    return dict(reversed(list(found())))
