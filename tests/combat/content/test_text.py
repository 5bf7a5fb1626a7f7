"""Descriptions that name their entry's numbers."""

import re
from pathlib import Path

import pytest

from affray_combat.content.checks import text as checks
from affray_combat.content.checks.walk import Parts
from affray_combat.content.loader import load_pack
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError
from affray_combat.content.text import placeholders, tooltips
from tests.support.duel import plain_pack, sections
from tests.support.fight import pack_with

ROOT = Path(__file__).parents[3]
CONTENT = """
tooltips: [skills, archetypes]
attributes: {level: {default: 3}, spell_power: {name: Spell Power}}
tables: {growth: {1: 10, 3: 30}}
archetypes: {dummy: {attributes: {max_health: "100 * level"}}}
effects:
  slow:
    name: Chill
    description: A private note.
    duration_ms: 1250
    modifiers: [{attribute: move_speed, op: percent, value: "-6 * values.hit"}]
  mark: {}
projectiles: {bolt: {speed: 5, lifetime_ms: 100, damage: {amount: 2.5}}}
skills:
  nova:
    cooldown_ms: 8000
    values: {hit: 5, chance: 0.285}
    data: {tier: 2, huge: 1.0e+300, icon: star}
    steps:
      - {do: pick, shape: {kind: circle, radius: 3}}
      - {do: damage, amount: 24}
      - {do: apply, effect: slow}
      - {do: launch, projectile: bolt}
      - {do: heal, amount: "values.hit * rank + table('growth', 2)"}
      - {do: damage, amount: "values.hit * source.spell_power + roll(1, target.level)"}
      - {do: apply, effect: mark, if: "distance < 3"}
      - {do: summon, archetype: dummy, lasts_ms: 100}
"""


def described(description, **more):
    content = sections(CONTENT) | more
    content["skills"]["nova"]["description"] = description
    return pack_with(plain_pack(), **content)


def shown(pack):
    return tooltips.text_of(pack, "skills", "nova", pack.skills["nova"]).description


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("Deals {steps.1.amount} every {cooldown_ms}", "Deals 24 every 8000"),
        ("{steps.damage.amount} in { steps.pick.shape.radius } m", "24 in 3 m"),
        ("{steps.apply.effect} for {steps.2.effect.duration_ms:seconds} s", "Chill for 1.25 s"),
        ("{steps.2.effect.duration_ms:seconds:.1f} {cooldown_ms:seconds:.2f}", "1.3 8.00"),
        ("{values.chance:percent}% {values.chance:percent:.0f}%", "28.5% 29%"),
        ("{steps.2.effect.modifiers.move_speed.value:abs}", "30"),
        ("{steps.launch.projectile.damage.amount} {steps.launch.projectile}", "2.5 bolt"),
        ("{steps.summon.archetype.attributes.max_health}", "300"),
        ("{steps.heal.amount}", "25"),
        ("{steps.5.amount}", "5 \u00d7 Spell Power + roll(1, target.level)"),
        ("{name} {rank} {data.tier} {charges}", "nova 1 2 1"),
        ("{{not one}} {{{charges}}} <b>%s $1", "{not one} {1} <b>%s $1"),
    ],
)
def test_a_placeholder_shows_what_it_names(description, expected):
    assert shown(described(description)) == expected


@pytest.mark.parametrize(
    ("description", "cause"),
    [
        ("{cooldown}", "this entry has no 'cooldown'; did you mean 'cooldown_ms'?"),
        ("{steps.0.amount}", "`steps.0` has no 'amount', since it is a `pick` step"),
        ("{steps.9.amount}", "it has 0 (pick), 1 (damage)"),
        ("{steps.damge.amount}", "did you mean 'damage'?"),
        ("{values.hits}", "did you mean 'hit'?"),
        ("{steps.1}", "it is not a number; it has "),
        ("{channel.ms}", "`channel` is not set"),
        ("{steps.6.effect.duration_ms}", "it is not set"),
        ("{steps.2.effect.description}", "it is not a number"),
        ("{steps.6.if}", "it is not a number"),
        ("{data.icon}", "it is not a number"),
        ("{data.huge:.2f}", "at most 1e+12"),
        ("{blocking}", "it is not a number"),
        ("{__class__}", "has no '__class__'"),
        ("{steps.1.run}", "has no 'run'"),
        ("{cooldown_ms.real}", "has nothing inside it"),
        ("{cooldown_ms:second}", "did you mean 'seconds'?"),
        ("{cooldown_ms:>999999999}", "unknown format"),
        ("{cooldown_ms:abs:abs}", "a format twice"),
        ("{name:seconds}", "formats are for numbers"),
        ("{steps[1]} {}", "is not a path"),
        ("a { b", "the `{` at character 3 has no partner"),
        ("{rank}" * 33, "the most is 32"),
        ("{%sa}" % ("a." * 16), "16 parts"),
    ],
)
def test_a_placeholder_that_names_nothing_is_a_problem(description, cause):
    with pytest.raises(PackError) as refusal:
        described(description)
    [problem] = refusal.value.problems
    assert problem.path == ("skills", "nova", "description")
    assert cause in problem.message


def test_a_filled_description_has_a_limit(monkeypatch):
    monkeypatch.setattr(tooltips, "MAX_LENGTH", 50)
    with pytest.raises(PackError, match="fills in to 78 characters, and the most is 50"):
        described("{steps.5.amount}" * 2)


@pytest.mark.parametrize("note", ["TODO {ask Bo} }{", "Deals {steps.1.amount}"])
def test_without_tooltips_a_description_is_a_private_note_and_may_hold_anything(note):
    pack = Pack.from_json(described(note, tooltips=[]).to_json())
    assert b"tooltips" not in pack.to_json()
    assert (pack.skills["nova"].description, shown(pack)) == (note, "")
    hints = [each.message for each in checks.warnings(Parts(pack))]
    assert ["`tooltips: [skills]`" in hint for hint in hints] == [True] * ("steps" in note)


@pytest.mark.parametrize("folder", ["config", "templates/action", "templates/tab-target"])
def test_no_shipped_tooltip_spells_out_a_number(folder):
    pack = load_pack(ROOT / folder)
    entries = [entry for section in pack.tooltips for entry in getattr(pack, section).values()]
    entries += [
        it for zone in pack.zones.values() if zone.encounter for it in zone.encounter.stages
    ]
    plain = [it for each in entries for it in placeholders.parse(each.description)]
    spelt = re.compile(r"\b(\d+|half|third|quarter|tenth|twice|minute)\b")
    assert len(plain) > 50
    assert [each for each in plain if isinstance(each, str) and spelt.search(each)] == []
