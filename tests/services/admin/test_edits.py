"""A draft's way through `/content/merge` and `/content/edits`."""

import pytest

from affray_services.admin import edits as routes
from tests.support.admin import admin_api, faults

PACK = """\
defaults: {zone: z, archetype: a}
zones: {z: {width: 4, depth: 4}}
archetypes: {a: {}}
skills:
  jab: {cost_mana: 1, aim: {kind: entity, range: 2}, steps: [{do: damage, amount: 10}]}
  swing:
    abstract: true
    aim: {kind: entity, range: 2}
    steps: [{do: damage, amount: 1}, {do: damage, amount: 2}]
  chop: {extends: swing}
"""
WAIT = {"do": "wait", "ms": 5}


class Draft:
    """One entry's edit, kept as the console keeps it."""

    def __init__(self, admin):
        self.admin, self.edits = admin, []

    async def open(self, id):
        answer = await self.admin.get("/v1/content?form=source")
        version = int(answer.headers["etag"].strip('"'))
        before, after = (answer.json()["skills"][id] for _ in range(2))
        self.edits = [
            {"path": ["skills", id], "before": before, "after": after, "version": version}
        ]
        return self

    @property
    def after(self):
        return self.edits[0]["after"]

    async def merge(self, **more):
        answer = await self.admin.post("/v1/content/merge", json={"edits": self.edits, **more})
        assert answer.status_code == 200, answer.text
        self.edits, self.changes = answer.json()["edits"], answer.json()["changes"]
        self.conflicts = answer.json()["conflicts"]
        return [
            (".".join(map(str, c["path"][2:])), c.get("mine"), c.get("theirs"))
            for c in self.conflicts
        ]

    async def publish(self, **params):
        return await self.admin.post("/v1/content/edits", json={"edits": self.edits}, params=params)


@pytest.fixture
async def admin(tmp_path, redis_url):
    (tmp_path / "pack.yaml").write_text(PACK)
    async with admin_api(
        redis_url, content_dir=tmp_path, admin_tokens="rita:read-only:rita-secret"
    ) as client:
        yield client


async def set_amount(admin, amount):
    other = await Draft(admin).open("jab")
    other.after["steps"][0]["amount"] = amount
    assert (await other.publish()).is_success


async def amounts(admin, id):
    return [step.get("amount") for step in (await admin.get(f"/v1/skills/{id}")).json()["steps"]]


async def test_a_conflict_stays_through_typing_and_later_versions_until_a_choice(admin):
    draft = await Draft(admin).open("jab")
    draft.after["steps"][0]["amount"] = 20
    await set_amount(admin, 30)
    refused = await draft.publish()
    assert faults(refused, 409) == {"skills.jab.steps.0.amount": "was also changed live"}
    assert (refused.json()["version"], refused.json()["conflicts"][0]["base"]) == (2, 10)
    await draft.merge()
    for typed in (10, 30, "3x(", 300):
        draft.after["steps"][0]["amount"] = typed
        assert await draft.merge() == [("steps.0.amount", typed, 30)]
    draft.after["steps"].insert(0, WAIT)
    await admin.patch("/v1/skills/jab", json={"cost_mana": 4})
    assert await draft.merge() == [("steps.1.amount", 300, 30)]

    seen = draft.conflicts[0]["id"]
    await set_amount(admin, 40)
    assert await draft.merge(choices={seen: "mine"}) == [("steps.1.amount", 300, 40)]
    assert await draft.merge(choices={draft.conflicts[0]["id"]: "mine"}) == []
    assert (await draft.publish()).json()["version"] == 5
    assert await amounts(admin, "jab") == [None, 300]
    assert (await admin.get("/v1/skills/jab")).json()["cost_mana"] == 4


async def test_sending_a_draft_twice_is_harmless_and_a_null_in_data_stays(admin):
    draft = await Draft(admin).open("jab")
    draft.after["steps"].append({"do": "damage", "amount": 7})
    draft.after["data"] = {"icon": None}
    assert (await draft.publish(dry_run=True)).json()["version"] is None
    [steps] = [each for each in (await draft.publish()).json()["changes"] if "items" in each]
    assert [(it["field"], it["kind"]) for it in steps["items"]] == [("skills.jab.steps.1", "added")]
    assert (await draft.publish()).json() == {"version": 2, "base_version": 2, "changes": []}
    assert (await admin.get("/v1/skills/jab")).json()["data"] == {"icon": None}
    assert (await draft.merge(), draft.edits) == ([], [])


async def test_undo_takes_out_one_change_and_gives_up_a_conflict(admin):
    draft = await Draft(admin).open("jab")
    draft.after["steps"] = [WAIT, draft.after["steps"][0] | {"amount": 20}, WAIT | {"ms": 6}]
    await set_amount(admin, 30)
    await draft.merge()
    assert [change["kind"] for change in draft.changes] == ["added", "changed", "added"]
    assert await draft.merge(undo=[draft.changes[0]["id"]]) == [("steps.0.amount", 20, 30)]
    assert await draft.merge(undo=[draft.changes[0]["id"]]) == []
    assert [step.get("amount") or step["ms"] for step in draft.after["steps"]] == [30, 6]


@pytest.mark.parametrize("first", ["swing", "chop"])
async def test_a_position_stays_on_its_step_when_the_template_is_reordered(admin, first):
    drafts = {id: await Draft(admin).open(id) for id in ("swing", "chop")}
    drafts["swing"].after["steps"].reverse()
    drafts["chop"].after["steps"] = {"0": {"amount": 50}}
    for draft in (drafts.pop(first), *drafts.values()):
        assert (await draft.publish()).is_success
    assert await amounts(admin, "chop") == [2, 50]


async def test_a_conflict_of_a_released_draft_can_be_held(admin):
    draft = await Draft(admin).open("jab")
    draft.after["cost_mana"] = 9
    draft.edits[0]["held"] = draft.edits[0]["before"] | {"cost_mana": {"$conflict": {}}}
    assert await draft.merge() == [("cost_mana", 9, 1)]


async def test_an_entry_that_was_removed_live_is_a_conflict(admin):
    draft = await Draft(admin).open("jab")
    draft.after["cost_mana"] = 9
    await admin.delete("/v1/skills/jab")
    for _ in range(2):
        assert await draft.merge() == [("", draft.after, None)]
    assert await draft.merge(choices={draft.conflicts[0]["id"]: "theirs"}) == draft.edits == []


async def test_edits_that_are_invalid_only_together_publish_nothing(admin):
    draft = Draft(admin)
    draft.edits = [{"path": ["archetypes", "b"], "after": {"skills": ["jab"]}}]
    await admin.delete("/v1/skills/jab")
    assert "unknown skill 'jab'" in faults(await draft.publish())["archetypes.b.skills.0"]


async def test_a_draft_that_would_take_too_long_to_merge_is_refused(admin, monkeypatch):
    monkeypatch.setattr(routes, "MAX_MERGE_COMPARISONS", 10_000)
    draft = await Draft(admin).open("jab")
    draft.after["steps"] = [{"do": "damage", "amount": amount} for amount in range(5)]
    assert await draft.merge() == []
    draft.after["steps"] *= 50
    many = [{"path": ["skills", "jab"]}] * (routes.MAX_MERGED_EDITS + 1)
    for edits, cause in ((draft.edits, "long lists"), (many, "20,000 entries")):
        answer = await admin.post("/v1/content/merge", json={"edits": edits})
        assert cause in faults(answer)["edits"]


async def test_bad_bodies_are_named_and_only_a_designer_publishes(admin):
    jab, deep = {"path": ["skills", "jab"]}, []
    for _ in range(200):
        deep = [deep]
    for edits, field in (
        (5, "edits"),
        ([5], "edits.0"),
        ([{"path": ["skills"]}], "edits.0.path"),
        ([{"path": ["levels", "a"]}], "edits.0.path"),
        ([jab, jab], "edits.1.path"),
        ([jab | {"aftr": {}}], "edits.0.aftr"),
        ([jab | {"after": deep}], "edits.0.after"),
    ):
        [found] = faults(await admin.post("/v1/content/merge", json={"edits": edits}))
        assert found.startswith(field)
    for route, status in (("merge", 200), ("edits", 403)):
        rita = {"Authorization": "Bearer rita-secret"}
        answer = await admin.post(f"/v1/content/{route}", json={"edits": []}, headers=rita)
        assert answer.status_code == status
