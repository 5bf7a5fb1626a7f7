"""The files that a pack lists under `sheets`, and the section that each sheet is for."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from affray_combat.content.level_paths import locate
from affray_combat.content.locations import FileProblem, Location
from affray_combat.content.pack import SECTIONS
from affray_combat.content.pack_paths import outside_fault, spelling_hint
from affray_combat.content.sheets import text_files, words
from affray_combat.content.sheets.rows import read_rows
from affray_combat.content.sheets.sheet import Sheet, SheetError
from affray_combat.content.yaml_reader import Node

MAX_FILE_BYTES: Final = 32 * 2**20
MAX_FILES: Final = 1000
MAX_PACK_CELLS: Final = 20_000_000

_SECTIONS: Final = tuple(name for name in SECTIONS if name != "levels")
_TEXT: Final = (".csv", ".tsv")
_WORKBOOKS: Final = (".xlsx", ".xlsm")
_COMPOUND_FILE: Final = b"\xd0\xcf\x11\xe0"
_NAMES: Final = f"one of {', '.join(_SECTIONS)}"


def listed_files(folder: Path, lists: list[Node], problems: list[FileProblem]) -> dict[Path, Node]:
    """Each file once, with the place that names it. `lists` are the values of `sheets`."""
    files: dict[Path, Node] = {}
    for listed in lists:
        if listed.value is not None and not isinstance(listed.value, list):
            message = "must be a list of files, such as [skills.csv]"
            problems.append(FileProblem(("sheets",), message, listed.file, listed.line))
            continue
        for item in listed.value or ():
            if fault := _path_fault(item.value):
                problems.append(FileProblem(("sheets",), fault, item.file, item.line))
            else:
                files.setdefault(locate(folder, item.value), item)
            if len(files) > MAX_FILES:
                message = f"a pack can list at most {MAX_FILES:,} files"
                problems.append(FileProblem(("sheets",), message, item.file, item.line))
                return {}
    return files


def read_sheets(
    files: dict[Path, Node], problems: list[FileProblem], warnings: list[FileProblem]
) -> list[Sheet]:
    sheets, cells = list[Sheet](), 0
    for file, item in files.items():
        if not os.path.isfile(file):
            message = f"there is no file {item.value} in the pack's folder{spelling_hint(file)}"
            problems.append(FileProblem(("sheets",), message, item.file, item.line))
            continue
        for sheet in _grids(file, problems, warnings):
            if (cells := cells + sum(map(len, sheet.grid))) > MAX_PACK_CELLS:
                message = f"the pack's sheets have more than {MAX_PACK_CELLS:,} cells in all"
                problems.append(sheet.problem(message))
                return sheets
            try:
                read_rows(sheet, problems, warnings)
                sheets.append(sheet)
            except SheetError as error:
                problems.append(sheet.problem(str(error)))
    return sheets


def _path_fault(path: object) -> str | None:
    if not isinstance(path, str):
        return "each item must be the path of a file, such as skills.csv"
    if fault := outside_fault(path, "sheets/skills.csv"):
        return f"{path} {fault}"
    if "*" in path:
        return f"{path} is a pattern; list each file"
    if not path.lower().endswith(_TEXT + _WORKBOOKS):
        return f"{path} is not a .csv, .tsv or .xlsx file; save it as one of those"
    return None


def _grids(file: Path, problems: list[FileProblem], warnings: list[FileProblem]) -> Iterator[Sheet]:
    sheet = Sheet(str(file), "", section_of_file(file.stem) or "")
    try:
        data = _read(file)
        if file.suffix.lower() in _WORKBOOKS:
            yield from _workbook_grids(sheet, data, problems, warnings)
            return
        if data.startswith(b"PK\x03\x04"):
            raise SheetError("is a workbook, whatever its name; end its name with .xlsx")
        if not sheet.section:
            near = words.nearest(words.fold(file.stem.rpartition(" - ")[2]), _SECTIONS)
            hint = f"did you mean {near}{file.suffix}?" if near else f"that is {_NAMES}"
            raise SheetError(f"a file must be named for its section; {hint}")
        text_files.fill(sheet, data)
        yield sheet
    except SheetError as error:
        problems.append(sheet.problem(str(error), error.row))


def _workbook_grids(
    whole: Sheet, data: bytes, problems: list[FileProblem], warnings: list[FileProblem]
) -> Iterator[Sheet]:
    from affray_combat.content.sheets.workbooks import Workbook  # Most packs have none.

    book = Workbook(data)
    names = [name for name in book.names if not words.is_notes(name.strip())]
    sections = {name: words.fold(name) for name in names if words.fold(name) in _SECTIONS}
    names = [name for name in names if name in sections or not book.is_empty(name)]
    if not sections and whole.section and len(names) == 1:
        sections = {names[0]: whole.section}
    before = len(problems)
    for name in names:
        sheet = Sheet(whole.file, name, sections.get(name, ""))
        if sheet.section:
            try:
                book.fill(sheet)
                yield sheet
            except SheetError as error:
                problems.append(sheet.problem(str(error)))
        elif near := words.nearest(words.fold(name), {*_SECTIONS} - {*sections.values()}):
            message = f"unknown section; did you mean {near!r}? If not, start its name with #"
            problems.append(sheet.problem(message))
        else:
            message = "not read, since it is named for no section; start its name with # to say so"
            warnings.append(sheet.problem(message))
    if not sections and len(problems) == before:
        found = ", ".join(map(repr, book.names))
        message = f"has no sheet that is named for a section: it has {found}, and needs {_NAMES}"
        problems.append(Location(whole.file).problem((), message))


def section_of_file(stem: str) -> str | None:
    """Google Sheets gives `Game - Skills.csv`, and a second download `Game - Skills (1).csv`."""
    for name in (stem.rpartition(" - ")[2], stem):
        if found := set(re.split(r"[\W_]+", name.lower())).intersection(_SECTIONS):
            return found.pop() if len(found) == 1 else None
    return None


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        hint = "; if Excel has it open, close it" if isinstance(error, PermissionError) else ""
        raise SheetError(f"can't be read: {error.strerror}{hint}") from None
    if len(data) > MAX_FILE_BYTES:
        raise SheetError(f"is larger than {MAX_FILE_BYTES // 2**20} MiB; split it")
    if not data:
        raise SheetError("is empty; save or export it again")
    if data.startswith(b"version https://git-lfs"):
        raise SheetError("is only a Git LFS pointer; fetch the file with `git lfs pull`")
    if data.startswith(_COMPOUND_FILE):
        raise SheetError("has a password, or is in the old xls format; save it as a plain .xlsx")
    return data
