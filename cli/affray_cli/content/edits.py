"""What a pull changes, entry by entry: in the YAML, and in the rows that lie over it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from affray_cli.content.emit import fields, lean, needed
from affray_cli.content.layers import Layers, divide
from affray_cli.content.restate import restate, restate_entry, says_entry, wanted_entry
from affray_cli.content.spread import Row
from affray_combat.content.field_types import FieldType
from affray_combat.content.inheritance import INHERITING, lineage, parent_of, section_source
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Path
from affray_combat.content.sheets.sheet import Sheet
from affray_combat.content.source import Source
from affray_services.merging.values import ABSENT, same

RowChanges = dict[str, Row | None]
"""By id: the cells that change, of which `ABSENT` ones are cleared, or None to remove the row."""

_NOT_WRITTEN = ("levels", "inheritance")


@dataclass(eq=False)
class Edit:
    """Of one entry, or of a part of the pack that has none. A side that lacks it is `ABSENT`."""

    path: Path
    before: Any
    after: Any
    """What the YAML has, and is to have."""
    rows: dict[Sheet, Row | None] = field(default_factory=dict)
    is_reshaped: bool = False
    """Whether its cells make no sense with the old YAML, as when they follow a step that moves."""
    is_removal: bool = False
    parent: str | None = None
    """What it is to extend."""

    @property
    def changes_yaml(self) -> bool:
        return not same(self.before, self.after)

    @property
    def changes_workbook(self) -> bool:
        return any(sheet.name for sheet in self.rows)


def find_edits(source: Source, pack: Pack) -> list[Edit]:
    written, edits = source.root.plain(), list[Edit]()
    kinds, required = FieldType([Pack]), needed(pack)
    for key, value in (fields(pack) or {}).items():
        if key in INHERITING:
            edits += _section_edits(source, written.get(key, {}), key, section_source(pack, key))
        elif key not in _NOT_WRITTEN and (key in written or key in required):
            before = written.get(key, ABSENT)
            after = restate(before, value, kinds.child(key), key)
            edits += [] if after is before else [Edit((key,), before, after)]
    return edits


def _section_edits(
    source: Source, written: dict[str, Any], section: str, entries: dict[str, Any]
) -> Iterator[Edit]:
    laid = source.data.get(section, {})
    sheets = [sheet for sheet in source.sheets if sheet.section == section]
    # A new entry gets no row in a workbook, since the YAML can take it without a person's help.
    roomiest = max(
        (sheet for sheet in sheets if not sheet.name), key=lambda it: len(it.rows), default=None
    )
    for id in laid | entries:
        path, before, old = (section, id), written.get(id, ABSENT), laid.get(id, ABSENT)
        homes = [sheet for sheet in sheets if id in sheet.rows]
        if id not in entries:
            yield Edit(path, before, ABSENT, dict.fromkeys(homes), True, is_removal=True)
            continue
        if same(old, entries[id]) or says_entry(
            section, old, wanted := wanted_entry(section, entries[id])
        ):
            continue
        new = lean(wanted) if old is ABSENT else restate_entry(section, old, wanted)
        if old is ABSENT and roomiest:
            homes = [roomiest]
        if not homes:
            yield Edit(path, before, new, parent=parent_of(new))
            continue
        has_yaml = bool(written) if old is ABSENT else before is not ABSENT
        had = Layers(before, {sheet: sheet.values.get(id, {}) for sheet in homes})
        has, is_reshaped = divide(section, had, old, new, wanted, has_yaml=has_yaml)
        changes = {sheet: _changed(had.rows[sheet], has.rows[sheet]) for sheet in homes}
        rows: dict[Sheet, Row | None] = {
            sheet: cells for sheet, cells in changes.items() if cells or old is ABSENT
        }
        yield Edit(path, before, has.yaml, rows, is_reshaped, parent=parent_of(new))


def _changed(old: Row, new: Row) -> Row:
    cells = {path: new.get(path, ABSENT) for path in new | old}
    return {path: each for path, each in cells.items() if not same(old.get(path, ABSENT), each)}


def held_back(source: Source, edits: list[Edit], *, cautious: bool = False) -> set[Edit]:
    """The edits that can't be made before a workbook is changed.

    A row may count the steps of a template, so an entry's whole family waits with it.
    `cautious` adds every edit that has a part in a workbook, and every removal.
    """

    def families(edit: Edit) -> set[Path]:
        section, *ids = map(str, edit.path)
        lines = (lineage(source.data.get(section, {}), id) for id in (*ids, edit.parent) if id)
        return {(section, line[-1]) for line in lines if line}

    held = {it for it in edits if it.changes_workbook and (it.is_reshaped or cautious)}
    waiting = {family for edit in held if not edit.is_removal for family in families(edit)}
    return held | {it for it in edits if (cautious and it.is_removal) or families(it) & waiting}


def yaml_with(source: Source, edits: list[Edit]) -> dict[str, Any]:
    """All that the YAML files have, once these edits are made."""
    data: dict[str, Any] = source.root.plain()
    for edit in filter(lambda edit: edit.changes_yaml, edits):
        *section, key = map(str, edit.path)
        holder = data.setdefault(section[0], {}) if section else data
        if edit.after is ABSENT:
            del holder[key]
        else:
            holder[key] = edit.after
    return data


def sheet_changes(edits: list[Edit]) -> dict[Sheet, RowChanges]:
    changes = defaultdict[Sheet, RowChanges](dict)
    for edit in edits:
        for sheet, cells in edit.rows.items():
            changes[sheet][str(edit.path[1])] = cells
    return changes


def columns_for(sheet: Sheet, changes: RowChanges) -> dict[Path, int]:
    """The columns that these changes add, to the right of all that the sheet has."""
    paths = (path for cells in changes.values() for path in cells or ())
    new = dict.fromkeys(path for path in paths if path not in sheet.columns)
    return {path: index for index, path in enumerate(new, max(map(len, sheet.grid)))}
