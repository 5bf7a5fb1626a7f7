"""The events of YAML 1.2 text, as PyYAML's classes.

ruamel.yaml says what a text means. libyaml is thirty times as quick but follows YAML 1.1, so it
gets only the texts that both read alike, which are nearly all.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, Final

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.scanner import Scanner

_TEXT: Final = "[^\0\r\n\x85\u2028\u2029]"
_READ_DIFFERENTLY: Final = [
    re.compile("[\x85\u2028\u2029\ufeff]"),  # Line breaks in 1.1, and a stray byte order mark.
    re.compile(r"[&*][A-Za-z0-9_-]+[:?%@`]"),  # Where an anchor's name ends.
    re.compile(r"!(?<![^\s\[{,]!)\S*[,!]"),  # Where a tag ends.
    re.compile(r"[\[{,]\s*[:?]"),  # An item that starts like a key or a value.
    re.compile(r"&[\w-]+\s+[:?]"),  # The same, after an anchor.
    re.compile("%YAML"),
]


def parse(text: str) -> Iterator[Any]:
    """Raises the errors of ruamel.yaml."""
    given = 0
    if not any(pattern.search(text) for pattern in _READ_DIFFERENTLY):
        with suppress(yaml.YAMLError):  # It refuses some of 1.2, such as an anchor in Chinese.
            for event in iter(yaml.CBaseLoader(text).get_event, None):
                given += 1
                yield event
            return
    parser = YAML(typ="safe", pure=True)
    parser.Scanner = _LineScanner
    yield from map(_as_pyyaml, islice(parser.parse(text), given, None))


def _as_pyyaml(event: Any) -> Any:
    same = object.__new__(getattr(yaml.events, type(event).__name__))
    for name in ("start_mark", "end_mark", "anchor", "tag", "value", "style", "flow_style"):
        setattr(same, name, getattr(event, name, None))
    return same


class _LineScanner(Scanner):
    """Goes through a `|` block by lines, and not by characters."""

    def scan_block_scalar(self, style: Any, rt: bool | None = False) -> Any:
        self._is_literal = style == "|"
        return super().scan_block_scalar(style, rt)

    def scan_block_scalar_breaks(self, indent: int) -> Any:
        """What this returns goes before the next line, so it may take all lines but the last."""
        taken, end = super().scan_block_scalar_breaks(indent)
        reader = self.reader
        if self._is_literal and reader.column == indent > 0:
            line = re.compile(f"({_TEXT}++)\r?\n {{{indent}}}(?={_TEXT})")
            while found := line.match(reader.buffer, reader.pointer):
                taken += found[1], "\n"
                reader.index += found.end() - reader.pointer
                reader.pointer, reader.line = found.end(), reader.line + 1
        return taken, end
