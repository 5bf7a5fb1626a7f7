"""The page that goes from a spreadsheet to a published change, followed step by step."""

import re
import runpy
import shlex
from pathlib import Path

import openpyxl
import pytest

from tests.support.stack import Stack, run_affray

PAGE = (Path(__file__).parents[2] / "docs/how-to/spreadsheet-to-live.md").read_text("utf-8")
EAGER = {"AFFRAY_SIMULATION_NICE": "0", "AFFRAY_SIMULATION_WORKERS": "1"}


def blocks(language):
    return [
        text for kind, text in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", PAGE) if kind == language
    ]


def follow(block, folder, *more, **variables):
    """Run a block's command. Returns how it ended, and what the page says that it prints."""
    command, _, stated = block.partition("\n")
    arguments = shlex.split(command.removeprefix("$ "))[1:]
    return run_affray(*arguments, *more, cwd=folder, **variables), stated


def set_damage(folder, amount):
    book = openpyxl.load_workbook(path := folder / "mygame/balance.xlsx")
    sheet = book["skills"]
    row = [cell.value for cell in sheet["A"]].index("flashover") + 1
    sheet.cell(row, [cell.value for cell in sheet[1]].index("steps.2.amount") + 1, amount)
    book.save(path)


def run_content_test(folder):
    names = runpy.run_path(str(folder / "mygame/test_mage.py"))
    [test] = (each for name, each in names.items() if name.startswith("test_"))
    test()


def check_ranges(block, folder, status):
    """With a quarter of the runs, so only the verdicts and a rough win rate are compared."""
    ran, stated = follow(block, folder, "--runs", 100, **EAGER)
    assert ran.returncode == status, ran.stderr
    verdicts = [re.findall(r"(?m)^(\w+: .*?) is ([\d.]+)", text) for text in (ran.stderr, stated)]
    for (found, figure), (said, stated_figure) in zip(*verdicts, strict=True):
        assert (found, float(figure)) == (said, pytest.approx(float(stated_figure), rel=0.25))
    assert ran.stderr.splitlines()[-1] == stated.splitlines()[-1]


@pytest.mark.slow
def test_a_cell_is_tested_simulated_and_published(tmp_path):
    checked, too_strong, in_range, pushed = blocks("console")
    sheets, plan = blocks("yaml")
    for command in blocks("sh")[0].splitlines():
        assert follow(command, tmp_path)[0].returncode == 0
    with (tmp_path / "mygame/pack.yaml").open("a") as file:
        file.write(sheets)
    (tmp_path / "mygame/test_mage.py").write_text(*blocks("python"))
    (tmp_path / "balance.yaml").write_text(plan)

    set_damage(tmp_path, 120)
    with pytest.raises(AssertionError) as caught:
        run_content_test(tmp_path)
    assert blocks("")[0] in str(caught.value)

    set_damage(tmp_path, 60)
    ran, stated = follow(checked, tmp_path)
    assert ran.stderr + ran.stdout == stated
    mage = tmp_path / "mygame/classes/mage.yaml"
    mage.write_text(mage.read_text("utf-8").replace("amount: 36, ", ""), "utf-8")
    run_content_test(tmp_path)
    check_ranges(too_strong, tmp_path, 3)
    set_damage(tmp_path, 45)
    check_ranges(in_range, tmp_path, 0)

    with Stack(tmp_path, embedded=True) as stack:
        ran, stated = follow(pushed, tmp_path, AFFRAY_ADMIN_URL=stack.admin_url)
        assert (ran.stdout, ran.stderr) == (stated, "")
        assert stack.call("GET", "/v1/skills/flashover")["steps"][2]["amount"] == 45
