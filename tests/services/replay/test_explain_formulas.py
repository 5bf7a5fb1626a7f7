"""An explanation shows each formula with its values."""

from affray_combat.core import inputs
from affray_combat.explain import entries
from affray_services.replay import explanation_text
from tests.support.recorded_fight import RecordedFight
from tests.support.ruleset import dealt, duel

RULES = """
gauges: {rage: {start: 20}}
attributes: {dodge: {}}
combat:
  outcomes:
    - {id: dodge, if: not behind, chance: target.dodge, avoids: true}
    - {id: crit, chance: source.crit_chance, amount: amount * 2}
  mitigation: amount - target.armour
archetypes:
  hero: {combo: [{animation: a, windup_ms: 0, range: 3, damage: 9}]}
  dummy: {attributes: {armour: 3}}
skills:
  hit:
    aim: {kind: entity}
    costs: {rage: 15}
    condition: target.health > 5
    steps:
      - {do: damage, amount: "dice(1, 1) + source.strength"}
      - {do: taunt, if: landed}
"""


def explained(fight, seq):
    fight.advance(200)
    explanation = fight.why("hero", seq)
    return explanation, " ".join(" ".join(explanation_text.lines(explanation)).split())


def test_each_stage_of_a_hit_has_its_formulas():
    fight, hero, foe = duel(RULES, RecordedFight)
    fight.edit(hero, attributes={"crit_chance": 1})
    explanation, text = explained(fight, fight.cast(hero, "hit", target=foe))
    [hit] = [each for each in explanation.entries if isinstance(each, entries.Hit)]
    stages = {each.name: (each.amount, [f.field for f in each.formulas]) for each in hit.stages}
    assert stages["base"] == (11, ["amount"]) and stages["defence"] == (19, ["mitigation"])
    assert stages["outcome"] == (22, ["dodge.if", "dodge.chance", "crit.chance", "crit.amount"])
    assert dealt(fight) == [19] and hit.outcome == "crit"
    assert (
        "amount: dice(1, 1) + source.strength = 11 source.strength is 10, dice(1, 1) is 1" in text
    )
    assert "mitigation: amount - target.armour = 19 amount is 22, target.armour is 3" in text
    assert "The step taunt runs" in text


def test_a_long_formula_is_wrapped():
    formula = " + ".join(["source.strength"] * 12)
    fight, hero, foe = duel(RULES.replace("dice(1, 1) + source.strength", formula), RecordedFight)
    explanation, text = explained(fight, fight.cast(hero, "hit", target=foe))
    assert f"amount: {formula} = 120" in text
    assert max(len(line) for line in explanation_text.lines(explanation) if " + " in line) < 120


def test_a_dodge_shows_its_roll_and_what_it_kept_from_running():
    fight, hero, foe = duel(RULES, RecordedFight)
    fight.edit(foe, attributes={"dodge": 1})
    _, text = explained(fight, fight.cast(hero, "hit", target=foe))
    assert "avoids the hit: dodge." in text and "against dodge under 1" in text
    assert "if: landed = false" in text and "taunt runs" not in text


def test_a_refusal_shows_the_condition_or_the_resource():
    fight, hero, foe = duel(RULES, RecordedFight)
    fight.edit(foe, health=4)
    _, text = explained(fight, fight.cast(hero, "hit", target=foe))
    assert "condition: target.health > 5 = false target.health is 4" in text

    fight, hero, foe = duel(RULES, RecordedFight)
    fight.cast(hero, "hit", target=foe)
    _, text = explained(fight, fight.cast(hero, "hit", target=foe))
    assert "find no_resource" in text and "has_rage 5, needs_rage 15" in text


def test_an_auto_attack_is_followed_through_its_swings():
    fight, hero, foe = duel(RULES, RecordedFight)
    seq = fight.request(inputs.AutoAttack, hero, foe)
    fight.advance(2000)
    explanation, text = explained(fight, seq)
    assert len([each for each in explanation.entries if isinstance(each, entries.Hit)]) == 3
    assert "a plain hit: rolled" in text


def test_a_hit_that_may_not_land_says_why():
    fight, hero, foe = duel(
        """
format: 2
effects:
  shelter: {grants: [safe]}
skills:
  hit:
    aim: {kind: entity}
    steps: [{do: apply, to: self, effect: shelter}, {do: damage, amount: 5}]
""",
        RecordedFight,
    )
    _, text = explained(fight, fight.cast(hero, "hit", target=foe))
    assert not dealt(fight) and "takes no physical damage: it is out of this fight" in text
