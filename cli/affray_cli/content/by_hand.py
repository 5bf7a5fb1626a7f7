"""Says what a person must change, since pull can't edit a workbook without losing parts of it."""

import os
from collections.abc import Iterator
from typing import Any

from affray_cli.content.edits import Edit, RowChanges, columns_for, sheet_changes
from affray_cli.content.emit import inline
from affray_cli.content.restate import pair_items
from affray_combat.content.field_types import field_type
from affray_combat.content.problems import Path
from affray_combat.content.sheets.cells import id_cell, to_text
from affray_combat.content.sheets.columns import header
from affray_combat.content.sheets.sheet import Sheet
from affray_combat.content.source import Source
from affray_services.merging.matching import in_order
from affray_services.merging.values import ABSENT, same


def lines(source: Source, edits: list[Edit], held: set[Edit]) -> list[str]:
    """A line for each change to a workbook, and for each part of the edits that were `held`."""
    said, waiting = list[str](), [edit for edit in edits if edit in held]
    in_workbooks = {sheet: each for sheet, each in sheet_changes(edits).items() if sheet.name}
    for sheet, changes in (sheet_changes(waiting) | in_workbooks).items():
        said += _sheet_lines(sheet, changes)
    for edit in waiting:
        for path, action in _yaml_changes(edit.path, edit.before, edit.after):
            said.append(f"{_file_of(source, edit)} ({'.'.join(map(str, path))}): {action}")
    return said


def _file_of(source: Source, edit: Edit) -> str:
    """No line is given, since the pull's other edits may move it."""
    node = source.root
    for key in edit.path:
        if key not in node.value:
            break
        node = node.value[key]
    return os.path.join(node.file, f"{edit.path[0]}.yaml") if node is source.root else node.file


def _sheet_lines(sheet: Sheet, changes: RowChanges) -> Iterator[str]:
    """Rows are deleted last, and from the bottom, so that every cell's name holds till then."""
    added = columns_for(sheet, changes)
    for path, column in added.items():
        place = sheet.locate(sheet.header_row, column)
        yield f"{place}: start a new column, named {header(sheet.section, path)}"
    columns, free_row = sheet.columns | added, len(sheet.grid)
    for id, cells in changes.items():
        if (row := sheet.rows.get(id)) is None:
            row, free_row = free_row, free_row + 1
            yield f"{sheet.locate(row, sheet.id_column)}: start a new row for {id_cell(id)}"
        for path in sorted(cells or (), key=columns.__getitem__):
            old = sheet.values.get(id, {}).get(path, ABSENT)
            was, now = (_shown(sheet, path, value) for value in (old, (cells or {})[path]))
            action = (
                f"change {was} to {now}" if was and now else f"enter {now}" if now else "clear it"
            )
            name = f"{sheet.section}.{id}.{header(sheet.section, path)}"
            yield f"{sheet.locate(row, columns[path])} ({name}): {action}"
    removed = (id for id, cells in changes.items() if cells is None)
    for id in sorted(removed, key=sheet.rows.__getitem__, reverse=True):
        yield f"{sheet.locate(sheet.rows[id])} ({sheet.section}.{id}): delete the row"


def _shown(sheet: Sheet, path: Path, value: Any) -> str:
    """What to type. Text that starts with `=` is quoted, so that typing it makes no formula."""
    kind = field_type(sheet.section, path)
    return "" if value is ABSENT or kind is None else to_text(value, kind, sheet.decimal)


def _yaml_changes(path: Path, old: Any, new: Any) -> Iterator[tuple[Path, str]]:
    """Paths lead into `old`."""
    if same(old, new):
        return
    if new is ABSENT:
        yield path, "delete it"
    elif old is ABSENT:
        yield path, f"add it, as {inline(new)}"
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _yaml_changes((*path, key), old.get(key, ABSENT), new.get(key, ABSENT))
    elif isinstance(old, list) and isinstance(new, list) and old and isinstance(old[0], dict):
        stayed = in_order(pair_items(path[-1], old, new))
        for index, item in enumerate(old):
            kept = new[stayed[index]] if index in stayed else ABSENT
            yield from _yaml_changes((*path, index), item, kept)
        for index, item in enumerate(new):
            if index not in stayed.values():
                after = [origin for origin, to in stayed.items() if to > index]
                where = (
                    ((*path, after[0]), "insert before it") if after else (path, "add at its end")
                )
                yield where[0], f"{where[1]}: {inline(item)}"
    else:
        yield path, f"change it to {inline(new)}"
