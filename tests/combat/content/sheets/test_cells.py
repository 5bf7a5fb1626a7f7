"""Whatever is written to a cell or a header is read back, and every field has a type."""

import csv
import io
import random

import pytest
import xlsxwriter

from affray_combat.content.field_types import entry_type, field_type
from affray_combat.content.loader import read_source
from affray_combat.content.pack import SECTIONS
from affray_combat.content.sheets.cells import id_cell, to_cell, to_text
from affray_combat.content.sheets.columns import header

PIECES = [
    *"=+-@#\"'\\,;.%[]{} \t\n\r\0\x1b\xa0\u200b\u0301e017",
    *(
        "null",
        "TRUE",
        "1-Mar",
        "#REF!",
        "_x000D_",
        "<r>",
        "</r>",
        "1,234",
        "1E+15",
        "火",
        "😀",
        '""',
    ),
]
NUMBERS = [0, -5, 1.234, -1234.567, 0.1 + 0.2, 1 / 3, 1e-9, 1e12, 2**53, 1e300, 123456.789012345]
IDS = ["total", "ID", "null", "007", "1-Mar", "1e5", "-a", "123456789012345678", "火球", "e\u0301"]


def texts(count):
    chance = random.Random(1)
    return ["", *PIECES, *("".join(chance.choices(PIECES, k=3)) for _ in range(count))]


def sample():
    """Values by id and path."""
    paths = [("description",), ("steps", 0, "amount"), ("data", "x")]
    rows = [dict.fromkeys(paths, text) for text in texts(600)]
    rows += [dict.fromkeys([*paths[1:], ("cost_mana",)], number) for number in NUMBERS]
    rows += [{("data", "x"): value} for value in (None, True, [], {}, [1, "a"], {"a": texts(50)})]
    rows += [{("requires",): [id], ("school",): id, ("blocked_by",): IDS} for id in IDS]
    keys = [*texts(100), "Icon", "0", "a.b", "id", "a[0]"]
    rows += [{("data", "keys", key): 1 for key in keys}]
    return dict(zip([*IDS, *map(str, range(len(rows)))], rows, strict=False))


def grid(rows, spell):
    paths = list({path: None for row in rows.values() for path in row})
    yield ["id", *(header("skills", path) for path in paths)]
    for id, row in rows.items():
        cells = (spell(row[p], field_type("skills", p)) if p in row else "" for p in paths)
        yield [id_cell(id), *cells]


def read_back(folder, name, data):
    folder.write({name: data})
    return read_source(folder.path).sheets[0].values


@pytest.mark.parametrize(("delimiter", "decimal"), [",.", ";,", "\t."])
def test_text_files_hold_any_value_and_no_formula(folder, delimiter, decimal):
    rows = sample()
    cells = list(grid(rows, lambda value, kind: to_text(value, kind, decimal)))
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(cells)
    assert read_back(folder, "skills.csv", text.getvalue()) == rows
    risky = {cell for row in cells for cell in row if cell.startswith(tuple("=+-@\t\r"))}
    assert risky <= {"-5", "-1234.567", "-1234,567"}


def test_a_workbook_holds_any_value(folder):
    rows = sample()
    with xlsxwriter.Workbook(saved := io.BytesIO()) as book:
        sheet = book.add_worksheet("skills")
        for row, cells in enumerate(grid(rows, to_cell)):
            for column, cell in enumerate(cells):
                write = sheet.write_string if cell and isinstance(cell, str) else sheet.write
                write(row, column, cell)
    assert read_back(folder, "game.xlsx", saved.getvalue()) == rows


@pytest.mark.parametrize(
    "text", ["50%", "(5)", "$5", "1.50", "1.2.3", "2026-01-02", "MAR-12", "true"]
)
def test_text_that_a_spreadsheet_would_rewrite_is_quoted_in_a_text_file(text):
    assert to_text(text, field_type("skills", ("name",))) == f'"{text}"'


def test_a_number_of_over_15_digits_is_text_in_a_workbook():
    kind = field_type("skills", ("cost_mana",))
    assert to_cell(1 / 3, kind) == "0.3333333333333333"
    assert to_cell(0.333333333333333, kind) == 0.333333333333333


def test_a_quotation_keeps_its_quotes(folder):
    rows = read_back(folder, "skills.csv", 'id,description\na,"""For the Horde!"""')
    assert rows == {"a": {("description",): '"For the Horde!"'}}


def test_accents_are_read_in_one_form(folder):
    assert list(read_back(folder, "skills.csv", "id\ncafe\u0301")) == ["caf\xe9"]


@pytest.mark.parametrize("section", SECTIONS)
def test_every_field_has_a_type(section):
    def check(kind, path):
        assert kind.is_nested or kind.number or kind.flag or kind.text or kind.words, path
        below = kind.fields | {"0": kind.item, "key": kind.member}
        for name, child in below.items():
            if child and name not in path:
                check(child, (*path, name))

    check(entry_type(section), ())
