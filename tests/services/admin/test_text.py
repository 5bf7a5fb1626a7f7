"""Filled-in descriptions through the admin API, and edits that would make one untrue."""

import pytest

from tests.support.admin import admin_api, faults

PACK = """\
tooltips: [skills, zones]
defaults: {zone: z, archetype: a}
zones:
  z:
    width: 4
    depth: 4
    encounter: {stages: [{id: wait, description: "{until.ms:seconds} s", until: {ms: 3000}}]}
archetypes: {a: {name: Adept, description: A private note.}}
effects:
  dot: {abstract: true, duration_ms: 2000}
  burn: {extends: dot}
skills:
  swing:
    abstract: true
    description: "Deals {steps.0.amount} for {steps.apply.effect.duration_ms:seconds} s"
    aim: {kind: entity}
    steps: [{do: damage, amount: 1}, {do: damage, amount: 50}, {do: apply, effect: burn}]
  chop: {extends: swing, steps: {0: {amount: 7}}}
  cut: {extends: swing, name: Cut}
"""
APPLY = {"do": "apply", "effect": "burn"}


def hit(amount, **more):
    return {"do": "damage", "amount": amount, **more}


@pytest.fixture
async def admin(tmp_path, redis_url):
    (tmp_path / "pack.yaml").write_text(PACK)
    async with admin_api(redis_url, content_dir=tmp_path) as admin:
        yield admin


async def texts(admin):
    listed = (await admin.get("/v1/content/text")).json()["texts"]
    return {each["id"]: (each["name"], each["description"]) for each in listed}


async def test_each_heir_shows_its_own_numbers_and_notes_stay_private(admin):
    await admin.patch("/v1/effects/dot", json={"duration_ms": 2500})
    assert await texts(admin) == {
        "chop": ("", "Deals 7 for 2.5 s"),
        "cut": ("Cut", "Deals 1 for 2.5 s"),
        "a": ("Adept", ""),
        "z.wait": ("", "3 s"),
    }


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ([hit(9, can_crit=False), hit(1), hit(50), APPLY], "write `{steps.1.amount}`"),
        ([{"do": "heal", "amount": 3}, hit(1), APPLY], "write `{steps.damage.amount}`"),
        ([hit(50), hit(1), APPLY], "has become `steps.1`"),
        ([hit(50), APPLY], "is gone"),
        ([{"do": "wait", "ms": 5}, hit(1), APPLY], "since it is a `wait` step"),
    ],
)
async def test_an_edit_that_moves_a_step_from_under_a_placeholder_is_warned_of(admin, steps, said):
    edit = {"path": ["skills", "cut"], "after": {"extends": "swing", "steps": steps}}
    asked = {"section": "skills", "id": "cut", "edits": [edit]}
    [foreseen] = (await admin.post("/v1/content/text", json=asked)).json()["warnings"]
    done = await admin.patch("/v1/content", json={"skills": {"cut": {"steps": steps}}})
    assert said in foreseen
    assert done.json()["warnings"] == [f"skills.swing.description: {foreseen} (inherited by cut)"]


async def test_a_description_is_withheld_until_it_is_mended(admin, caplog):
    assert (await admin.patch("/v1/effects/dot", json={"duration_ms": None})).is_success
    assert "skills.swing.description: is withheld from players" in caplog.text
    assert (await texts(admin))["cut"] == ("Cut", "")
    for patch in (
        {"cost_mana": 1},
        {"description": "{steps.0.amount}"},
        {"steps": [hit(2), hit(60), hit(3), APPLY]},
        {"description": "{steps.0.amount}!", "steps": [hit(60), hit(2), hit(3)]},
    ):
        done = await admin.patch("/v1/content", json={"skills": {"cut": patch}})
        assert done.json().keys() == {"version", "base_version", "changes"}
    assert (await texts(admin))["cut"] == ("Cut", "60!")


async def test_a_preview_has_the_drafts_numbers(admin):
    async def preview(id, **edits):
        listed = [{"path": key.split("_"), "after": after} for key, after in edits.items()]
        body = {"section": "skills", "id": id, "edits": listed}
        return tuple((await admin.post("/v1/content/text", json=body)).json().values())[:2]

    longer = {"abstract": True, "duration_ms": 9000}
    new = {"extends": "swing", "steps": {"0": {"amount": 3}}}
    assert await preview("cut", effects_dot=longer) == ("cut", "Deals 1 for 9 s")
    assert await preview("new", skills_new=new) == ("new", "Deals 3 for 2 s")
    assert await preview("swing") == ("chop", "Deals 7 for 2 s")
    for broken in (None, 5, {"extends": "cut"}, {"cost_mana": "lots"}, {"description": "{x}"}):
        assert (await preview("cut", skills_cut=broken))[1] in (None, "")
    assert await preview("cut", effects_burn=None) == ("cut", None)
    assert "section" in faults(await admin.post("/v1/content/text", json={"section": 1, "id": "a"}))
