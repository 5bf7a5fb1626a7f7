"""Descriptions that name their entry's numbers."""

import re
from contextlib import suppress
from pathlib import Path

import pytest

from affray_combat.content.checks import text as checks
from affray_combat.content.checks.walk import Parts
from affray_combat.content.effects import EffectDef
from affray_combat.content.loader import load_pack
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError
from affray_combat.content.text import lookup, placeholders, spelling, tooltips
from tests.support.duel import plain_pack, sections
from tests.support.fight import pack_with

ROOT = Path(__file__).parents[3]
SHIPPED = ["config", "templates/action", "templates/tab-target"]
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
        ("{steps.1.amount} in { steps.pick.shape.radius } m", "24 in 3 m"),
        ("{steps.2.effect} for {steps.2.effect.duration_ms:seconds} s", "Chill for 1.25 s"),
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
        ("{steps.9.amont}", "did you mean 'amount'?"),
        ("{steps.wait.amount}", "`steps.wait` has no 'amount'"),
        ("{steps.damge.amount}", "did you mean 'damage'?"),
        ("{steps.9.effect.duration}", "did you mean 'duration_ms'?"),
        ("{ranks.first.cost_mana}", "`ranks` needs a position"),
        ("{steps.1}", "it is not a number; it has "),
        ("{steps.2.effect.description}", "it is not a number"),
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
def test_a_placeholder_that_could_never_be_right_is_a_problem(description, cause):
    with pytest.raises(PackError) as refusal:
        described(description)
    [problem] = refusal.value.problems
    assert problem.path == ("skills", "nova", "description")
    assert cause in problem.message


@pytest.mark.parametrize(
    ("description", "cause"),
    [
        ("{steps.0.amount}", "`steps.0` has no 'amount', since it is a `pick` step"),
        ("{steps.9.amount}", "it has 0 (pick), 1 (damage)"),
        ("{steps.wait.ms}", "`steps` has no 'wait'"),
        ("{steps.damage.amount}", "more than once, so write its position: 1 or 5"),
        ("{steps.pick.shape.angle}", "has no 'angle'"),
        ("{values.hits}", "did you mean 'hit'?"),
        ("{channel.ms}", "`channel` is not set"),
        ("{steps.6.effect.duration_ms}", "it is not set"),
        ("{data.icon}", "it is not a number"),
        ("{data.huge:.2f}", "at most 1e+12"),
        ("{steps.5.amount}" * 2, "fills in to 78 characters, and the most is 50"),
    ],
)
def test_one_that_finds_nothing_today_is_withheld_with_a_warning(description, cause, monkeypatch):
    monkeypatch.setattr(tooltips, "MAX_LENGTH", 50)
    pack = described(description)
    [warning] = checks.warnings(Parts(pack))
    assert (warning.path, shown(pack)) == (("skills", "nova", "description"), "")
    assert warning.message.startswith("is withheld from players: ")
    assert cause in warning.message


@pytest.mark.parametrize("folder", SHIPPED)
def test_shipped_descriptions_are_filled_in_and_never_stand_in_the_way_of_an_edit(folder):
    pack = load_pack(ROOT / folder)
    assert list(checks.warnings(Parts(pack))) == []
    wait = pack_with(plain_pack(), skills={"idle": {"steps": [{"do": "wait", "ms": 1}]}})
    blanks = {"skills": wait.skills["idle"], "effects": EffectDef()}
    for section, blank in blanks.items():
        entries = {
            id: blank.model_copy(update={"description": entry.description})
            for id, entry in getattr(pack, section).items()
        }
        edited = Parts(Pack.model_construct(**dict(pack) | {section: entries}))
        assert list(checks.check(edited)) == []
        assert len(list(checks.warnings(edited))) > 3


@pytest.mark.parametrize("folder", SHIPPED)
def test_no_path_that_finds_a_number_is_called_misspelt(folder):
    def paths(value, path):
        yield path
        if isinstance(value, dict):
            for key, member in value.items():
                yield from paths(member, (*path, str(key)))
        elif isinstance(value, list):
            for index, item in enumerate(value):
                kinds = [item.get(it) for it in lookup.KIND_FIELDS] if type(item) is dict else []
                for key in filter(None, (str(index), *kinds)):
                    yield from paths(item, (*path, key))

    pack, found = load_pack(ROOT / folder), set()
    whole = pack.model_dump(mode="json", by_alias=True)
    for section in tooltips.SHOWN:
        for id, entry in getattr(pack, section).items():
            for path in paths(whole[section][id], ()):
                with suppress(placeholders.TextError):
                    [part] = placeholders.parse(f"{{{'.'.join(path)}}}")
                    lookup.look_up(pack, id, entry, part.path, lookup.Learned())
                    found.add((type(entry), part.written))
    assert len(found) > 100
    assert [said for each in found for said in spelling.mistakes(*each)] == []


@pytest.mark.parametrize("note", ["TODO {ask Bo} }{", "Deals {steps.1.amount}"])
def test_without_tooltips_a_description_is_a_private_note_and_may_hold_anything(note):
    pack = Pack.from_json(described(note, tooltips=[]).to_json())
    assert b"tooltips" not in pack.to_json()
    assert (pack.skills["nova"].description, shown(pack)) == (note, "")
    hints = [each.message for each in checks.warnings(Parts(pack))]
    assert ["`tooltips: [skills]`" in hint for hint in hints] == [True] * ("steps" in note)


@pytest.mark.parametrize("folder", SHIPPED)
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
