"""The pack checks see an interaction's steps and condition."""

import pytest

from affray_combat.content.checks import idle_steps
from affray_combat.content.checks.fan_out import warnings
from affray_combat.content.checks.walk import Parts
from affray_combat.content.parse import PackError, describe
from tests.support.duel import plain_pack, sections
from tests.support.fight import pack_with


def pack_of(interaction, more=""):
    text = f"archetypes: {{chest: {{interaction: {{range: 2, {interaction}}}}}}}\n{more}"
    return pack_with(plain_pack(), **sections(text))


@pytest.mark.parametrize(
    ("interaction", "problem"),
    [
        ("steps: [{do: apply, effect: luck}]", "steps.0.effect: unknown effect 'luck'"),
        ("steps: [{do: heal, amount: source.luck}]", "steps.0.amount: column 1: unknown attr"),
        ("steps: [{do: wait, ms: 5}]", "steps.0"),
        ("steps: [{do: pick, at: point, shape: {kind: circle, radius: 1}}]", "steps.0.at: needs"),
        ("condition: source.has('key')", "condition: column 12: no effect grants the tag 'key'"),
        (
            "condition: 'roll(0, 1) > 0.5'",
            "condition: column 1: a `condition` is tested before the i",
        ),
        ("uses: 0", "uses"),
    ],
)
def test_a_mistake_is_named(interaction, problem):
    with pytest.raises(PackError) as raised:
        pack_of(interaction)
    assert str(raised.value).startswith(f"archetypes.chest.interaction.{problem}")


def test_one_that_makes_another_of_its_kind_is_no_loop_since_it_waits_for_a_player():
    assert not warnings(Parts(pack_of("steps: [{do: summon, archetype: chest, lasts_ms: 1000}]")))


def test_a_step_for_players_that_acts_on_the_thing_is_warned_of():
    travel, pick = "do: travel, zone: training", "{do: pick, shape: {kind: circle, radius: 5}}"
    pack = pack_of(f"steps: [{{{travel}}}, {{{travel}, to: self}}, {pick}, {{{travel}}}]")
    assert [describe(each) for each in idle_steps.warnings(Parts(pack))] == [
        "archetypes.chest.interaction.steps.0: acts on the 'chest', which is no player; "
        "say `to: self`"
    ]


def test_one_that_fans_out_is_warned_of():
    crowd = "{do: pick, shape: {kind: circle, radius: 100}}"
    pack = pack_of(
        f"steps: [{crowd}, {{do: apply, effect: blast}}]",
        f"effects: {{blast: {{on_apply: [{crowd}, {{do: damage, amount: 1}}]}}}}",
    )
    (warning,) = map(describe, warnings(Parts(pack)))
    assert warning.startswith("archetypes.chest.interaction.steps.1: fans out")
