"""`affray content export`: what it writes reads back as the same pack."""

import csv
import io
import re
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from affray_cli.content.emit import inline
from affray_combat.content.inheritance import INHERITING
from affray_combat.content.loader import load_with_source, read_source, template_dirs, yaml_files
from affray_services.pack_diff import outline, plain
from bench import big_pack
from tests.support.pack_files import BASE, exactly, export, source_in

ROOT = Path(__file__).parents[3]
PACKS = {*template_dirs().values()} | {
    file.parent for place in ("examples", "bench") for file in (ROOT / place).rglob("pack.yaml")
}
SKILLS = """\
skills:
  strike:
    abstract: true
    description: "=1+1"
    steps: [{do: wait, ms: 100}, {do: damage, amount: 10}]
    aim: {range: 2.5, kind: entity}
    blocked_by: [stunned, rooted]
    blocking: false
    cooldown_ms: 500
  10001: {extends: strike, name: 1-3, steps: {1: {amount: 20}}}
  stab: {extends: 10001, cooldown_ms: null, steps: [{do: wait, ms: 5}]}
"""
MINIMUM = {
    "defaults": {"zone": "z", "archetype": "a"},
    "archetypes": {"a": {}},
    "zones": {"z": {"width": 4, "depth": 4}},
}


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "pack").mkdir()
    (folder / "pack.yaml").write_text(BASE + SKILLS)
    return folder


def write_pack(folder, data):
    """Over all the YAML that is there."""
    for file in list(yaml_files(folder, [])):
        file.unlink()
    (folder / "pack.yaml").write_text(inline(data), encoding="utf-8")


def check_round_trip(folder, name, sections=INHERITING):
    """Laid over the YAML, and then in its place."""
    first, source = load_with_source(folder)
    said = exactly(plain(outline(first)))
    assert "warning" not in export(folder, folder / name)
    (folder / "sheets.yaml").write_text(f"sheets: [{name}]")
    pack, laid = load_with_source(folder)
    assert exactly(plain(outline(pack))) == said and laid.warnings == source.warnings
    rest = {key: value for key, value in source.data.items() if key not in sections}
    write_pack(folder, rest | {"sheets": [name]})
    pack, _ = load_with_source(folder)
    assert exactly(plain(outline(pack))) == said
    assert [list(getattr(pack, it)) for it in sections] == [
        list(getattr(first, it)) for it in sections
    ]
    assert [it.model_dump_json() for it in pack.zones.values()] == [
        it.model_dump_json() for it in first.zones.values()
    ]


@pytest.mark.parametrize("pack", sorted(PACKS), ids=lambda pack: pack.name)
def test_a_shipped_pack_comes_back_unchanged(tmp_path, pack):
    check_round_trip(shutil.copytree(pack, tmp_path / "pack"), "out.xlsx")


@pytest.mark.parametrize("name", ["out.xlsx", "skills.csv", "skills.tsv"])
def test_inheritance_comes_back_unchanged(folder, name):
    check_round_trip(folder, name, ["skills"] if "skills" in name else INHERITING)


@pytest.mark.slow
def test_a_large_pack_comes_back_unchanged(tmp_path):
    write_pack(tmp_path, big_pack.content())
    check_round_trip(tmp_path, "out.xlsx")


def test_the_workbook_is_laid_out_for_work(folder):
    said = export(folder, folder / "out.xlsx")
    assert "(skills: 3, archetypes: 1, zones: 1)" in said and "  sheets: [out.xlsx]\n" in said
    book = openpyxl.load_workbook(folder / "out.xlsx")
    assert book.sheetnames == ["skills", "archetypes", "zones", "#read me"]
    sheet = book["skills"]
    assert [(name, cells) for name, *cells in sheet.iter_cols(values_only=True)] == [
        ("id", ["strike", "10001", "stab"]),
        ("extends", [None, "strike", "10001"]),
        ("abstract", [True, None, None]),
        ("name", [None, "1-3", None]),
        ("cooldown_ms", [500, None, "null"]),
        ("blocked_by", ["stunned, rooted", None, None]),
        ("blocking", [False, None, None]),
        ("aim.kind", ["entity", None, None]),
        ("aim.range", [2.5, None, None]),
        ("steps", [None, None, "[]"]),
        ("steps.0.do", ["wait", None, "wait"]),
        ("steps.0.ms", [100, None, 5]),
        ("steps.1.do", ["damage", None, None]),
        ("steps.1.amount", [10, 20, None]),
        ("description", ["=1+1", None, None]),
    ]
    assert sheet.freeze_panes == "B2" and sheet["O2"].data_type == "s"
    assert [sheet[cell].number_format for cell in ("A3", "D3", "E2")] == ["@", "@", "General"]
    assert sheet.column_dimensions["F"].width > len("stunned, rooted")


ODD = [
    "",
    " a",
    "=1+1",
    "a;=1",
    "a\n=1",
    "+1",
    "-a",
    "@a",
    "\t=a",
    "\r=a",
    "{=A1}",
    "null",
    "TRUE",
    "007",
    "1,5",
    "1.234",
]
ODD += [
    "1-3",
    "1e3",
    '"a"',
    "[1]",
    "#N/A",
    "#a",
    "_x000D_",
    "<r>a</r>",
    "a\r\nb",
    "a.b",
    "0",
    "id",
    "火球",
]
TEXT = st.sampled_from(ODD) | st.text(max_size=6)
IDS = st.sampled_from(["a", "B", "007", "10001", "1e3", "1-3", "-a", "id", "total", "null", "火球"])
NUMBERS = st.floats(0, 1e12) | st.sampled_from([0, 1.234, 0.1 + 0.2, 1e-9, 1000])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | NUMBERS | TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=4,
)
HEALS = st.fixed_dictionaries(
    {
        "do": st.just("heal"),
        "to": st.just("self"),
        "amount": NUMBERS | st.sampled_from(["5", "-1 + 2"]),
    }
)
FIELDS = {
    "description": TEXT,
    "animation": st.none() | TEXT.filter(bool),
    "cost_mana": NUMBERS,
    "blocking": st.booleans(),
    "blocked_by": st.lists(st.sampled_from(["stunned", "rooted"]), unique=True),
    "values": st.dictionaries(st.sampled_from(["a", "b"]), NUMBERS),
    "aim": st.just({}),
    "steps": st.lists(HEALS, max_size=2),
    "data": st.dictionaries(TEXT, JSON, max_size=3),
}
HEIRS = FIELDS | {
    "cooldown_ms": st.none(),
    "steps": FIELDS["steps"] | st.fixed_dictionaries({"0": HEALS}),
}
ENTRIES = st.one_of(
    st.fixed_dictionaries({}, optional=FIELDS),
    st.fixed_dictionaries({"extends": st.just("parent")}, optional=HEIRS),
    st.fixed_dictionaries({"abstract": st.just(True)}, optional=HEIRS),
)


@settings(
    max_examples=40,
    phases=[Phase.generate],
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)
@given(
    st.dictionaries(IDS, ENTRIES, min_size=1, max_size=4), st.sampled_from(["xlsx", "csv", "tsv"])
)
def test_odd_text_and_data_come_back_and_make_no_formula(tmp_path_factory, skills, suffix):
    folder, name = tmp_path_factory.mktemp("pack"), f"skills.{suffix}"
    write_pack(folder, MINIMUM | {"skills": skills | {"parent": {"cooldown_ms": 5}}})
    check_round_trip(folder, name, ["skills"] if suffix != "xlsx" else INHERITING)
    if suffix == "xlsx":
        with zipfile.ZipFile(folder / name) as archive:
            assert b"<f" not in archive.read("xl/worksheets/sheet1.xml").replace(b"<formula", b"")
    else:
        text = io.StringIO((folder / name).read_bytes().decode("utf-8-sig"), newline="")
        for row in csv.reader(text, delimiter="," if suffix == "csv" else "\t"):
            risky = [cell for cell in row if cell.startswith(tuple("=+-@\t\r"))]
            assert all(re.fullmatch(r"-[0-9.e+-]+", cell) for cell in risky)
        assert not re.search(r'[;\n]"*=', text.getvalue())


def test_spawners_keep_their_order(folder):
    camp = {"members": {"a": 1}}
    orders = {"z": "ab", "y": "cb", "x": "ba"}
    zones = {
        id: {"width": 4, "depth": 4, "spawners": dict.fromkeys(keys, camp)}
        for id, keys in orders.items()
    }
    write_pack(folder, MINIMUM | {"zones": zones})
    check_round_trip(folder, "out.xlsx")


def test_what_no_cell_holds_is_left_out_and_said(folder):
    zone = {"map": {"rows": ("." * 200 + "\n") * 200}, "width": 200, "depth": 200}
    write_pack(folder, MINIMUM | {"zones": {"z": zone}})
    before, said = source_in(folder), export(folder, folder / "out.xlsx")
    assert (
        "Left out zones.z.map: it needs a cell of 40,402 characters, and one holds 32,767" in said
    )
    (folder / "sheets.yaml").write_text("sheets: [out.xlsx]")
    assert source_in(folder) == before
    assert read_source(folder).sheets[-1].values == {"z": {("width",): 200, ("depth",): 200}}
    assert "would lose" in export(folder, folder / "out.xlsx", "--force", status=1)


def test_too_many_columns_are_folded_or_said(folder):
    skills = {
        f"s{n}": {"charges": 2, "data": {f"{n}_{k}": 1 for k in range(100)}} for n in range(42)
    }
    write_pack(folder, MINIMUM | {"skills": skills})
    assert "each `data` is JSON in one cell" in export(folder, folder / "skills.csv")
    check_round_trip(folder, "out.xlsx")
    tables = {f"t{n}": {str(n * 1000 + k): 1 for k in range(1000)} for n in range(5)}
    write_pack(folder, MINIMUM | {"tables": tables})
    assert "Left out tables: it needs 5,000 columns" in export(folder, folder / "more.xlsx")
    assert "no sheet can hold" in export(folder, folder / "tables.csv", status=1)


def test_a_file_is_replaced_only_when_asked_and_only_whole(folder, tmp_path, monkeypatch):
    (out := tmp_path / "out.xlsx").write_text("Mine")
    assert "pass --force" in export(folder, out, status=1)

    def fail(draft, target):
        raise OSError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", fail)
        assert "full" in export(folder, out, "--force", status=1)
    assert out.read_text() == "Mine" and sorted(tmp_path.iterdir()) == [out, folder]
    assert f"move it into {folder}" in export(folder, out, "--force")
    assert zipfile.is_zipfile(out)


@pytest.mark.parametrize(
    ("name", "cause"), [("out.ods", "must end in .xlsx"), ("out.csv", "as in skills.csv")]
)
def test_a_bad_name_is_explained(folder, name, cause):
    assert cause in export(folder, folder / name, status=1)
    assert not (folder / name).exists()


def test_a_bad_pack_is_not_exported(folder):
    (folder / "more.yaml").write_text("skills: {bad: {charges: 0}}")
    assert "more.yaml:1: skills.bad.charges" in export(folder, folder / "out.xlsx", status=1)
    assert not (folder / "out.xlsx").exists()


def test_a_packs_own_sheets_are_exported_too(folder):
    (folder / "skills.csv").write_text("id,charges\nstab,3\n")
    (folder / "sheets.yaml").write_text("sheets: [skills.csv]")
    before = source_in(folder)
    assert "skills.csv too, so take that out" in export(folder, folder / "new" / "out.xlsx")
    (folder / "sheets.yaml").write_text("sheets: [new/out.xlsx]")
    assert source_in(folder) == before
