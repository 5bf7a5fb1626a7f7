"""Writing an imported zone into a pack's file, leaving every other character as it is."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from affray_cli.content.documents import YamlFile
from affray_cli.content.emit import block
from affray_cli.content.spans import Span, read_spans
from affray_cli.content.splices import Splice, insert, replace
from affray_cli.level.nodes import SourceError
from affray_combat.content.yaml_reader import Reader, UnreadableError


class Patch(dict[str, Any]):
    """A mapping whose other members stay. Any other value replaces what the file has."""


class Default(NamedTuple):
    """Written only if the file lacks it."""

    value: Any


def merged(data: bytes, zone_id: str, zone: Patch) -> bytes:
    """`data` is the file as it stands, or empty. Raises `SourceError`."""
    try:
        Reader().read("", data)
    except UnreadableError as error:
        raise SourceError(f"line {error.line}: {error}") from None
    file, patch = YamlFile.of(data), Patch(zones=Patch({zone_id: zone}))
    documents = _documents(file.text)
    if not documents:
        start = "\n" if file.text and not file.text.endswith("\n") else ""
        file.text += f"{start}{block(_patched(None, patch), 0, spread=2)}\n"
        return file.data()
    wanted = [document.value for document in documents]
    at = max(range(len(wanted)), key=lambda index: _suits(wanted[index], zone_id))
    wanted[at] = _patched(wanted[at], patch)
    pieces, done = list[str](), 0
    for splice in _edits(file.text, documents[at], patch):
        pieces += file.text[done : splice.start], splice.text
        done = splice.end
    file.text = "".join(pieces) + file.text[done:]
    try:
        is_right = [document.value for document in _documents(file.text)] == wanted
    except KeyError:  # An alias has lost its anchor.
        is_right = False
    if not is_right:
        raise SourceError("an alias shares a part of the zone that the map changes. Write it out")
    return file.data()


def _documents(text: str) -> list[Span]:
    return [document for document in read_spans(text) if document.value is not None]


def _suits(document: Any, zone_id: str) -> tuple[bool, bool]:
    zones = document.get("zones") if isinstance(document, dict) else None
    return isinstance(zones, dict) and zone_id in zones, zones is not None


def _patched(old: Any, new: Any) -> Any:
    if isinstance(new, Default):
        return new.value if old is None else old
    if not isinstance(new, Patch):
        return new
    if not isinstance(old := {} if old is None else old, dict):
        raise SourceError("it is not a pack's file, or its zone is no mapping")
    return old | {key: _patched(old.get(key), each) for key, each in new.items()}


def _edits(text: str, span: Span, new: Any) -> Iterator[Splice]:
    """In the order of the text."""
    wanted = _patched(span.value, new)
    if wanted == span.value:
        return
    if not (isinstance(new, Patch) and span.members):
        yield replace(text, span, wanted)
        return
    for member in span.members:
        if member.key is not None and member.key in new:
            yield from _edits(text, member, new[member.key])
    own = {member.key for member in span.members}
    changed = (key for key in new if key not in own and wanted[key] != span.value.get(key))
    if missing := {key: wanted[key] for key in changed}:
        yield insert(text, span, len(span.members), missing)
