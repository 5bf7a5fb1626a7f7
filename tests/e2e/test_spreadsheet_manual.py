"""The page that goes from a spreadsheet to a published change, followed step by step."""

import re
import runpy
import shlex
from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

from affray_cli.main import app
from affray_combat.balance.runner import FightRunner
from affray_services.simulation import workers
from tests.support.admin import ADMIN_TOKEN
from tests.support.studio import running_studio

PAGE = (Path(__file__).parents[2] / "docs/how-to/spreadsheet-to-live.md").read_text("utf-8")


def blocks(language):
    return [
        text for kind, text in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", PAGE) if kind == language
    ]


def follow(block, *more, **variables):
    """Run a block's command. Returns how it ended, and what the page says that it prints."""
    command, _, stated = block.partition("\n")
    arguments = shlex.split(command.removeprefix("$ "))[1:] + list(more)
    return CliRunner().invoke(app, arguments, env=variables, catch_exceptions=False), stated


async def fight_here(job, *_):
    """In place of worker processes, which give the same report and take long to start."""
    runner = FightRunner(job.plan, job.packs)
    return job.report([runner.fight(batch) for batch in job.batches])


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


def check_ranges(block):
    """With a quarter of the runs. They are seeded, but any change to the rules changes the luck.

    So a figure may be four standard errors off, and no verdict is compared with the page's.
    """
    ran, stated = follow(block, "--runs", "100")
    assert ran.exit_code == (3 if "FAILED" in ran.stderr else 0), ran.stderr
    found, said = (
        {name: float(figure) for name, figure in re.findall(r"ranger: (\w+) is ([\d.]+)", text)}
        for text in (ran.stderr, stated)
    )
    assert found["win_rate"] == pytest.approx(said["win_rate"], abs=20)
    assert found["time_to_kill"] == pytest.approx(said["time_to_kill"], rel=0.25)


@pytest.mark.slow
def test_a_cell_is_tested_simulated_and_published(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(workers, "simulate", fight_here)
    checked, too_strong, in_range, pushed = blocks("console")
    sheets, plan = blocks("yaml")
    for command in blocks("sh")[0].splitlines():
        assert follow(command)[0].exit_code == 0
    with (tmp_path / "mygame/pack.yaml").open("a") as file:
        file.write(sheets)
    (tmp_path / "mygame/test_mage.py").write_text(*blocks("python"))
    (tmp_path / "balance.yaml").write_text(plan)

    set_damage(tmp_path, 120)
    with pytest.raises(AssertionError) as caught:
        run_content_test(tmp_path)
    assert blocks("")[0] in str(caught.value)

    set_damage(tmp_path, 60)
    ran, stated = follow(checked)
    assert ran.stderr + ran.stdout == stated
    mage = tmp_path / "mygame/classes/mage.yaml"
    mage.write_text(mage.read_text("utf-8").replace("amount: 36, ", ""), "utf-8")
    run_content_test(tmp_path)
    check_ranges(too_strong)
    set_damage(tmp_path, 45)
    check_ranges(in_range)

    with running_studio() as studio:
        studio.begin(tmp_path / "data")
        studio.start(None)
        ran, stated = follow(
            pushed, AFFRAY_ADMIN_URL=studio.api.url, AFFRAY_ADMIN_TOKEN=ADMIN_TOKEN
        )
        assert (ran.stdout, ran.stderr) == (stated, "")
        assert studio.call("GET", "skills/flashover")["steps"][2]["amount"] == 45
