import json

import pytest
from typer.testing import CliRunner

from affray_cli.main import app
from affray_combat.content.checks.fan_out import warnings
from affray_combat.content.checks.walk import Parts
from affray_combat.content.parse import describe, parse_pack
from bench import runaways
from tests.support.fight import default_pack

FORESEEN = {
    "effect": "effects.plague.on_tick.1: can make itself again 1,000 times over: "
    "effects.plague -> effects.plague",
    "projectiles": "projectiles.shell1.on_impact.0: fans out: one use can come to about 266,304",
    "summons": "skills.breed.steps.0: summons what can summon it again: "
    "skills.breed -> archetypes.imp -> skills.breed",
    "areas": "areas.fog1.on_stay.0: fans out",
    "triggers": "effects.ping.triggers.0.steps.1: can set off 1,000 triggers",
    "auras": "skills.typo.steps.1: fans out",
    "chains": "skills.typo.steps.1: fans out",
    "one cast": "skills.typo.steps.1: fans out",
}


@pytest.mark.parametrize("kind", FORESEEN)
def test_a_runaway_is_foreseen(kind):
    assert any(
        describe(each).startswith(FORESEEN[kind]) for each in warnings(Parts(runaways.pack(kind)))
    )


def test_sound_packs_get_no_warning():
    assert warnings(Parts(default_pack())) == warnings(Parts(runaways.pack())) == []


def test_an_effect_may_spread_to_a_few():
    data = json.loads(json.dumps(runaways.data("effect")))
    data["effects"]["plague"]["on_tick"][0]["max_targets"] = 3
    assert warnings(Parts(parse_pack(data))) == []


def test_check_gives_the_place_of_each_warning_and_passes(tmp_path):
    (tmp_path / "pack.yaml").write_text(json.dumps(runaways.data("summons"), indent=1))
    result = CliRunner().invoke(app, ["check", str(tmp_path)])
    assert (result.exit_code, "is valid" in result.stdout) == (0, True)
    place, _, message = result.stderr.strip().partition(": warning: ")
    assert place.startswith(f"{tmp_path / 'pack.yaml'}:")
    assert message == FORESEEN["summons"]
