"""YAML 1.2 text as a tree of plain values that remember where they were written.

The tree is built from the parser's events, so that depth and size are bounded before anything
recurses, and so that every duplicate key is found instead of only the first.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import Any

from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError
from yaml import events

from affray_combat.content import yaml_events
from affray_combat.content.field_types import pack_field_type

MAX_DEPTH = 32
MAX_VALUES = 1_000_000

_HOLDERS = (dict, list)
_HEIGHT = attrgetter("height")
_NUMBERS = (int, float)
_CORE_TAG = "tag:yaml.org,2002:"
_INTEGER = re.compile(r"[-+]?[0-9]+(_[0-9]+)*")
_PREFIXED = re.compile(r"0x[0-9a-fA-F]+|0o[0-7]+")
_DECIMAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(_[0-9]+)*(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_ODD_SPACE = re.compile("(^ *|[:-])[\xa0\u3000]")
_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class UnreadableError(Exception):
    """The text can't be read past `line`."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass(slots=True)
class Node:
    """A scalar, a list of nodes or a dict of nodes. A dict's member has the line of its key.

    `size` and `height` count the values and levels in it, with aliases written out.
    """

    value: Any
    file: str
    line: int
    size: int = 1
    height: int = 1

    def plain(self) -> Any:
        """The value without its places."""
        if isinstance(self.value, dict):
            return {
                key: member.plain() if isinstance(member.value, _HOLDERS) else member.value
                for key, member in self.value.items()
            }
        if isinstance(self.value, list):
            return [item.plain() for item in self.value]
        return self.value


@dataclass(frozen=True)
class Duplicate:
    """One key, written twice."""

    path: tuple[str | int, ...]
    first: Node
    second: Node


@dataclass(frozen=True)
class ReadFile:
    data: bytes
    documents: list[Node]
    values: int


@dataclass
class Reader:
    """Reads the files of one pack, which share a budget of values.

    `known` is kept up to date. A file that is in it, unchanged, is not parsed again.
    """

    duplicates: list[Duplicate] = field(default_factory=list)
    known: dict[str, ReadFile] = field(default_factory=dict)
    _values: int = 0
    _file: str = ""
    _anchors: dict[str, Node] = field(default_factory=dict)
    _events: Iterator[Any] = field(default_factory=lambda: iter(()))

    def read(self, file: str, data: bytes) -> list[Node]:
        """The documents in one file. Raises `UnreadableError`."""
        last = self.known.pop(file, None)
        values, duplicates = self._values, len(self.duplicates)
        if last and last.data == data and values + last.values <= MAX_VALUES:
            documents, self._values = last.documents, values + last.values
        else:
            documents = self._parse(file, data)
        if len(self.duplicates) == duplicates:
            self.known[file] = ReadFile(data, documents, self._values - values)
        return documents

    def _parse(self, file: str, data: bytes) -> list[Node]:
        text = _decode(data)
        self._file, self._anchors = file, {}
        try:
            self._events = yaml_events.parse(text)
            return [
                self._node(next(self._events), ())
                for event in self._events
                if isinstance(event, events.DocumentStartEvent)
            ]
        except MarkedYAMLError as error:
            raise _syntax_error(error, text) from None
        except ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            message = f"the character U+{error.character:04X} is not allowed; save as UTF-8"
            raise UnreadableError(line, message) from None
        except (AssertionError, OverflowError, ValueError) as error:
            # The parser's way to refuse an unknown %YAML version or an escape beyond Unicode.
            raise UnreadableError(1, f"not valid YAML: {error}") from None

    def _node(self, event: Any, path: tuple[str | int, ...]) -> Node:
        line = event.start_mark.line + 1
        if isinstance(event, events.AliasEvent):
            known = self._anchors.get(event.anchor or "")
            if known is None:
                raise UnreadableError(line, f"no complete &{event.anchor} comes before this alias")
            self._spend(known.size, len(path) + known.height, line)
            return Node(known.value, self._file, line, known.size, known.height)
        self._spend(1, len(path) + 1, line)
        tag = str(event.tag).removeprefix(_CORE_TAG) if event.tag else ""
        if tag and tag not in ("!", "str", "int", "float", "bool", "null", "map", "seq"):
            raise UnreadableError(line, f"the tag {tag!r} is not supported; quote text with a '!'")
        before = self._values
        node = Node(None, self._file, line)
        if isinstance(event, events.ScalarEvent):
            is_text = tag in ("str", "!") or (event.style and not tag)
            node.value = event.value if is_text else _scalar(event.value, path)
        else:
            if isinstance(event, events.SequenceStartEvent):
                members: Iterable[Node]
                members = node.value = self._list(path)
            else:
                node.value = self._mapping(path)
                members = node.value.values()
            node.size += self._values - before
            node.height += max(map(_HEIGHT, members), default=0)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _list(self, path: tuple[str | int, ...]) -> list[Node]:
        items: list[Node] = []
        while not isinstance(event := next(self._events), events.SequenceEndEvent):
            items.append(self._node(event, (*path, len(items))))
        return items

    def _mapping(self, path: tuple[str | int, ...]) -> dict[str, Node]:
        members: dict[str, Node] = {}
        merge: Node | None = None
        for event in self._events:
            if type(event) is events.MappingEndEvent:
                break
            line = event.start_mark.line + 1
            if type(event) is not events.ScalarEvent:
                raise UnreadableError(line, "a key must be plain text")
            key, below = event.value, next(self._events)
            is_merge = key == "<<" and not event.style
            if type(below) is events.ScalarEvent and not (below.tag or below.anchor):  # Most are.
                self._spend(1, len(path) + 2, line)
                value = below.value if below.style else resolve_scalar(below.value)
                if type(value) in _NUMBERS and _is_respelt(below.value):
                    value = _scalar(below.value, (*path, key))
                member = Node(value, self._file, line)
            else:
                member = self._node(below, path if is_merge else (*path, key))
                member.line = line
            first = merge if is_merge else members.get(key)
            if first is not None:
                self.duplicates.append(Duplicate((*path, key), first, member))
            elif is_merge:
                merge = member
            else:
                members[key] = member
        if merge is not None:
            for source in merge.value if isinstance(merge.value, list) else [merge]:
                if not isinstance(source.value, dict):
                    raise UnreadableError(merge.line, "'<<' takes a mapping or a list of mappings")
                for key, member in source.value.items():
                    members.setdefault(key, member)
        return members

    def _spend(self, values: int, depth: int, line: int) -> None:
        self._values += values
        if depth > MAX_DEPTH:
            raise UnreadableError(line, f"nested more than {MAX_DEPTH} levels deep")
        if self._values > MAX_VALUES:
            # The next file starts afresh, or each would be blamed for this one.
            self._values = 0
            message = f"the pack has more than {MAX_VALUES:,} values once aliases are written out"
            raise UnreadableError(line, message)


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = f"this is not {encoding.upper()} text; save the file as UTF-8"
        raise UnreadableError(line, message) from None


def _scalar(text: str, path: tuple[str | int, ...]) -> Any:
    """As a number, the id `007` would name `7`. So it stays text where only text can stand."""
    if _is_respelt(text) and (field := pack_field_type(path)) and field.text and not field.number:
        return text
    return resolve_scalar(text)


@lru_cache(maxsize=4096)
def _is_respelt(text: str) -> bool:
    """Whether it is a number that doesn't print as it was written."""
    value = resolve_scalar(text)
    return type(value) in _NUMBERS and str(value) != text


@lru_cache(maxsize=4096)
def resolve_scalar(text: str) -> Any:
    """An unquoted scalar by the YAML 1.2 core schema, where `no` and `1:30` are text."""
    if text in _WORDS:
        return _WORDS[text]
    if _INTEGER.fullmatch(text) and len(text) < 100:
        return int(text)
    if _PREFIXED.fullmatch(text) and len(text) < 100:
        return int(text, 0)
    if _DECIMAL.fullmatch(text):
        return float(text)
    if _NOT_FINITE.fullmatch(text):
        return float(text.replace(".", ""))
    return text


def _syntax_error(error: MarkedYAMLError, text: str) -> UnreadableError:
    mark = error.problem_mark or error.context_mark
    line = mark.line + 1 if mark else 1
    if "'\\t'" in str(error.problem):
        return UnreadableError(line, "not valid YAML: found a tab; use spaces")
    # Text pasted from a web page looks right, and the parser may only stumble on the next line.
    for number, written in reversed(list(enumerate(text.split("\n")[:line], 1))[-2:]):
        if _ODD_SPACE.search(written):
            return UnreadableError(number, "not valid YAML: found a no-break or wide space")
    message = f"not valid YAML: {error.problem}"
    if error.context and error.context_mark and error.context_mark.line + 1 != line:
        message += f" ({error.context} that starts on line {error.context_mark.line + 1})"
    return UnreadableError(line, message)
