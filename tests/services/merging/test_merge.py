"""The three-way merge, on plain data."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affray_combat.content.inheritance import resolved
from affray_services.merging import held
from affray_services.merging.items import itemize, undo
from affray_services.pack_merge import ABSENT, UNKNOWN, merge


def hit(amount, **more):
    return {"do": "damage", "amount": amount, "school": "physical", **more}


def wait(ms=100):
    return {"do": "wait", "ms": ms}


def pack(**jab):
    return {"skills": {"jab": jab}}


def merged(base, mine, theirs, field="steps"):
    """The merged field, or else the fields in conflict."""
    found = merge(*(pack(**{field: side}) for side in (base, mine, theirs)))
    conflicts = {each.field.removeprefix("skills.jab.") for each in found.conflicts}
    return conflicts or found.data["skills"]["jab"][field]


HEAL = {"do": "heal", "amount": 1}
FIRE = {"school": "fire"}


@pytest.mark.parametrize(
    ("base", "one", "two", "wanted"),
    [
        ([hit(1), hit(2)], [hit(5), hit(2)], [hit(1), hit(6)], [hit(5), hit(6)]),
        ([hit(1)], [hit(5)], [wait(), hit(1), hit(9)], [wait(), hit(5), hit(9)]),
        ([hit(1)], [hit(5)], [hit(9), hit(1)], [hit(9), hit(5)]),
        ([hit(1)], [hit(5)], [hit(1), hit(1)], [hit(5), hit(1)]),
        ([hit(1), wait()], [hit(5), wait()], [wait(), hit(1)], [wait(), hit(5)]),
        ([hit(1), hit(2)], [hit(5), hit(2)], [hit(2), hit(1)], [hit(2), hit(5)]),
        ([hit(1), hit(2)], [hit(2)], [hit(1), hit(6)], [hit(6)]),
        ([hit(1), wait()], [HEAL, hit(1), wait()], [hit(1), hit(2)], [HEAL, hit(1), hit(2)]),
        ([hit(1)], [hit(1), wait()], [hit(1), wait(), HEAL], [hit(1), wait(), HEAL]),
        ([hit(1), wait()], [wait(), hit(5)], [hit(1, **FIRE), wait()], [wait(), hit(5, **FIRE)]),
        (
            [hit(1)] * 3,
            [hit(5), hit(1), hit(5)],
            [hit(1), hit(6), hit(1)],
            [hit(5), hit(6), hit(5)],
        ),
        # A step of another kind stands where the one that it replaced did.
        ([wait(), hit(1)], [HEAL, hit(1)], [wait(), wait(5)], [HEAL, wait(5)]),
        ([hit(1)], [HEAL], [hit(1), wait()], [HEAL, wait()]),
        ([hit(1)], [HEAL], [wait(), hit(1)], [wait(), HEAL]),
        (["a", "b", "c"], ["x", "b", "c"], ["a", "y", "c"], ["x", "y", "c"]),
        ([hit(1)], [hit(5)], [wait(), hit(6)], {"steps.1.amount"}),
        ([hit(1), wait()], [wait()], [hit(5), wait()], {"steps.0"}),
        ([hit(1)], [HEAL], [wait()], {"steps"}),
        # Which hit is which can't be told.
        ([hit(1)], [hit(7), hit(9)], [hit(1, **FIRE)], {"steps"}),
        ([hit(1), hit(1)], [hit(1)], [hit(5), hit(1)], {"steps"}),
        ([hit(1), hit(2)], [hit(2), hit(3)], [hit(1), hit(2, **FIRE)], {"steps"}),
        (
            [hit(1, n=1), hit(2, n=2)],
            [hit(3, n=2), hit(4, n=5)],
            [hit(1, n=1), hit(2, n=2, **FIRE)],
            {"steps"},
        ),
        ([hit(1, n=1)], [hit(2, n=2)], [hit(1, n=1, **FIRE)], {"steps.0"}),
        (["a", "b"], ["c", "a", "b"], ["a", "d"], ["c", "a", "d"]),
        (["a", "b"], ["b", "a"], ["a", "b", "c"], ["b", "a", "c"]),
        ([1, 2, 3], [2, 2, 3], [1, 2, 2], [2, 2, 2]),
        ([1, 2], [1, 2, 3], [0, 2], {"steps"}),
        ({"a": 1, "b": 1}, {"a": True, "b": 1}, {"a": 1, "b": None}, {"a": True, "b": None}),
        ({"kind": "box", "r": 1}, {"kind": "ring", "r": 1}, {"kind": "box", "r": 2}, {"steps"}),
    ],
)
def test_either_way_round(base, one, two, wanted):
    assert merged(base, one, two) == merged(base, two, one) == wanted


def test_what_both_add_stays_and_an_id_stays_once():
    assert merged([wait()], [wait(), hit(1)], [wait(), hit(2)]) == [wait(), hit(2), hit(1)]
    assert merged(["a"], ["b", "a"], ["a", "b", "c"]) == ["a", "b", "c"]
    assert merged([], [{"id": "x", "n": 1}], [{"id": "x", "n": 2}]) == {"steps.0.n"}


@pytest.mark.parametrize(
    ("mine", "wanted"),
    [
        ([[0, 0], [1, 5], [5, 5]], [[0, 0], [1, 6], [5, 5]]),
        ([[5, 5], [0, 5], [0, 0]], [[5, 5], [0, 6], [0, 0]]),
        ([[0, 5], [5, 5], [9, 9]], {"route"}),
        ([[0, 5], [7, 5], [5, 5]], {"route"}),
    ],
)
def test_an_edit_to_a_point_does_not_land_on_another_that_took_its_place(mine, wanted):
    base, theirs = [[0, 0], [0, 5], [5, 5]], [[0, 0], [0, 6], [5, 5]]
    assert merged(base, mine, theirs, "route") == merged(base, theirs, mine, "route") == wanted


def test_the_rows_of_a_map_are_known_by_their_place():
    assert merged(["..", ".."], ["#.", ".."], ["..", ".#"], "rows") == ["#.", ".#"]
    assert merged(["..", "##"], ["#.", "##"], [".#", "##"], "rows") == {"rows.0"}


def test_without_a_base_every_difference_is_a_conflict():
    found = merge(UNKNOWN, pack(a=1, b=1, c=1), pack(a=1, b=2))
    assert [each.field for each in found.conflicts] == ["skills.jab.b", "skills.jab.c"]


def test_choosing_an_order_keeps_the_edits_of_both():
    base = pack(steps=[hit(1), wait(), HEAL])
    mine, theirs = (
        pack(steps=[wait(), hit(1), HEAL | {"amount": 2}]),
        pack(steps=[hit(3), HEAL, wait()]),
    )
    first = merge(base, mine, theirs)
    [conflict] = merge(first.base, first.data, theirs).conflicts
    assert conflict.kind == "order"
    chosen = merge(first.base, first.data, theirs, {conflict.id: "theirs"})
    assert chosen.data == pack(steps=[hit(3), HEAL | {"amount": 2}, wait()])


def family(steps, own):
    child = {"extends": "base"} | ({"steps": own} if own else {})
    return {"skills": {"jab": child, "base": {"abstract": True, "steps": steps}}}


TWO, TUNED = [hit(1), wait()], {"0": {"amount": 5}}


@pytest.mark.parametrize(
    ("one", "two", "wanted"),
    [
        (family(TWO, TUNED), family([hit(9), *TWO], {}), [hit(9), hit(5), wait()]),
        (family(TWO, TUNED), family(TWO[::-1], {}), [wait(), hit(5)]),
        (family(TWO, {"2": HEAL}), family([*TWO, hit(9)], {}), [*TWO, hit(9), HEAL]),
        (family(TWO, {"1": None}), family([HEAL, *TWO], {}), [HEAL, hit(1)]),
        (family(TWO, TUNED), family(TWO, [HEAL, *TWO]), [HEAL, hit(5), wait()]),
        (family(TWO, [hit(5), wait()]), family(TWO, [hit(1), wait(7)]), [hit(5), wait(7)]),
        (family(TWO, TUNED), family(TWO, {"1": {"ms": 7}}), [hit(5), wait(7)]),
    ],
)
def test_a_position_follows_its_inherited_step(one, two, wanted):
    for sides in ((one, two), (two, one)):
        found = merge(family(TWO, {}), *sides)
        assert (found.conflicts, resolved(found.data, "skills", "jab")["steps"]) == ([], wanted)


def test_steps_that_both_append_to_an_inherited_list_stay():
    found = merge(family(TWO, {}), family(TWO, {"2": hit(7)}), family(TWO, {"2": hit(8)}))
    assert found.data == family(TWO, {"2": hit(8), "3": hit(7)})


def test_a_position_whose_step_is_gone_is_a_conflict():
    base, tuned, cut = family(TWO, {}), family(TWO, TUNED), family([wait()], {})
    [conflict] = merge(base, tuned, cut).conflicts
    assert (conflict.mine, conflict.theirs) == ([hit(5), wait()], ABSENT)
    [conflict] = merge(base, cut, tuned).conflicts
    assert (conflict.mine, conflict.theirs) == (ABSENT, [hit(5), wait()])


STEP = st.one_of(
    st.builds(hit, st.integers(1, 3), school=st.sampled_from(["fire", "ice"])),
    st.builds(wait, st.integers(1, 2)),
    st.fixed_dictionaries({"id": st.sampled_from("ab"), "$conflict": st.integers(1, 2)}),
)
STEPS = st.lists(STEP, max_size=4)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(STEPS, STEPS, STEPS, st.sampled_from(["mine", "theirs"]))
def test_conflicts_stay_until_a_side_is_chosen(base, mine, theirs, side):
    live = pack(steps=theirs)
    first = merge(pack(steps=base), pack(steps=mine), live)
    kept = held.decode(held.encode(first.base))
    assert held.view(kept, "theirs") == live
    again = merge(kept, first.data, live)
    assert again.data == first.data
    assert [(c.id, c.path) for c in again.conflicts] == [(c.id, c.path) for c in first.conflicts]
    assert not merge(kept, first.data, live, {c.id: side for c in first.conflicts}).conflicts


@settings(max_examples=200, deadline=None, derandomize=True)
@given(STEPS, STEPS)
def test_undoing_every_item_gives_the_earlier_list(before, after):
    ids = {item.id for item in itemize(before, after, ("steps",))}
    assert undo(before, after, ("steps",), ids) == before


def test_two_who_each_start_the_combat_rules_do_not_conflict():
    unset = {"scaling": None, "outcomes": [], "mitigation": None, "healing": None}
    mine, theirs = ({"combat": unset | {name: "amount"}} for name in ("scaling", "healing"))
    merged = merge({}, mine, theirs)
    assert merged.data == {"combat": unset | {"scaling": "amount", "healing": "amount"}}
    assert not merged.conflicts
    assert merge({}, {"combat": unset}, {}).data == {}
