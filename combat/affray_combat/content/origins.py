"""Where an inherited value was written, so that a problem with it is reported there, and once."""

from collections.abc import Iterable, Mapping
from typing import Any

from affray_combat.content.field_types import entry_type
from affray_combat.content.inheritance import (
    INHERITING,
    KEYWORDS,
    inherits,
    lineage,
    own_fields,
    position,
    resolved,
    some_of,
)
from affray_combat.content.problems import Path, Problem


def at_origins(source: Mapping[str, Any], problems: Iterable[Problem]) -> list[Problem]:
    """Problems of resolved entries as problems of the source. Each names those that inherit it."""
    finder = _Finder(source)
    heirs: dict[Problem, dict[str, None]] = {}
    for problem in problems:
        origin = finder.origin(problem.path)
        moved = problem if origin == problem.path else Problem(origin, problem.message)
        reached = heirs.setdefault(moved, {})
        if origin[:2] != problem.path[:2]:
            reached[str(problem.path[1])] = None
    return [
        Problem(each.path, f"{each.message} (inherited by {some_of(list(ids))})") if ids else each
        for each, ids in heirs.items()
    ]


class _Finder:
    def __init__(self, source: Mapping[str, Any]) -> None:
        self._source = source
        self._resolved: dict[tuple[str, str], Any] = {}

    def origin(self, path: Path) -> Path:
        """`path` itself, unless an ancestor wrote what is there."""
        if len(path) < 3 or path[0] not in INHERITING or path[2] in KEYWORDS:
            return path
        section, id, rest = str(path[0]), str(path[1]), path[2:]
        entries = self._source.get(section)
        if not isinstance(entries, dict) or not inherits(entries.get(id)):
            return path
        line, nearest = lineage(entries, id), None
        for writer, parent in zip(line, (*line[1:], None), strict=True):
            base = self._whole(section, parent) if parent else {}
            own = entries[writer] if inherits(entries[writer]) else self._whole(section, writer)
            written, rest_below = _follow(own, base, rest, section)
            nearest = nearest or (section, id, *written)
            if rest_below is None:
                return (section, writer, *written) if _has(own, written) else nearest
            rest = rest_below
        return nearest or path

    def _whole(self, section: str, id: str) -> Any:
        if (section, id) not in self._resolved:
            entry = self._source[section][id]
            whole = resolved(self._source, section, id) if inherits(entry) else own_fields(entry)
            self._resolved[section, id] = whole
        return self._resolved[section, id]


def _follow(own: Any, base: Any, path: Path, section: str) -> tuple[Path, Path | None]:
    """A resolved path as `own` spells it, and as `base` does if the value comes from there."""
    kind, written, below = entry_type(section), list[str | int](), list[str | int]()
    for depth, step in enumerate(path):
        rest = path[depth:]
        if not isinstance(own, dict) or not (kind.item or kind.merges(base, own)):
            if not (isinstance(own, dict) and step in own):
                return (*written, *rest), None
            base = {}
        key = inherited = step
        if kind.item and isinstance(step, int):
            inherited = step
            for gone in sorted(position(at) or 0 for at, item in own.items() if item is None):
                inherited += gone <= inherited
            key = inherited if inherited in own else str(inherited)
        if key not in own:
            return (*written, key, *rest[1:]), (*below, inherited, *rest[1:])
        written.append(key)
        below.append(inherited)
        kind = kind.at(key)
        own, base = own[key], base[inherited] if _has(base, (inherited,)) else None
    return tuple(written), None


def _has(value: Any, path: Path) -> bool:
    for step in path:
        in_list = isinstance(value, list | tuple) and isinstance(step, int) and step < len(value)
        if not (in_list or (isinstance(value, dict) and step in value)):
            return False
        value = value[step]
    return True
