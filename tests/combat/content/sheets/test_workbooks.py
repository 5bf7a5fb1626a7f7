"""What only a workbook has: several sheets, typed cells, formulas, formats and merged cells."""

import datetime
import io
import re
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from affray_combat.content.sheets import workbooks
from tests.support.sheet_packs import repacked, workbook

ROWS = [["id", "cost_mana", "cooldown_ms"], ["slash", 2.5, 1500], [10001, 0.3, 1500]]
CLEAN = workbook({"skills": ROWS})


def changed(**cells):
    def change(sheet):
        for name, value in cells.items():
            sheet[name] = value

    return workbook({"skills": ROWS}, change)


def with_formula(**result):
    """As a program that can't calculate saves one."""
    with xlsxwriter.Workbook(saved := io.BytesIO()) as book:
        sheet = book.add_worksheet("skills")
        for number, row in enumerate(ROWS):
            sheet.write_row(number, 0, row)
        sheet.write_formula("C2", "=1000+500", **result)
    return saved.getvalue()


def merged(sheet):
    sheet.merge_cells("C2:C3")
    sheet["A4"] = "Unused"
    sheet.merge_cells("A4:C4")


def grouped(sheet):
    sheet.insert_rows(1)
    sheet["A1"], sheet["B1"], sheet["C1"] = "id", "Price", "cooldown_ms"
    sheet.merge_cells("A1:A2")
    sheet.merge_cells("C1:C2")


def hidden(sheet):
    sheet.row_dimensions[2].hidden = sheet.column_dimensions["B"].hidden = True


def formatted(sheet):
    sheet["B3"].number_format = "0.0%"
    sheet["C2"].number_format = '#,##0 "%"'
    sheet["XFD1048576"].number_format = "0.00"


SAME = {
    "clean": lambda: CLEAN,
    "notes sheets": lambda: workbook({"Read me": [["id"]], " Skills": ROWS, "#old skills": ROWS}),
    "title and margin": lambda: workbook({"skills": [["Skills"], [], *([None, *r] for r in ROWS)]}),
    "numbers as text": lambda: changed(B2="2,5", C2=" 1 500 ", A3="10001.0"),
    "noise": lambda: changed(B3=0.3000000000000001, C2=1499.9999999999),
    "merged": lambda: workbook({"skills": ROWS}, merged),
    "header of two rows": lambda: workbook({"skills": ROWS}, grouped),
    "hidden": lambda: workbook({"skills": ROWS}, hidden),
    "formats": lambda: workbook({"skills": ROWS}, formatted),
    "saved result": lambda: with_formula(value=1500),
    "faults in notes": lambda: changed(D1="Notes", D2="=1/0", D3="#REF!", F9="=A1"),
    "totals of formulas": lambda: changed(A5="Total", B5="=SUM(B2:B3)"),
    "other sheets": lambda: workbook({"skills": ROWS, "Skills (old)": ROWS, "Items": ROWS}),
}


@pytest.mark.parametrize("variation", SAME)
def test_a_variation_reads_the_same(folder, variation):
    skills = folder.load({"game.xlsx": SAME[variation]()}).skills
    assert {id: (each.cost_mana, each.cooldown_ms) for id, each in skills.items()} == {
        "slash": (2.5, 1500),
        "10001": (0.3, 1500),
    }


def test_a_workbook_that_is_named_for_a_section_needs_no_named_sheet(folder):
    data = workbook({"Sheet1": ROWS, "Sheet2": [], "Sheet3": []})
    assert "slash" in folder.load({"skills.xlsx": data}).skills
    assert folder.warnings == []


def test_a_sheet_that_is_not_read_is_mentioned(folder):
    folder.load({"game.xlsx": workbook({"skills": ROWS, "Monsters": ROWS})})
    [warning] = folder.warnings
    assert warning.startswith("game.xlsx, sheet Monsters: not read")


def test_numeric_ids_are_text_in_references_too(folder):
    archetypes = [["id", "skills", "team"], [7, 10001, 2], [8, "10001.0, slash"], [9, "[10001]"]]
    pack = folder.load({"game.xlsx": workbook({"skills": ROWS, "archetypes": archetypes})})
    assert [pack.archetypes[id].skills for id in "789"] == [
        ("10001",),
        ("10001", "slash"),
        ("10001",),
    ]
    assert pack.archetypes["7"].team == "2"


def test_a_percent_cell_is_what_it_shows_to_a_field_that_counts_in_percent(folder):
    def in_percent(sheet):
        sheet["B2"].number_format = "0%"

    rows = [["id", "cost_percent", "skill"], ["cheap", -0.07, "slash"]]
    data = workbook({"talents": rows, "skills": ROWS}, in_percent)
    assert folder.load({"game.xlsx": data}).talents["cheap"].cost_percent == -7


def test_a_result_of_0_or_of_no_text_is_trusted_once_a_spreadsheet_has_saved_it(folder):
    saved = repacked(with_formula(), lambda xml: xml.replace("fullCalc", "x"), "xl/workbook.xml")
    below = "skills: {slash: {cooldown_ms: 9}}"
    assert folder.load({"game.xlsx": saved}, below).skills["slash"].cooldown_ms == 0
    blank = repacked(
        saved,
        lambda xml: xml.replace('"C2"', '"C2" t="str"').replace(
            ">0</v></c></row", "></v></c></row"
        ),
    )
    assert folder.load({"game.xlsx": blank}, below).skills["slash"].cooldown_ms == 9


def test_a_flag_that_libreoffice_saved_as_a_formula_needs_no_result(folder):
    data = workbook({"skills": [["id", "blocking"], ["a", "=TRUE()"], ["b", "=FALSE()"]]})
    skills = folder.load({"game.xlsx": data}).skills
    assert [skill.blocking for skill in skills.values()] == [True, False]


def archive(name):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as opened:
        opened.writestr(name, "<a/>")
    return saved.getvalue()


OLD = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
AT_C2 = "game.xlsx, sheet skills, cell C2: skills.slash.cooldown_ms: "
REFUSED = {
    AT_C2 + "must be at least 0, not -1": lambda: changed(C2=-1),
    AT_C2 + "is a formula with no saved value": lambda: changed(C2="=1000+500"),
    AT_C2 + "is a formula with no calculated value, only the 0": with_formula,
    AT_C2 + "holds the spreadsheet error #REF!": lambda: changed(C2="#REF!"),
    AT_C2 + "holds the spreadsheet error #DIV/0!": lambda: with_formula(value="#DIV/0!"),
    AT_C2 + "is a date or a time (2026-05-01)": lambda: changed(C2=datetime.date(2026, 5, 1)),
    AT_C2 + "is a date or a time (01:30:00)": lambda: changed(C2=datetime.time(1, 30)),
    AT_C2 + "'1.500' could be": lambda: changed(C2="1.500"),
    AT_C2 + "must be a number": lambda: changed(C2=True),
    "cell A4: is a formula with no saved value": lambda: changed(A4="=A3+1"),
    "cell D1: is a formula with no saved value": lambda: changed(D1="=A1"),
    "cell A2: is 1.23457E+17: a spreadsheet has rounded": lambda: changed(A2=123456789012345678),
    "sheet skills: reaches to XFD1048576": lambda: changed(XFD1048576="x"),
    "at most 10,000,000 cells": lambda: changed(ZZ100000="x"),
    "sheet skills: is empty": lambda: workbook({"skills": []}),
    "sheet Skils: unknown section; did you mean 'skills'?": lambda: workbook({"Skils": ROWS}),
    "has no sheet that is named for a section: it has 'Sheet1'": lambda: workbook({"Sheet1": ROWS}),
    "game.xlsx: is damaged, half saved": lambda: CLEAN[:-100],
    "or not an xlsx workbook": lambda: b"id,cost_mana\n",
    "sheet skills: is damaged": lambda: repacked(
        CLEAN, lambda xml: xml[: xml.index("</sheetD") - 30]
    ),
    "has cells with no address": lambda: repacked(CLEAN, lambda xml: re.sub(r' r="\w+"', "", xml)),
    "has a password, or is in the old xls format": lambda: OLD,
    "is not an xlsx workbook, whatever its name": lambda: archive("content.xml"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_cause(folder, cause):
    [problem] = folder.refusal({"game.xlsx": REFUSED[cause]()}).splitlines()
    assert cause in problem


def test_the_unpacked_size_is_limited(folder, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 1000)
    assert "unpacks to more than" in folder.refusal({"game.xlsx": CLEAN})


def test_a_file_that_excel_has_locked_says_so(folder, monkeypatch):
    def locked(path, *arguments, opened=Path.open, **options):
        if path.suffix == ".xlsx" and arguments == ("rb",):
            raise PermissionError(13, "Permission denied")
        return opened(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", locked)
    assert "if Excel has it open, close it" in folder.refusal({"game.xlsx": CLEAN})
