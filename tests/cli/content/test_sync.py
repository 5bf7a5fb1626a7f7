"""Push, pull and diff against a real admin API."""

import asyncio
import json

import openpyxl
import pytest
from typer.testing import CliRunner

from affray_cli.content.record import FILE_NAME
from affray_cli.main import app
from tests.support.admin import ADMIN_TOKEN, admin_api

PACK = """\
defaults: {zone: z, archetype: a}
zones: {z: {width: 4, depth: 4}}
archetypes: {a: {}}
skills:
  jab:
    cost_mana: 1  # Cheap.
    cooldown_ms: 100
"""
JAB = "/v1/skills/jab"


class Checkout:
    def __init__(self, folder, admin):
        folder.mkdir(exist_ok=True)
        self.folder, self.admin, self.file = folder, admin, folder / "pack.yaml"
        self.file.write_text(PACK)

    def edit(self, old, new):
        self.file.write_text(self.file.read_text().replace(old, new))

    async def run(self, verb, *flags, status=0, token=ADMIN_TOKEN):
        words = ["content", verb, str(self.folder), "--url", str(self.admin.base_url), *flags]
        variables = {"AFFRAY_ADMIN_TOKEN": token}
        done = await asyncio.to_thread(CliRunner().invoke, app, words, env=variables)
        assert done.exit_code == status, (done.output, done.exception)
        return done.output + str(done.exception or "")

    async def live(self):
        answer = await self.admin.get(JAB)
        return answer.json()["cost_mana"], answer.json()["cooldown_ms"], answer.headers["etag"]


@pytest.fixture
async def files(tmp_path, redis_url):
    checkout = Checkout(tmp_path / "pack", None)
    tokens = "rita:read-only:rita-secret"
    async with admin_api(redis_url, content_dir=checkout.folder, admin_tokens=tokens) as admin:
        checkout.admin = admin
        yield checkout


async def test_edits_on_both_sides_meet_through_push_and_pull(files):
    assert "say the same" in await files.run("diff", "--exit-code")
    await files.admin.patch(JAB, json={"cost_mana": 7})
    files.edit("100", "50")
    assert (await files.run("diff", "--exit-code", status=3)).splitlines()[1:5] == [
        "Changed in the files, for push:",
        "  ~ skills.jab.cooldown_ms: 100 -> 50",
        "Changed live, for pull:",
        "  ~ skills.jab.cost_mana: 1 -> 7",
    ]
    assert "Would publish 1 change" in await files.run("push", "--dry-run")
    assert await files.live() == (7, 100, '"2"')
    assert "live edits stay" in await files.run("push", "-m", "Faster", "--author", "Ada")
    assert await files.live() == (7, 50, '"3"')
    version = (await files.admin.get("/v1/content/versions/3")).json()
    assert (version["author"], version["comment"]) == ("Ada", "Faster")

    files.edit("50", "60")
    assert "Would write" in await files.run("pull", "--dry-run")
    assert files.file.read_text() == PACK.replace("100", "60")
    assert "edits in the files stay" in await files.run("pull")
    assert files.file.read_text() == PACK.replace("100", "60").replace("1  #", "7  #")
    await files.run("push")
    assert "say the same" in await files.run("diff")


@pytest.mark.parametrize(("verb", "winner"), [("push", 50), ("pull", 70)])
async def test_a_field_changed_on_both_sides_needs_force(files, verb, winner):
    await files.run("pull")
    await files.admin.patch(JAB, json={"cooldown_ms": 70})
    files.edit("100", "50")
    assert "! skills.jab.cooldown_ms: 50 in the files, 70 live" in await files.run("diff")
    assert "! skills.jab.cooldown_ms" in await files.run(verb, status=1)
    assert (await files.live())[1] == 70 and "50" in files.file.read_text()
    await files.run(verb, "--force")
    assert (await files.live())[1] == winner
    assert files.file.read_text() == PACK.replace("100", str(winner))


async def test_a_list_that_changes_length_is_shown_item_by_item(files):
    files.edit("archetypes: {a: {}}", "archetypes: {a: {skills: [jab]}}")
    assert "\n  + archetypes.a.skills.0: jab\n" in await files.run("push")


async def test_a_fresh_checkout_does_not_undo_a_rollback(files):
    files.edit("100", "50")
    await files.run("push")
    await files.admin.post("/v1/content/rollback", json={"version": 1})
    assert "Nothing to push" in await files.run("push")
    (files.folder / FILE_NAME).unlink()
    assert "! skills.jab.cooldown_ms" in await files.run("push", status=1)
    assert await files.live() == (1, 100, '"3"')


async def test_being_in_step_with_one_server_says_nothing_of_another(files, embedded_redis_url):
    async with admin_api(embedded_redis_url, content_dir=files.folder) as production:
        files.edit("100", "50")
        await files.run("push")
        files.admin = production
        await files.run("push")
        assert await files.live() == (1, 50, '"2"')
    assert len(json.loads((files.folder / FILE_NAME).read_bytes())["steps"]) == 2


async def test_each_failure_names_its_cause_and_changes_nothing(files):
    files.edit("100", "50")
    assert "refused the admin token" in await files.run("push", token="wrong", status=1)
    assert "needs the role designer" in await files.run("push", token="rita-secret", status=1)
    assert "differ" in await files.run("diff", token="rita-secret")
    assert "--url must be" in await files.run("diff", "--url", "localhost:8000", status=1)
    (files.folder / FILE_NAME).write_text("{")
    assert "is damaged" in await files.run("push", status=1)
    (files.folder / FILE_NAME).unlink()
    files.edit("50", "soon")
    for verb in ("push", "pull", "diff"):
        assert "pack.yaml:7: skills.jab.cooldown_ms" in await files.run(verb, status=1)
    assert await files.live() == (1, 100, '"1"')


async def test_a_record_of_format_1_opens(files, request):
    sample = request.config.rootpath / "tests/formats/sync-1.json"
    published_ms = (await files.admin.get("/v1/content/versions/1")).json()["published_ms"]
    record = sample.read_text().replace("1700000000000", str(published_ms))
    (files.folder / FILE_NAME).write_text(record)
    files.edit("100", "90")  # As in the record, so it is the server that changed.
    assert "Changed live, for pull:\n  ~ skills.jab.cooldown_ms" in await files.run("diff")


async def test_a_push_says_whom_a_change_reaches_and_can_end_inheritance(files):
    files.edit("skills:\n", "skills:\n  poke: {extends: jab}\n")
    await files.run("push")
    files.edit("100", "50")
    assert "skills.poke" in await files.run("push")
    files.edit("{extends: jab}", "{cost_mana: 1}")
    await files.run("push")
    assert "inheritance" not in (await files.admin.get("/v1/content")).json()


async def test_an_edit_that_waits_for_a_workbook_stays_live_until_it_is_made(files):
    heal, wait = {"do": "heal", "to": "self", "amount": 5}, {"do": "wait", "ms": 50}
    files.edit("100\n", "100\n    steps:\n      - {do: heal, to: self}\nsheets: [game.xlsx]\n")
    book = openpyxl.Workbook()
    book.active.title = "skills"
    book.active.append(["id", "steps.0.amount"])
    book.active.append(["jab", 5])
    book.save(files.folder / "game.xlsx")
    await files.run("push")
    await files.admin.patch(JAB, json={"steps": [wait, heal]})
    for _ in range(2):
        assert "cell C2 (skills.jab.steps.1.amount): enter 5" in await files.run("pull")
        assert "Nothing to push" in await files.run("push")
    book.active["C1"], book.active["B2"], book.active["C2"] = "steps.1.amount", None, 5
    book.save(files.folder / "game.xlsx")
    files.edit("steps:\n", "steps:\n      - {do: wait, ms: 50}\n")
    assert "say the same" in await files.run("diff", "--exit-code")
