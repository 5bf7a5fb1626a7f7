"""Shares a pack's sections out among its YAML files, so that each entry stays where it is."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ruamel.yaml.error import YAMLError

from affray_cli.content.emit import block
from affray_cli.content.rewrite import Unsettled, rewrite
from affray_cli.content.spans import read_spans
from affray_cli.errors import CommandError

_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")


@dataclass
class YamlFile:
    """`text` has no byte order mark, and its lines end in "\\n" unless the file mixes endings."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    newline: str = "\n"

    @classmethod
    def of(cls, data: bytes) -> "YamlFile":
        marks = {name: codecs.encode("\ufeff", name) for name in _ENCODINGS}
        encoding = next((name for name in marks if data.startswith(marks[name])), "utf-8")
        whole = data.decode(encoding)
        text = whole.lstrip("\ufeff")
        mark = marks[encoding] * (len(whole) - len(text))
        for newline in ("\r\n", "\r"):
            if "\n" not in text.replace(newline, "") and newline in text:
                return cls(text.replace(newline, "\n"), encoding, mark, newline)
        return cls(text, encoding, mark)

    def data(self) -> bytes:
        return self.mark + self.text.replace("\n", self.newline).encode(self.encoding)


class _Document:
    """One that has sections: what it has written, and what it is to say."""

    def __init__(self, written: dict[str, Any], data: dict[str, Any]) -> None:
        self.written = written
        self.share = {
            section: had if section == "sheets" else _share(had, data[section])
            for section, had in written.items()
            if section in data or section == "sheets"
        }

    def add(self, section: str, key: str, entry: Any) -> None:
        self.share[section] = self.share[section] or {}
        self.share[section][key] = entry

    def suits(self, section: str, key: str) -> tuple[bool, int]:
        """A new entry goes beside one that names it, or else where most of its section is."""
        return key in self._names, len(self.written[section] or ())

    @cached_property
    def _names(self) -> set[str]:
        return set(_texts(self.share))


def rewrite_files(folder: Path, old: dict[Path, bytes], data: dict[str, Any]) -> dict[Path, bytes]:
    """YAML files that have `data` between them, and are otherwise like `old`."""
    files = {path: YamlFile.of(content) for path, content in old.items()}
    spans = {path: read_spans(file.text) for path, file in files.items()}
    documents = {
        span: _Document(span.value, data)
        for each in spans.values()
        for span in each
        if isinstance(span.value, dict)
    }
    homeless = {}
    for section, value in data.items():
        homes = [each for each in documents.values() if section in each.written]
        if not homes:
            homeless[section] = value
        elif isinstance(value, dict):
            housed = {key for home in homes for key in home.written[section] or ()}
            for key, entry in value.items():
                if key not in housed:
                    max(homes, key=lambda it: it.suits(section, key)).add(section, key, entry)
    for path, file in files.items():
        wanted = [documents[it].share if it in documents else it.value for it in spans[path]]
        try:
            file.text = rewrite(file.text, spans[path], wanted)
        except (Unsettled, YAMLError, LookupError):
            raise beyond_editing(path) from None
    for section, value in homeless.items():
        file = files.setdefault(folder / f"{section}.yaml", YamlFile(""))
        start = file.text and "\n---\n"
        file.text += f"{start}{block({section: value}, 0, spread=2)}\n"
    return {path: file.data() for path, file in files.items()}


def beyond_editing(place: Path | str) -> CommandError:
    advice = "make the edits that `affray content diff` shows by hand, or pull into a new folder"
    return CommandError(f"{place} is written in a way that pull can't edit; {advice}")


def _share(had: Any, value: Any) -> Any:
    if had is None and isinstance(value, dict):
        return None
    return {key: value[key] for key in had if key in value} if isinstance(value, dict) else value


def _texts(value: Any) -> Iterator[str]:
    """Every key and text in it, at any depth."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _texts(each)
