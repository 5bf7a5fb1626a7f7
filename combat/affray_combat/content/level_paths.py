"""Where in a pack's folder a zone's `level` is, on any system."""

from pathlib import Path, PureWindowsPath

from affray_combat.content.pack_paths import outside_fault


def path_fault(path: str) -> str | None:
    """Why `path` can't name a level."""
    if fault := outside_fault(path, "levels/keep.level"):
        return fault
    if PureWindowsPath(path).suffix.lower() in (".yaml", ".yml"):
        return "must name a baked level, and not one of the pack's YAML files"
    return None


def locate(folder: Path, path: str) -> Path:
    """`path` must have no `path_fault`."""
    return folder.joinpath(*PureWindowsPath(path).parts)
