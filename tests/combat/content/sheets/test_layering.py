"""Rows over YAML entries and templates, and the place that each value is said to have."""

import pytest

from affray_combat.content.loader import load_pack, read_source, sheet_files

SLASH = """\
skills:
  slash:
    cost_mana: 2
    aim: {kind: direction, range: 4}
    steps:
      - {do: pick, shape: {kind: sector, radius: 3, angle: 90}}
      - {do: damage, power_scale: 2}
"""


def test_steps_can_live_in_yaml_and_their_numbers_in_a_sheet(folder):
    text = "id,steps.1.amount,cost_mana,steps[2].do,steps[2].ms\nslash,20,,wait,5\n"
    slash = folder.load({"skills.csv": text}, SLASH).skills["slash"]
    assert (slash.cost_mana, slash.steps[1].amount, slash.steps[1].power_scale) == (2, 20, 2)
    assert [step.do for step in slash.steps] == ["pick", "damage", "wait"]
    assert folder.warnings == []


def test_a_cell_wins_over_yaml_and_that_is_said(folder):
    text = "id,steps.1.amount,cost_mana,aim.range\nslash,20,3,4.0\n"
    assert folder.load({"skills.csv": text}, SLASH).skills["slash"].cost_mana == 3
    assert folder.warnings == [
        "more.yaml:3: skills.slash.cost_mana: 2 is not used, "
        "since skills.csv:2, cell C2 overrides it"
    ]


def test_many_overrides_are_counted(folder):
    yaml = "skills:\n" + "".join(f"  s{number}: {{charges: 2}}\n" for number in range(20))
    folder.load({"skills.csv": "id,charges\n" + "".join(f"s{n},3\n" for n in range(20))}, yaml)
    assert len(folder.warnings) == 5
    assert folder.warnings[-1].endswith("cells override 15 more")


def test_another_kind_of_shape_replaces_and_another_kind_of_aim_does_not(folder):
    text = (
        "id,steps.0.shape.kind,steps.0.shape.radius,steps.1.amount,aim.kind\nslash,circle,5,1,point"
    )
    slash = folder.load({"skills.csv": text}, SLASH).skills["slash"]
    assert (slash.steps[0].shape.kind, slash.aim.kind, slash.aim.range) == ("circle", "point", 4)


def test_null_takes_away_a_value_or_an_item(folder):
    text = "id,cost_mana,steps.1\nslash,null,null\n"
    slash = folder.load({"skills.csv": text}, SLASH).skills["slash"]
    assert (slash.cost_mana, len(slash.steps)) == (0, 1)


def test_a_whole_list_starts_afresh_whatever_the_order_of_columns(folder):
    text = "id,steps.0.do,steps,steps.0.ms\nslash,wait,[],5\n"
    assert [s.do for s in folder.load({"skills.csv": text}, SLASH).skills["slash"].steps] == [
        "wait"
    ]


def test_a_row_extends_a_template_and_changes_one_of_its_steps(folder):
    text = (
        "id,extends,abstract,steps.1.amount,cost_mana\nslash,,TRUE,,\n7,slash,,30,null\n8,7.0,,,\n"
    )
    skills = folder.load({"skills.csv": text}, SLASH).skills
    assert list(skills) == ["7", "8"]
    assert (skills["8"].steps[1].amount, skills["8"].steps[1].power_scale) == (30, 2)
    assert skills["8"].cost_mana == 0
    own = read_source(folder.path).data["skills"]["7"]
    assert own == {"extends": "slash", "steps": {"1": {"amount": 30}}, "cost_mana": None}


def test_a_bad_inherited_value_is_placed_at_the_templates_cell(folder):
    text = "id,extends,abstract,charges\nbase,,yes,99\na,base\nb,base\n"
    [problem] = folder.refusal({"skills.csv": text}).splitlines()
    assert problem.startswith("skills.csv:2, cell D2: skills.base.charges: must be at most 32")


def test_two_sheets_share_an_entry_but_may_not_disagree(folder):
    files = {"skills.csv": "id,charges\na,2", "more skills.csv": "id,cost_mana,charges\na,5,2"}
    skill = folder.load(files).skills["a"]
    assert (skill.charges, skill.cost_mana) == (2, 5)
    assert folder.refusal(files | {"skills.csv": "id,charges\na,3"}) == (
        "more skills.csv:2, cell C2: skills.a.charges: "
        "is given another value at skills.csv:2, cell B2"
    )


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (
            "id,steps.1.amount\nslash,\n",
            "skills.csv:2, cell B2: skills.slash.steps.1.amount: is req",
        ),
        ("id,charges\nslash,2\n", "more.yaml:7: skills.slash.steps.1.amount: is required"),
        (
            "id,steps.3.do\nslash,wait\n",
            "skills.csv:2, cell B2: skills.slash.steps.3: there is no item 2",
        ),
        (
            "id,steps.1.amount,hold.min_ms\nslash,1,5\n",
            "skills.csv:2, cell C2: skills.slash.hold.max_ms",
        ),
        (
            'id,steps\nslash,"[{""do"": ""wait""}]"',
            "skills.csv:2, cell B2: skills.slash.steps.0.ms",
        ),
        (
            "id,steps.1.amount\nslash,9O",
            "skills.csv:2, cell B2: skills.slash.steps.1.amount: '9O' is not a number, so it is "
            "read as a formula; at character 2: ",
        ),
        (
            "id,steps.1.amount,steps.2.amount\nslash,1,2",
            "skills.csv:2, cell C2: skills.slash.steps.2.do: is required, as the row adds step 2",
        ),
        (
            "id,steps.1.amount\nslahs,1",
            "skills.csv:2, cell B2: skills.slahs.steps.1: there is no item 0 before it; lists "
            "count from 0, with no gaps, and the YAML has no 'slahs'; did you mean 'slash'?",
        ),
        ("id,steps.1.amount,school\nslash,1,fire\n", "skills.csv:2, cell C2: skills.slash.school"),
    ],
)
def test_a_problem_is_placed_where_it_can_be_mended(folder, text, problem):
    assert folder.refusal({"skills.csv": text}, SLASH).startswith(problem)


def test_a_row_that_makes_an_entry_by_accident_is_mentioned(folder):
    yaml = "skills: {slash: {}, '007': {}}"
    folder.load({"skills.csv": "id,charges\nSlash,2\n7,2\nMage\nplain\n"}, yaml)
    assert [warning.partition(": ")[2] for warning in folder.warnings] == [
        "skills.Slash: makes a new entry, and does not change 'slash'",
        "skills.7: makes a new entry, and does not change '007'",
        "skills.Mage: makes an entry with no fields; if it is a heading, start it with #",
    ]


def test_a_misspelt_id_among_rows_for_the_yaml_is_mentioned(folder):
    yaml = "skills: {fireball: {}, slash: {}, stab: {}}"
    folder.load({"skills.csv": "id,charges\nfirebal,2\nslash,2\nslash2,2\nstab,2"}, yaml)
    assert folder.warnings == [
        "skills.csv:2, cell A2: skills.firebal: makes a new entry; did you mean 'fireball'?"
    ]


def test_a_modifiers_percentage_follows_its_operation(folder):
    def effects(row):
        return {"effects.csv": f"id,modifiers.0.attribute,modifiers.0.value,modifiers.0.op\n{row}"}

    pack = folder.load(effects("a,move_speed,-30%,Compound\nb,crit_chance,5%,flat"))
    assert [effect.modifiers[0].value for effect in pack.effects.values()] == [-30, 0.05]
    assert "5% is 5 if `op` is percent or compound" in folder.refusal(effects("a,armour,5%,"))


def test_free_json_takes_the_type_that_a_cell_shows(folder):
    text = "id;DATA.ICON;data.Tier;data.on;data.code;data.drops.0;data.by.5\n"
    text += "a;[b]x[/b];2;TRUE;007;1.5;y"
    assert folder.load({"skills.csv": text}).skills["a"].data == {
        "icon": "[b]x[/b]",
        "Tier": 2,
        "on": True,
        "code": "007",
        "drops": [1.5],
        "by": {"5": "y"},
    }


def test_a_tables_columns_are_its_points(folder):
    table = folder.load({"tables.csv": "id;1;2,5;60;Notes\nxp;10;20;1500;steep"}).tables["xp"]
    assert table.points == ((1, 10), (2.5, 20), (60, 1500))


def test_yaml_that_is_kept_between_loads_is_not_changed_by_a_row(folder):
    known = {}
    folder.write({"skills.csv": "id,steps.1.amount,cost_mana\nslash,1,9"}, SLASH)
    assert load_pack(folder.path, known).skills["slash"].cost_mana == 9
    folder.write({"skills.csv": "id,steps.1.amount\nslash,1"}, SLASH)
    assert load_pack(folder.path, known).skills["slash"].cost_mana == 2


def test_the_listed_files_are_known_even_if_missing(folder):
    folder.write({"skills.csv": "id"}, "sheets: [skills.csv, sub\\zones.csv, ../out.csv]")
    assert sheet_files(folder.path) == [folder.path / "skills.csv", folder.path / "sub/zones.csv"]
