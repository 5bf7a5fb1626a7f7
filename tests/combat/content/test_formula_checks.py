"""What `affray check` says of formulas, tables, costs, ranks, talents and outcomes."""

import json

import pytest

from affray_combat.content import interning
from affray_combat.content.checks import slips
from affray_combat.content.checks.walk import Parts
from affray_combat.content.pack import Pack
from tests.support.fight import default_pack
from tests.support.ruleset import pack_of, problems


def step(fields, skill=""):
    return f"skills: {{s: {{aim: {{kind: entity}}, {skill} steps: [{{do: damage, {fields}}}]}}}}"


def trigger(fields):
    return f"effects: {{e: {{triggers: [{{when: hurt, {fields}, steps: []}}]}}}}"


def passive(fields):
    return f"effects: {{e: {{{fields}}}}}\narchetypes: {{hero: {{passives: [e]}}}}"


def amount(text, skill=""):
    return step(f'amount: "{text}"', skill)


def attributes(text):
    return f"archetypes: {{hero: {{attributes: {{{text}}}}}}}"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            amount("2 * source.strenght"),
            "amount: column 5: unknown attribute or gauge 'strenght'; did",
        ),
        (amount("1 + strength"), "column 5: unknown name 'strength'; write `source.strength` or"),
        (amount("hurt", "values: {hurt: 1},"), "write `values.hurt`"),
        (amount("values.hrut", "values: {hurt: 1},"), "the skill has no 'hrut' among its `values`"),
        (amount("spent.rage"), "the skill has no 'rage' among its `costs`"),
        (amount("table('tt', 1)") + "\ntables: {t: {1: 1}}", "column 7: unknown table 'tt'; did"),
        (amount("target.stacks('x')"), "column 15: unknown effect 'x'"),
        (amount("amount * 2"), "column 1: `amount` is known only in `combat`"),
        (amount("held_ms"), "needs a skill with a `hold`"),
        (amount("source.fire-power") + "\nattributes: {fire-power: {}}", "unknown name 'power'"),
        (
            step("amount: 1, if: target.has('wet')"),
            "steps.0.if: column 12: no effect grants the tag",
        ),
        (step("amount: 1, if: outcome == 'dodge'"), "if: column 12: unknown outcome 'dodge'"),
        (step("amount: 1, if: target.health"), "if: column 1: this must be true or false"),
        (step("amount: 1, if: true"), "if: must be a formula, not true; put it in quotes"),
        (step("amount: 1, iff: behind"), "unknown field 'iff'; did you mean 'if'?"),
        (step("amount: 1", "condition: 'roll(0, 1) < 1',"), "so it can't use `roll`"),
        (attributes("armour: source.level"), "reads the others by their bare names: `level`"),
        (attributes("armour: 1 + levle"), "armour: column 5: unknown attribute 'levle'; did"),
        (attributes('armour: "dice(1, 6)"'), "an attribute can't `dice`"),
        (
            attributes("armour: armour + 1"),
            "column 1: it depends on itself, in a cycle: armour -> armour",
        ),
        (attributes("armour: 1 + level, level: 2 * armour"), "armour -> level -> armour"),
        ("combat: {mitigation: \"1 if school == 'fire' else 0\"}", "column 16: unknown school"),
        ("combat: {scaling: 1 if landed else 0}", "known only to `mitigation`"),
        ("combat: {outcomes: [{id: hit, chance: 1}]}", "'hit' is built in"),
        ("combat: {outcomes: [{id: a, chance: 5}]}", "chance: must be at most 1"),
        ("combat: {outcomes: [{id: a, chance: 1, avoids: true, amount: 1}]}", "has no amount"),
        ("tables: {t: {}}", "tables.t: needs from 1 to 1,000 points"),
        ("tables: {t: {one: 1}}", "tables.t.one: a table's keys are numbers"),
        ("tables: {t: {1: 1, '1.0': 2}}", "is the same point as 1"),
        ("tables: {t: {1: many}}", "tables.t.1: must be a number"),
        ("skills: {s: {costs: {mana: 1}}}", "unknown resource 'mana'; use `cost_mana`"),
        ("skills: {s: {costs: {health: {min: 1}}}}", "only a gauge can be spent in full"),
        ("gauges: {g: {}}\nskills: {s: {costs: {g: 101}}}", "is over the gauge's `max`"),
        ("gauges: {g: {}}\nskills: {s: {costs: {g: {min: 2, max: 1}}}}", "must be at least `min`"),
        (
            "gauges: {g: {}}\nskills: {s: {costs: {g: 1}}}\narchetypes: {dummy: {skills: [s]}}",
            "dummy.skills.0: 's' costs 'g', which is not among its `gauges`",
        ),
        (
            "gauges: {g: {}}\nskills: {s: {ranks: [{costs: {g: 1}}]}}\n"
            "archetypes: {dummy: {skills: [s]}}",
            "dummy.skills.0: 's' costs 'g', which is not among its `gauges`",
        ),
        (step("amount: roll(40, 60)"), "a comma has cut a formula short, before '60)'"),
        ("skills: {s: {condition: 9 > target.health}}", "condition: column 5: there is no target"),
        ("skills: {s: {aim: {kind: point}, condition: behind}}", "there is no target"),
        (
            "skills: {s: {steps: [{do: pick, shape: {kind: circle, radius: 3}, if: behind}]}}",
            "if: column 1: there is no target here; test a step that follows a `pick`",
        ),
        ("skills: {s: {ranks: [{values: {x: 1}}]}}", "ranks.0.values.x: the skill has no 'x'"),
        ("skills: {s: {}}\ntalents: {t: {skill: s, values: {x: 1}}}", "the skill has no 'x'"),
        ("skills: {s: {}}\ntalents: {t: {skill: s, steps: [{do: taunt}]}}", "has no targets"),
        ("talents: {t: {skill: s, steps: [{do: heal, amount: rank}]}}", "unknown skill 's'"),
        ("skills: {s: {hold: {min_ms: 2, max_ms: 1}}}", "must be at most `max_ms`"),
        ("skills: {s: {aim: {dead: true}}}", "needs `kind: entity`"),
        ("skills: {s: {toggle: e}}\neffects: {e: {duration_ms: 0}}", "is instant"),
        ("effects: {e: {triggers: [{when: cast, outcomes: [crit], steps: []}]}}", "only `hit` and"),
    ],
)
def test_a_mistake_is_one_problem(text, said):
    [problem] = problems(text)
    assert said in problem


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (amount("20"), "in quotes it is a formula"),
        (attributes("armour: 1 / attack_power"), "divides by zero"),
        (
            attributes("crit_chance: 0.1")
            + "\ncombat: {outcomes: [{id: a, chance: 1, amount: 0}]}",
            "none reads it",
        ),
        ("combat: {mitigation: 100 / (100 + target.armour)}", "never reads `amount`"),
        ("combat: {outcomes: [{id: block, chance: 1, amount: 0.5}]}", "`amount * 0.5`"),
        ("combat: {outcomes: [{id: crit, chance: 1}]}", "changes nothing"),
        (trigger("if: outcome == 'immune'"), "lists it under `outcomes`"),
        (passive("modifiers: [{attribute: armour, value: target.health}]"), "doesn't follow"),
        (passive("snapshot: true, shield: {amount: source.level}"), "its level and gear"),
        (step("amount: 1, if: landed"), "column 1: `landed` is about an earlier `damage`"),
        (
            step("amount: held_ms", "hold: {max_ms: 9, steps: [{do: mana, amount: held_ms}]},"),
            "is 0 at the press",
        ),
        ("skills: {s: {aim: {kind: entity}, steps: [{do: revive}]}}", "only the living"),
    ],
)
def test_what_is_seldom_meant_is_a_warning(text, said):
    [warning] = slips.warnings(Parts(pack_of(text)))
    assert said in warning.message


@pytest.mark.parametrize(
    "text",
    [
        trigger("outcomes: [immune], if: outcome == 'immune'"),
        trigger("outcomes: [crit]") + "\ncombat: {outcomes: [{id: crit, chance: 1}]}",
        passive("modifiers: [{attribute: armour, value: target.max_health}]"),
        step("amount: 1, if: landed", "hold: {max_ms: 9, steps: [{do: damage, amount: 1}]},"),
        "skills: {s: {aim: {kind: entity, dead: true}, steps: [{do: revive}]}}",
    ],
)
def test_what_works_has_no_warning(text):
    assert not list(slips.warnings(Parts(pack_of(text))))


def test_formulas_survive_the_stored_form():
    pack = pack_of(step("amount: 2 * rank, if: behind") + "\ntables: {t: {1: 2, 1.5: 3}}")
    stored = json.loads(pack.to_json())
    assert stored["skills"]["s"]["steps"][0]["if"] == "behind"
    assert stored["tables"] == {"t": {"1": 2, "1.5": 3}}
    for read in (Pack.from_json, interning.read):
        assert read(pack.to_json()) == pack and read(pack.to_json()).has_formulas


def test_a_pack_without_the_new_rules_is_stored_without_their_fields():
    text = pack_of(step("amount: 1")).to_json()
    assert not interning.read(text).has_formulas and not default_pack().has_formulas
    for field in ("if", "combat", "tables", "talents", "costs", "hold", "can_avoid", "values"):
        assert f'"{field}"'.encode() not in text
