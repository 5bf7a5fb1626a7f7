"""Where in a pack's folder a file that the pack names is, on any system."""

import difflib
import os
from pathlib import Path, PureWindowsPath


def outside_fault(path: str, example: str) -> str | None:
    """Why `path` can't name a file of the pack. `affray content pull` writes to any that can."""
    parsed = PureWindowsPath(path)  # It takes either slash.
    if parsed.anchor:
        return f"must be relative to the pack's folder, such as {example}"
    if ".." in parsed.parts:
        return "must stay inside the pack's folder, so it can't have `..`"
    if not parsed.parts or any(part.startswith(".") for part in parsed.parts):
        return "must name a file that is not hidden, nor in a hidden folder"
    if not path.isprintable() or ":" in path:
        return "has a character that a file's name can't have"
    return None


def spelling_hint(file: Path) -> str:
    """A name that differs only in case works on Windows and macOS, and then not on a server."""
    names = {name.lower(): name for name in next(os.walk(file.parent), ("", (), ()))[2]}
    close = difflib.get_close_matches(file.name.lower(), names, 1, 0.8)
    return f"; did you mean {names[close[0]]}?" if close else ""
