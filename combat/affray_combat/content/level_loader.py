"""Opens the level files that a pack's zones name, for `Pack.levels`."""

import os
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from affray_combat.content import level_library
from affray_combat.content.inheritance import is_abstract, own_fields, writer_of
from affray_combat.content.level_file import MAX_FILE_BYTES, Level, LevelError
from affray_combat.content.level_paths import locate, path_fault
from affray_combat.content.levels import LevelInfo
from affray_combat.content.pack_paths import spelling_hint

_SOURCES = (".glb", ".gltf", ".obj", ".png", ".raw", ".r16")
_LFS_POINTER = b"version https://git-lfs"


def load_levels(
    folder: Path, zones: Any, absent: Mapping[str, LevelInfo]
) -> tuple[dict[str, LevelInfo], dict[str, str]]:
    """The entries by path, and what is wrong with each zone whose file can't be opened.

    `zones` is the section as it was typed, where a zone may inherit its `level`. A fault is
    with the zone that names the file. Each entry keeps its level open.
    """
    entries, faults = dict[str, LevelInfo](), dict[str, str]()
    for id, zone in zones.items() if isinstance(zones, dict) else ():
        if is_abstract(zone) or (name := writer_of(zones, id, "level")) is None:
            continue
        path = own_fields(zones[name])["level"]
        if isinstance(path, str) and path not in entries and not path_fault(path):
            file = locate(folder, path)
            try:
                stands_in = path in absent and not os.path.exists(file)
                entries[path] = absent[path] if stands_in else _entry_of(_open(file))
            except LevelError as error:
                faults[name] = f"can't open {path}: {error}"
    return dict(sorted(entries.items())), faults


def _entry_of(level: Level) -> LevelInfo:
    entry = level.info.model_copy()
    weakref.finalize(entry, id, level)  # It refers to the level until the entry is gone.
    return entry


def _open(file: Path) -> Level:
    data = _read(file)
    if data.startswith(_LFS_POINTER):
        raise LevelError("it is only a Git LFS pointer; fetch the file with `git lfs pull`")
    if not data:
        raise LevelError("it is empty; bake it again")
    if file.suffix.lower() in _SOURCES and not data.startswith(b"PK"):
        bake = f"affray level bake {file.name} {file.stem}.level"
        raise LevelError(f"it is not baked; run `{bake}`, and name the result here")
    return level_library.add(data)


def _read(file: Path) -> bytes:
    try:
        if file.exists() and not file.is_file():
            raise LevelError("it is not a file")
        if (size := file.stat().st_size) > MAX_FILE_BYTES:
            raise LevelError(f"it has {size:,} bytes; the most is {MAX_FILE_BYTES:,}")
        return file.read_bytes()
    except FileNotFoundError:
        raise LevelError(
            f"there is no such file in the pack's folder{spelling_hint(file)}"
        ) from None
    except OSError as error:
        raise LevelError(error.strerror) from None
