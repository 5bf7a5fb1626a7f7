"""Makes a folder's files say another pack: all of them, or none."""

import codecs
import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml.error import YAMLError

from affray_cli.content.emit import block, fields, lean, needed
from affray_cli.content.rewrite import Unsettled, rewrite
from affray_cli.content.spans import read_spans
from affray_cli.errors import CommandError
from affray_combat.content.loader import load_pack, yaml_files
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError
from affray_services.pack_diff import outline, plain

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


@dataclass
class Plan:
    """What a pull would do. `source` is what the folder says once `files` are written."""

    files: dict[Path, bytes]
    by_hand: list[str]
    """The changes to workbooks, which a person must make."""
    source: dict[str, Any]


def read_files(folder: Path) -> dict[Path, bytes]:
    """The pack's files, as the loader finds them."""
    return {path: path.read_bytes() for path in yaml_files(folder, [])}


def plan_files(folder: Path, old: dict[Path, bytes], pack: Pack) -> Plan:
    """The YAML files that must change for `old` to load as `pack`. Nothing is written."""
    files = {path: YamlFile.of(data) for path, data in old.items()}
    written = {
        (path, number): document.value
        for path, file in files.items()
        for number, document in enumerate(read_spans(file.text))
        if isinstance(document.value, dict)
    }
    shares, homeless = _share_out(written, pack.model_copy(update={"levels": {}}))
    for (path, number), wanted in shares.items():
        try:
            files[path].text = rewrite(files[path].text, number, wanted)
        except (Unsettled, YAMLError, LookupError):
            raise _beyond_editing(path) from None
    for section, entries in homeless.items():
        file = files.setdefault(folder / f"{section}.yaml", YamlFile(""))
        start = file.text and "\n---\n"
        file.text += f"{start}{block({section: lean(entries)}, 0, spread=2)}\n"
    new = {path: file.data() for path, file in files.items()}
    _verify(folder, new, pack)
    changed = {path: data for path, data in new.items() if data != old.get(path)}
    return Plan(changed, [], plain(outline(pack)))


def _share_out(
    written: dict[tuple[Path, int], dict[str, Any]], pack: Pack
) -> tuple[dict[tuple[Path, int], dict[str, Any]], dict[str, Any]]:
    """What each document is to say, and the sections that no document has."""
    shares: dict[tuple[Path, int], dict[str, Any]] = {place: {} for place in written}
    homeless = {}
    for section, value in (fields(pack) or {}).items():
        places = [place for place in written if section in written[place]]
        entries = fields(value)
        for place in places:
            had = written[place][section]
            kept = value if entries is None else {k: entries[k] for k in had or () if k in entries}
            shares[place][section] = None if had is None else kept
        if not places and section in needed(pack):
            homeless[section] = value
        elif entries:
            for key in needed(value):
                if not any(key in (written[place][section] or ()) for place in places):
                    home = _home(key, section, places, written, pack)
                    shares[home][section] = (shares[home][section] or {}) | {key: entries[key]}
    return shares, homeless


def _home(
    key: str, section: str, places: list[tuple[Path, int]], written: dict[Any, Any], pack: Pack
) -> tuple[Path, int]:
    """A new entry goes beside one that names it, or else where most of its section is."""

    def rank(place: tuple[Path, int]) -> tuple[bool, int]:
        neighbours = [
            entry
            for name, had in written[place].items()
            for id, entry in (fields(getattr(pack, name)) or {}).items()
            if id in (had or ())
        ]
        return repr(key) in repr(neighbours), len(written[place][section] or ())

    return max(places, key=rank)


def _verify(folder: Path, files: dict[Path, bytes], pack: Pack) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for path, data in files.items():
            copy = Path(scratch, path.relative_to(folder))
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(data)
        with suppress(PackError):
            if load_pack(scratch, absent=pack.levels).model_dump() == pack.model_dump():
                return
    raise _beyond_editing(folder)


def _beyond_editing(place: Path) -> CommandError:
    advice = "make the edits that `affray content diff` shows by hand, or pull into a new folder"
    return CommandError(f"{place} is written in a way that pull can't edit; {advice}")


def write_files(old: dict[Path, bytes], new: dict[Path, bytes]) -> None:
    """Replace these files, unless one is no longer as in `old`. A failure puts them all back."""
    drafts: dict[Path, Path] = {}
    done: list[Path] = []
    try:
        for path, data in new.items():
            drafts[path] = _draft(path, data)
        for path in new:
            if (path.read_bytes() if path.exists() else None) != old.get(path):
                raise CommandError(f"{path} was saved meanwhile, so nothing was changed; try again")
        for path, draft in drafts.items():
            draft.replace(path.resolve())
            done.append(path)
    except BaseException:
        for path in done:
            if path in old:
                _draft(path, old[path]).replace(path.resolve())
            else:
                path.unlink()
        raise
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _draft(path: Path, data: bytes) -> Path:
    """A hidden file beside the real one, so that a link stays a link."""
    real = path.resolve()
    if real.exists() and not os.access(real, os.W_OK):
        raise CommandError(f"{path} is read-only, so nothing was changed")
    real.parent.mkdir(parents=True, exist_ok=True)
    draft = real.with_name(f".{real.name}.{os.getpid()}.new")
    try:
        draft.write_bytes(data)
        if real.exists():
            shutil.copymode(real, draft)
    except OSError:
        draft.unlink(missing_ok=True)
        raise
    return draft
