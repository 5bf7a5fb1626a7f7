"""A CSV or TSV file as people save it reads as a clean one, or is refused with the cause."""

import codecs

import pytest

from affray_combat.content.sheets import files, rows, sheet

CLEAN = """\
id,name,cost_mana,cooldown_ms,blocking,movement
slash,"Cut, deep",2.5,1500,false,rooted
10001,火球,0.25,800,true,cancels
"""
HEADER, SLASH, FIREBALL = CLEAN.splitlines()
SEMICOLONS = """\
id;name;cost_mana;cooldown_ms;blocking;movement
slash;Cut, deep;2,5;1500;FALSCH;rooted
10001;火球;0,25;800;WAHR;cancels
"""


def lines(*each):
    return "\n".join(each) + "\n"


SAME = {
    "clean": CLEAN,
    "byte order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "semicolons and decimal commas": SEMICOLONS,
    "thousands points": SEMICOLONS.replace("1500", "1.500"),
    "thousands spaces": SEMICOLONS.replace("1500", "1\u202f500"),
    "thousands commas": CLEAN.replace("1500", '"1,500"'),
    "quoted decimal commas": CLEAN.replace("2.5", '"2,5"').replace("0.25", '"0,25"'),
    "tabs": SEMICOLONS.replace(";", "\t"),
    "sep line": "\ufeffsep=;\r\n" + SEMICOLONS,
    "title": lines("Skills, draft 3; do not share", "ID,77", "", CLEAN),
    "title with other delimiters": lines("Skills, by id, name, cost", SEMICOLONS),
    "empty rows": lines(HEADER, "", SLASH, ",,,,,", "   ", FIREBALL) + ",,,,,\n" * 300_000,
    "empty columns": lines(*(f",{line},," for line in (HEADER, SLASH, FIREBALL))),
    "padding": lines(HEADER, ' slash , "Cut, deep" , 2.5\xa0,1500 , false,rooted ', FIREBALL),
    "ragged notes": lines(HEADER + ",Notes,#dps", SLASH + ",too strong?,=A1", FIREBALL),
    "row of notes only": lines(HEADER + ",备注", SLASH, ",,,,,,ask Li", FIREBALL),
    "more notes": lines(HEADER + ",Notes.1,To do,策划备注2", SLASH + ",a,b,c", FIREBALL),
    "commented out": lines(HEADER, "# units,,mana,ms", SLASH, "#old,x,y,z", FIREBALL),
    "capitals": lines(HEADER.upper(), SLASH.replace("false,rooted", "FALSE,Rooted"), FIREBALL),
    "header in words": lines("Id,Name,Cost Mana,Cooldown (ms),Blocking,Movement", SLASH, FIREBALL),
    "yes and no": CLEAN.replace("false", "No").replace("true", "1"),
    "id with a point": CLEAN.replace("10001", "10001.0"),
    "id kept as text": CLEAN.replace("10001", '="10001"'),
    "percent": CLEAN.replace("0.25", "25%"),
    "exponent": CLEAN.replace("1500", "1.50E+03"),
    "noise": CLEAN.replace("1500", "1500.0000000000002"),
    "full width": CLEAN.replace("800", "\uff18\uff10\uff10"),
    "repeated header": lines(HEADER, SLASH, HEADER.upper(), FIREBALL),
    "totals with no id": lines(HEADER, SLASH, FIREBALL, ",Total,2.75,2300"),
}
WITH_A_WARNING = {
    "cell G1: not read, since skills have no such field: 'Designer'": lines(
        HEADER + ",Designer", SLASH + ",Ana", FIREBALL
    ),
    "cell G2: not read, since its column has no name": lines(HEADER + ",", SLASH + ",!", FIREBALL),
    "cell G1: not read, since skills have no such field: 'Cooldown (s)'": lines(
        HEADER + ",Cooldown (s)", SLASH + ",1.5", FIREBALL
    ),
    "cell A2: taken for the columns' units": lines(HEADER, ",,mana,ms", SLASH, FIREBALL),
    "cell A3: taken for the columns' units or types": lines(
        HEADER, "", "string,string,float,int32,bool,enum", SLASH, FIREBALL
    ),
    "cell A4: taken for the columns'": lines(
        HEADER, "", "", "技能ID,名称,法力,冷却", SLASH, FIREBALL
    ),
    "cell A4: taken for totals": CLEAN + "Total,,2.75,2300,,\n",
    "cell A5: taken for totals": CLEAN + "\n合计,,2.75,2300,,\n",
    "cell A4: taken for totals, and not read: it has no id": CLEAN + ",,2.75,2300,,\n",
    "cell A4: 'Exported by Ana' is no id": CLEAN + "Exported by Ana\n",
    "cell A3: 'Fire skills' is no id": lines(HEADER, SLASH, "Fire skills,,,", FIREBALL),
}


def assert_clean(pack):
    fields = HEADER.split(",")[1:]
    assert {id: [getattr(skill, name) for name in fields] for id, skill in pack.skills.items()} == {
        "slash": ["Cut, deep", 2.5, 1500, False, "rooted"],
        "10001": ["火球", 0.25, 800, True, "cancels"],
    }


@pytest.mark.parametrize("variation", SAME)
def test_a_variation_reads_the_same(folder, variation):
    assert_clean(folder.load({"skills.csv": SAME[variation]}))
    assert folder.warnings == []


@pytest.mark.parametrize("warning", WITH_A_WARNING)
def test_what_is_passed_over_unasked_is_mentioned(folder, warning):
    assert_clean(folder.load({"skills.csv": WITH_A_WARNING[warning]}))
    [said] = folder.warnings
    assert warning in said


@pytest.mark.parametrize(
    "name",
    [
        "Game - Skills.csv",
        "Zones - Skills (2).csv",
        "SKILLS.CSV",
        "mage_skills.csv",
        "数据/skills.tsv",
    ],
)
def test_a_files_name_may_have_more_than_its_section(folder, name):
    assert_clean(folder.load({name: CLEAN}))


def test_a_problem_names_the_line_and_the_cell_that_a_spreadsheet_shows(folder):
    text = 'sep=;\nid;description;charges\na;"two\nlines";1\nb;;99\n'
    assert folder.refusal({"skills.csv": text}) == (
        "skills.csv:5, cell C3: skills.b.charges: must be at most 32, not 99"
    )


REFUSED = [
    ("skills.csv:3: is in another encoding than UTF-8", CLEAN.encode("gbk")),
    ("skills.csv:1: is in another encoding than UTF-8", CLEAN.encode("utf-16")),
    ("as the encoding UTF-16 has", HEADER.encode("utf-16-le")),
    ("is empty", ""),
    ("is empty", ",,\n\n"),
    ("is a workbook, whatever its name", b"PK\x03\x04"),
    ("Git LFS pointer", "version https://git-lfs.github.com/spec/v1\n"),
    ("cell B1: not read, since skills have no such field", "id,Price\n,cost_mana\na,1\n"),
    ("has no column named id", "key,cost_mana\na,1\n"),
    (":2: a cell starts with a quote", 'id,name\na,"open\nb,"closed"\n'),
    ("cell C2: the row has more cells than the header", "id,cost_mana\na,2,5\n"),
    ("cell A2: the row has values but no id", "id,cost_mana\n,2\nb,3\n"),
    ("cell A4: the row has values but no id", "id,cost_mana\na,2\nb,3\n,4\n"),
    ("cell A2: may be a row of totals", "id,cost_mana\nSubtotal,2\nb,3\n"),
    ("cell A3: duplicate id '7'; it is also in cell A2", "id\n7\n7.0\n"),
    ("cell C1: duplicate column 'Cost Mana'; it is also column B", "id,cost_mana,Cost Mana\n"),
    ("cell B1: duplicate column 'ID'", "id,ID\n"),
    ("cell A2: is 1.23457E+15: a spreadsheet has rounded", "id\n1.23457E+15\n"),
    ("cell A2: holds the spreadsheet error #REF!", "id,cost_mana\n#REF!,1\n"),
    ("cell A2: is a date or a time (1-Mar)", "id\n1-Mar\n"),
    ("cell A2: is a date or a time (03/12/26)", "id\n03/12/26\n"),
    ("cell B2: skills.a.cost_mana: must be a number", "id,cost_mana\na,TBD\n"),
    ("cell B2: skills.key.cost_mana: must be a number", "id,cost_mana\nkey,5 mana\n"),
    ("cell A2: skills.a b: a name can hold only", "id,cost_mana\na b,1\n"),
    ("cell B2: skills.a.name: holds the spreadsheet error #N/A", "id,name\na,#N/A\n"),
    ("widen the column", "id,cost_mana\na,#######\n"),
    ("is a spreadsheet formula with no value", "id,cost_mana\na,=B1*2\n"),
    ("must be a number, with no unit or other text, not '5 s'", "id,cooldown_ms\na,5 s\n"),
    ("must be a whole number, not 1.5", "id,cooldown_ms\na,1.5\n"),
    ("must be TRUE or FALSE, not 'maybe'", "id,blocking\na,maybe\n"),
    ("unknown value 'root'; did you mean 'rooted'?", "id,movement\na,root\n"),
    ("is not valid JSON", 'id,steps\na,"[{do: wait}]"\n'),
    ("'1.234' could be 1234 or the decimal 1.234", "id;cost_mana\na;1.234\n"),
    ("write 1234 or 1,2340", "id;cost_mana\na;1,234\n"),
    ("'1,234' could be", 'id,cost_mana\na,"1,234"\n'),
    ("'1,125' could be", "id;cost_mana\na;12.5\nb;1,125\n"),
    ("'2.000' could be", "id,cooldown_ms\na,2.000\n"),
    ("'1.234' could be", "id;cost_mana\na;1.234\nb;1.5\nc;1,5\n"),
    ("'1,2' could be a number or text", 'id,data.drops\na,"1,2"\n'),
]


@pytest.mark.parametrize(("cause", "text"), REFUSED)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_cause(folder, cause, text):
    [problem] = folder.refusal({"skills.csv": text}).splitlines()
    assert cause in problem


@pytest.mark.parametrize(
    "date", ["1-Mar", "Mar-12", "01. Mai", "01.05.2026", "2026-05-01", "1/5/26"]
)
@pytest.mark.parametrize("column", ["cost_mana", "steps.0.amount"])
def test_a_date_is_neither_a_number_nor_a_formula(folder, date, column):
    assert f"is a date or a time ({date})" in folder.refusal(
        {"skills.csv": f"id;{column}\na;{date}"}
    )


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        ("id,cost_mana\na,1.234", 1.234),
        ("id;cost_mana\na;1.234\nb;0,5", 1234),
        ("id;cost_mana\na;1.234\nb;0.5", 1.234),
        ("id;cost_mana\na;1,234\nb;1.000,5", 1.234),
        ('id,cost_mana\na,"1,234"\nb,0.5', 1234),
    ],
)
def test_the_sheets_other_numbers_settle_a_doubtful_one(folder, text, cost):
    assert folder.load({"skills.csv": text}).skills["a"].cost_mana == cost


@pytest.mark.parametrize(
    ("section", "column", "hint"),
    [
        ("skills", "cooldwon_ms", "did you mean 'cooldown_ms'?"),
        ("skills", "Cooldown", "did you mean 'cooldown_ms'?"),
        ("skills", "mana cost", "did you mean 'cost_mana'?"),
        ("skills", "range", "did you mean 'aim.range'?"),
        ("skills", "step.0.amount", "did you mean 'steps.0.amount'?"),
        ("skills", "steps.0.amuont", "did you mean 'amount'?"),
        ("skills", "steps.amount", "a position from 0 comes next"),
        ("skills", "loot.0.id", "skills have no 'loot'"),
        ("archetypes", "max_health", "did you mean 'attributes.max_health'?"),
        ("archetypes", "extend", "did you mean 'extends'?"),
    ],
)
def test_a_misspelt_column_does_not_pass_for_notes(folder, section, column, hint):
    refusal = folder.refusal({f"{section}.csv": f"id,{column}\na,1\n"})
    assert f"cell B1: unknown column {column!r}" in refusal
    assert hint in refusal


@pytest.mark.parametrize(
    "column", ["Status", "Owner", "DPS", "Tier", "Last changed", "No.", "Type", "Date", "Changes"]
)
def test_another_column_is_no_misspelling(folder, column):
    assert "a" in folder.load({"skills.csv": f"id,name,{column}\na,,1\n"}).skills


def test_an_entry_may_have_the_id_of_a_row_of_types(folder):
    text = "id,steps.0.do,steps.0.to,steps.0.amount,charges\nkey,heal,self,source.armour,null\n"
    assert "key" in folder.load({"skills.csv": text}).skills


def test_a_file_for_no_section_is_refused(folder):
    assert "did you mean skills.csv?" in folder.refusal({"skils.csv": CLEAN})
    assert "that is one of attributes," in folder.refusal({"monsters.csv": CLEAN})


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        ("[../skills.csv]", "must stay inside the pack's folder"),
        ("[/tmp/skills.csv]", "must be relative to the pack's folder"),
        ("[.old/skills.csv]", "not hidden"),
        (
            "[skill.csv]",
            "there is no file skill.csv in the pack's folder; did you mean skills.csv?",
        ),
        ("['*.csv']", "list each file"),
        ("[game.xls]", "is not a .csv, .tsv or .xlsx file"),
        ("[game.ods]", "is not a .csv, .tsv or .xlsx file"),
        ("[5]", "must be the path of a file"),
        ("skills.csv", "must be a list of files"),
    ],
)
def test_a_bad_path_is_refused_where_it_is_listed(folder, listed, cause):
    refusal = folder.refusal({"skills.csv": CLEAN}, f"sheets: {listed}")
    assert refusal.startswith("more.yaml:1: sheets: ")
    assert cause in refusal


@pytest.mark.parametrize(
    ("module", "limit", "value", "cause"),
    [
        (sheet, "MAX_ROWS", 2, "at most 2 rows"),
        (sheet, "MAX_COLUMNS", 5, "at most 5 columns"),
        (sheet, "MAX_CELLS", 17, "at most 17 cells"),
        (files, "MAX_PACK_CELLS", 17, "more than 17 cells in all"),
        (files, "MAX_FILE_BYTES", 50, "is larger than"),
        (files, "MAX_FILES", 0, "at most 0 files"),
    ],
)
def test_each_limit_is_named(folder, monkeypatch, module, limit, value, cause):
    monkeypatch.setattr(module, limit, value)
    assert cause in folder.refusal({"skills.csv": CLEAN})


def test_a_whole_bad_column_is_cut_short_and_says_so(folder):
    text = lines("id,cooldown_ms", *(f"s{number},5 s" for number in range(500)))
    problems = folder.refusal({"skills.csv": text}).splitlines()
    assert len(problems) == rows.MAX_PROBLEMS + 1
    assert "the rest was not read" in problems[-1]
