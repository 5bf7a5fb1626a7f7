"""A pack as its files have it, unchecked, and where each of its values was written."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Final

from affray_combat.content.field_types import field_type
from affray_combat.content.locations import FileProblem, Location
from affray_combat.content.problems import Path, rationing_suggestions, suggest
from affray_combat.content.sheets.layering import Layering
from affray_combat.content.sheets.sheet import Cell, Sheet
from affray_combat.content.yaml_reader import Node

MAX_OVERRIDES_SHOWN: Final = 5

_IN_FORMULA: Final = re.compile(r"^column ([0-9]+): ")
_USUAL_ID: Final = re.compile(r"[a-z0-9_\-]+")


@dataclass
class Source:
    root: Node
    """What the YAML files have."""
    data: dict[str, Any]
    """That, with the sheets' rows laid over it."""
    sheets: list[Sheet] = field(default_factory=list)
    warnings: list[FileProblem] = field(default_factory=list)
    """About the sheets."""

    def add_sheets(self, sheets: list[Sheet]) -> list[FileProblem]:
        """Returns what stops their rows from being laid."""
        layering, written = Layering(), self.data
        self.sheets, self.data = sheets, layering.lay(written, sheets)
        self.warnings += self._overrides(layering.overridden)
        with rationing_suggestions():
            self.warnings += _doubtful_rows(written, sheets)
            problems = [
                self.problem(each.path, each.message + _if_unwritten(written, each.path))
                for each in layering.problems
            ]
        for path, *both in layering.clashes:
            first, second = (s.locate(s.rows[str(path[1])], s.columns[path[2:]]) for s in both)
            problems.append(second.problem(path, f"is given another value at {first}"))
        return problems

    def problem(self, path: Path, message: str) -> FileProblem:
        place = self.place(path)
        return place.problem(path, self._for_a_cell(path, message) if place.cell else message)

    def _for_a_cell(self, path: Path, message: str) -> str:
        if fault := _IN_FORMULA.match(message):  # Its column would be taken for one of the sheet's.
            cell, kind = self.cell(path), field_type(str(path[0]), path[2:])
            shown = repr(cell.value[:60]) if cell and isinstance(cell.value, str) else "it"
            what = "is not a number, so it is" if kind and kind.number else "is"
            rest = message[fault.end() :]
            return f"{shown} {what} read as a formula; at character {fault[1]}: {rest}"
        if path[-1] == "do" and message.startswith("is required") and not self._is_written(path):
            return f"is required, as the row adds step {path[-2]} (lists count from 0)"
        return message

    def _is_written(self, path: Path) -> bool:
        """Whether YAML or one cell has the mapping that `path` ends in."""
        return _descend(self.root, path)[1] >= len(path) - 1 or self.cell(path) is not None

    def cell(self, path: Path) -> Cell | None:
        """The filled cell that sets `path`, or that holds it as part of a whole list or mapping."""
        below = _texts(path[2:])
        holders = (each for each in self._cells(path) if _starts(below, _texts(each.path)))
        return max(holders, key=lambda cell: len(cell.path), default=None)

    def place(self, path: Path) -> Location:
        """Where the value at `path` is or, for one that is missing, where it should be."""
        node, depth = _descend(self.root, path)
        rows = list(self._rows(path))
        below, holder = _texts(path[2:]), self.cell(path)
        if holder and _holds(holder.value, below[len(holder.path) :]):
            return holder.location
        if not rows or (depth == len(path) and not holder):
            return Location(node.file, node.line)
        for sheet, row in rows:
            for column_path, column in sheet.columns.items():
                if _texts(column_path) == below:
                    return sheet.locate(row, column)
        for length in range(len(below), 0, -1):
            if cell := next(self._cells_under(path[: length + 2]), None):
                return cell.location
            if depth == length + 2 and not holder:
                break
        sheet, row = rows[0]
        return Location(node.file, node.line) if depth >= 2 else sheet.locate(row, sheet.id_column)

    def _rows(self, path: Path) -> Iterator[tuple[Sheet, int]]:
        for sheet in self.sheets if len(path) > 1 else ():
            if sheet.section == path[0] and (row := sheet.rows.get(str(path[1]))) is not None:
                yield sheet, row

    def _cells(self, path: Path) -> Iterator[Cell]:
        """Those of the entry that `path` leads into."""
        for sheet, row in self._rows(path):
            for below, value in sheet.values[str(path[1])].items():
                yield Cell(sheet, row, sheet.columns[below], below, value)

    def _cells_under(self, path: Path) -> Iterator[Cell]:
        return (cell for cell in self._cells(path) if _starts(_texts(cell.path), _texts(path[2:])))

    def _overrides(self, overridden: list[tuple[Path, Any]]) -> Iterator[FileProblem]:
        shown, more = overridden[:MAX_OVERRIDES_SHOWN], len(overridden) - MAX_OVERRIDES_SHOWN
        for number, (path, old) in enumerate(shown, 1):
            node, _ = _descend(self.root, path)
            value = "this" if isinstance(old, dict | list) else json.dumps(old, ensure_ascii=False)
            cell = self.cell(path) or next(self._cells_under(path))
            value = value if len(value) <= 60 else f"{value[:57]}..."
            message = f"{value} is not used, since {cell.location} overrides it"
            if number == len(shown) and more > 0:
                message += f"; cells override {more:,} more"
            yield FileProblem(path, message, node.file, node.line)


def _doubtful_rows(written: dict[str, Any], sheets: list[Sheet]) -> Iterator[FileProblem]:
    """Rows that make a new entry, and were probably not meant to."""
    for sheet in sheets:
        entries = found if isinstance(found := written.get(sheet.section), dict) else {}
        alike = {name.lower().lstrip("0"): name for name in entries}
        new = [name for name in sheet.rows if name not in entries]
        # In a sheet that is mostly for entries of the YAML, a slip leaves one without its row.
        missed = entries.keys() - sheet.rows if 2 * len(new) <= len(sheet.rows) else ()
        for name in new:
            if other := alike.get(name.lower().lstrip("0")):
                message = f"makes a new entry, and does not change {other!r}"
            elif (
                missed
                and ("extends",) not in sheet.values[name]
                and (hint := suggest(name, missed, 0.75))
            ):
                message = f"makes a new entry{hint}"
            elif sheet.columns and not sheet.values[name] and not _USUAL_ID.fullmatch(name):
                message = "makes an entry with no fields; if it is a heading, start it with #"
            else:
                continue
            yield sheet.problem(message, sheet.rows[name], sheet.id_column, (sheet.section, name))


def _if_unwritten(written: dict[str, Any], path: Path) -> str:
    """For a row that changes an item of a list, and has no entry under it."""
    entries = written.get(str(path[0])) or {}
    if path[1] in entries:
        return ""
    return f", and the YAML has no {path[1]!r}{suggest(str(path[1]), entries)}"


def _descend(root: Node, path: Path) -> tuple[Node, int]:
    """The deepest node on the way to `path`, and how many steps down it is."""
    node = root
    for depth, step in enumerate(path):
        try:
            below = node.value[str(step) if isinstance(node.value, dict) else step]
        except (KeyError, IndexError, TypeError):
            return node, depth
        if not isinstance(below, Node):
            return node, depth
        node = below
    return node, len(path)


def _holds(value: Any, path: tuple[str, ...]) -> bool:
    for key in path:
        if isinstance(value, list) and key.isdecimal() and int(key) < len(value):
            value = value[int(key)]
        elif isinstance(value, dict) and key in value:
            value = value[key]
        else:
            return False
    return True


def _texts(path: Path) -> tuple[str, ...]:
    """A position is an `int` in a list, and text in a mapping of positions."""
    return tuple(map(str, path))


def _starts(path: tuple[str, ...], start: tuple[str, ...]) -> bool:
    return path[: len(start)] == start
