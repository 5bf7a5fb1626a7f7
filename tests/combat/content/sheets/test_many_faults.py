"""A bad paste into thousands of rows gives a short answer, for work in proportion."""

from affray_combat.content import problems

COUNT = 400


def rows(header, row):
    return "\n".join([header, *(row.format(number) for number in range(COUNT))])


def test_problems_past_the_first_are_counted(folder):
    lines = folder.refusal({"skills.csv": rows("id,charges", "s{},99")}).splitlines()
    assert lines[0].startswith("skills.csv:2, cell B2: ")
    assert lines[100:] == ["and 300 more"]


def test_warnings_past_the_first_are_counted(folder):
    folder.load({"skills.csv": rows("id,charges", "skill number {},")})
    [last] = folder.warnings[100:]
    assert last.endswith("its sheets have 300 more warnings")


def test_unknown_names_are_not_each_compared_with_every_entry(folder, monkeypatch):
    monkeypatch.setattr(problems, "MAX_NAMES_COMPARED", 3 * COUNT)
    files = {"skills.csv": rows("id", "bolt{}"), "archetypes.csv": rows("id,skills", "m{0},bot{0}")}
    lines = folder.refusal(files).splitlines()
    assert ["did you mean" in line for line in lines[:5]] == [True] * 3 + [False] * 2
    assert problems.suggest("bot", ["bolt"]) == "; did you mean 'bolt'?"
