"""`affray content export`: a pack's entries as a workbook, or one section's as a text file."""

import csv
import io
import os
import sys
from pathlib import Path
from typing import Final

from affray_cli.content.emit import inline
from affray_cli.content.folder import write_files
from affray_cli.content.tables import Table, table_of
from affray_cli.content.workbook import workbook
from affray_cli.errors import CommandError
from affray_cli.packs import ending_on_problems
from affray_cli.shell import shell_line
from affray_combat.content.inheritance import INHERITING
from affray_combat.content.loader import load_with_source
from affray_combat.content.sheets.cells import id_cell, to_text
from affray_combat.content.sheets.columns import header
from affray_combat.content.sheets.files import section_of_file
from affray_combat.content.source import Source

_DELIMITERS: Final = {".csv": ",", ".tsv": "\t"}


def export_pack(folder: Path, out: Path, *, force: bool) -> None:
    delimiter = _DELIMITERS.get(out.suffix.lower())
    sections = _sections_for(out)
    if out.is_dir():
        raise CommandError(f"{out} is a folder; name a file, such as {out / 'balance.xlsx'}")
    if out.exists() and not force:
        raise CommandError(f"{out} exists; choose another name, or pass --force to replace it")
    old = {out: out.read_bytes()} if out.exists() else {}
    with ending_on_problems():
        _, source = load_with_source(folder)
    tables = [table_of(name, source.data[name]) for name in sections if source.data.get(name)]
    if delimiter and not tables:  # An empty section can start as a sheet.
        tables = [Table(sections[0])]
    left_out = [line for table in tables for line in table.left_out]
    tables = [table for table in tables if table.rows or not table.left_out]
    is_read = any(Path(sheet.file).resolve() == out.resolve() for sheet in source.sheets)
    if left_out and (is_read or not tables):
        cause = "the pack reads that file, and would lose" if is_read else "no sheet can hold"
        raise CommandError("\n  ".join([f"{out} was not written, as {cause}:", *left_out]))
    warnings = [f"Left out {line}. Keep it where it is." for line in left_out]
    remarks = [
        f"{table.section}: each `{name}` is JSON in one cell, as its parts need too many columns."
        for table in tables
        for name in table.folded
    ]
    data = _text(tables[0], delimiter) if delimiter else workbook(tables, warnings + remarks)
    write_files(old, {out: data})
    counts = ", ".join(f"{table.section}: {len(table.rows):,}" for table in tables)
    print(f"Wrote {out} ({counts}).", *remarks, sep="\n")
    for warning in warnings:
        print(f"affray: warning: {warning}", file=sys.stderr)
    if not is_read:
        print(_next_steps(folder, out, source, tables))


def _sections_for(out: Path) -> tuple[str, ...]:
    if out.suffix.lower() == ".xlsx":
        return INHERITING
    if out.suffix.lower() not in _DELIMITERS:
        raise CommandError(f"{out} must end in .xlsx, .csv or .tsv")
    if not (section := section_of_file(out.stem)):
        raise CommandError(
            f"{out} holds one section, and must be named for it, as in skills{out.suffix}. "
            f"The sections are {', '.join(INHERITING)}; an .xlsx file holds them all"
        )
    return (section,)


def _text(table: Table, delimiter: str) -> bytes:
    """With a byte order mark, without which Excel doesn't take it for UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(["id", *(header(table.section, path) for path in table.columns)])
    for id, row in table.rows.items():
        columns = table.columns.items()
        cells = (to_text(row[path], kind) if path in row else "" for path, kind in columns)
        writer.writerow([id_cell(id), *cells])
    return text.getvalue().encode("utf-8-sig")


def _next_steps(folder: Path, out: Path, source: Source, tables: list[Table]) -> str:
    # Not resolved: the file is in the pack's folder even if a link leads there.
    home, file = (Path(os.path.abspath(path)) for path in (folder, out))
    is_inside = file.is_relative_to(home)
    listed = file.relative_to(home).as_posix() if is_inside else out.name
    move = "" if is_inside else f"move it into {folder} and "
    sections = {table.section for table in tables}
    others = dict.fromkeys(sheet.file for sheet in source.sheets if sheet.section in sections)
    lines = [
        f"To use it, {move}add this line to one of the pack's YAML files:",
        f"  sheets: {inline([listed])}",
        *(f"It has the values of {other} too, so take that out of `sheets`." for other in others),
        "Its cells then win over the YAML, so you can delete there what it has.",
        f"After an edit, run: {shell_line('affray', 'check', folder)}",
    ]
    return "\n".join(lines)
