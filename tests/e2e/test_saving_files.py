"""Under `affray dev`, the files and the game follow each other."""

import json

import pytest
import xlsxwriter

from tests.support.raw_player import eventually, join
from tests.support.stack import Stack, run_affray


def save_workbook(folder, health):
    """As Excel saves: beside a lock file, to a file with no suffix, and by two renames."""
    (folder / "~$balance.xlsx").write_bytes(b"\x03Ada")
    with xlsxwriter.Workbook(folder / "4F2A9C10") as book:
        sheet = book.add_worksheet("archetypes")
        sheet.write_row(0, 0, ["id", "attributes.max_health"])
        sheet.write_row(1, 0, ["ogre", health])
    if (folder / "balance.xlsx").exists():
        (folder / "balance.xlsx").rename(folder / "7B11E0D2.tmp")
    (folder / "4F2A9C10").rename(folder / "balance.xlsx")
    (folder / "7B11E0D2.tmp").unlink(missing_ok=True)


@pytest.mark.slow
async def test_a_save_is_published_a_bad_one_is_not_and_a_pull_brings_tuning_back(tmp_path):
    assert run_affray("init", "pack", cwd=tmp_path).returncode == 0
    path = tmp_path / "pack/recruit.yaml"
    original = path.read_text()
    (path.parent / "sheets.yaml").write_text("sheets: [balance.xlsx]")
    save_workbook(path.parent, 100)

    def save(cooldown):
        draft = path.with_name(".draft")  # As many editors save.
        draft.write_text(original.replace("cooldown_ms: 5000", f"cooldown_ms: {cooldown}"))
        draft.replace(path)

    with Stack(tmp_path, "--content", "pack") as stack:
        stack.call("PATCH", "/v1/skills/whirlwind", {"cost_mana": 9})
        async with join(stack.game_url, stack.token()) as ada:
            save(4321)
            await eventually(lambda: '"cooldown_ms": 4321' in json.dumps(ada.messages), "it", 100)
        stack.expect(r"Published version 3, .*\n  ~ skills.whirlwind.cooldown_ms: 5000 -> 4321")

        save("soon")
        stack.expect(r"recruit.yaml:\d+: skills.whirlwind.cooldown_ms: .*\nNot published")
        skill = stack.call("GET", "/v1/skills/whirlwind")
        assert (skill["cooldown_ms"], skill["cost_mana"]) == (4321, 9)
        save(1234)
        stack.expect("Published version 4")

        stack.call("PATCH", "/v1/skills/bash", {"cost_mana": 8})
        pull = run_affray("content", "pull", "pack", "--url", stack.admin_url, cwd=tmp_path)
        assert pull.returncode == 0, pull.stderr
        wanted = original.replace("cooldown_ms: 5000", "cooldown_ms: 1234")
        assert path.read_text() == wanted.replace(" 2\n    coo", " 9\n    coo").replace(
            " 5\n    coo", " 8\n    coo"
        )
        stack.call("PATCH", "/v1/skills/shell", {"cost_mana": 11})
        path.write_text(path.read_text().replace("1234", "1235"))
        stack.expect("Published version 7, with 1 change:")
        save_workbook(path.parent, 200)
        stack.expect("ogre.attributes.max_health: 100 -> 200")
        stack.call("PATCH", "/v1/archetypes/ogre", {"attributes": {"max_health": 300}})

    save_workbook(path.parent, 400)
    with Stack(tmp_path, "--content", "pack") as stack:
        stack.expect("kept version 9, as pack has 1 conflict")
        stack.expect("! archetypes.ogre.attributes.max_health: 400 in the files, 300 live")
        flags = ("--url", stack.admin_url, "--keep-files", "archetypes.ogre")
        assert run_affray("content", "push", "pack", *flags, cwd=tmp_path).returncode == 0
        stack.expect("version 10 has all their edits")
        assert stack.call("GET", "/v1/skills/shell")["cost_mana"] == 11
