"""Positions over a template's list, when one write changes that list."""

import pytest

from affray_combat.content.inheritance import source_of
from affray_combat.content.parse import PackError, describe, parse_pack
from affray_services.merging.renumbering import misplaced, renumbered
from tests.support.beasts import PICK, beasts

WAIT, HEAL = {"do": "wait", "ms": 100}, {"do": "heal", "amount": 5}
HIT, HARD, HARDER = ({"do": "damage", "amount": amount} for amount in (10, 20, 30))
MORE, LESS = {"amount": 40}, {"amount": 1}


def pack(steps, own, **more):
    strike = {"abstract": True, "aim": {"kind": "entity", "range": 3}, "steps": steps}
    return beasts(skills={"strike": strike, "maul": heir("strike", own), **more})


def heir(parent, own):
    return {"extends": parent, "steps": {str(at): item for at, item in own.items()}}


def live(data):
    return source_of(parse_pack(data))


@pytest.mark.parametrize(
    ("had", "own", "has", "expected"),
    [
        ([PICK, HIT], {1: MORE}, [WAIT, PICK, HIT], {2: MORE}),
        ([PICK, HIT], {1: MORE}, [WAIT, PICK, HARD], {2: MORE}),
        ([PICK, HIT], {1: MORE}, [PICK, HEAL, HIT], {2: MORE}),
        ([WAIT, PICK, HIT], {2: MORE}, [PICK, HIT], {1: MORE}),
        ([HEAL, HIT], {0: LESS, 1: MORE}, [HIT, HEAL], {0: MORE, 1: LESS}),
        ([PICK, HIT], {2: HEAL}, [PICK, HIT, WAIT], {3: HEAL}),
        ([PICK, HIT], {1: None}, [WAIT, PICK, HIT], {2: None}),
        ([PICK, HEAL, HIT], {1: None}, [PICK, HIT], {}),
        ([PICK, HIT], {1: MORE}, [PICK, HIT, HEAL], {1: MORE}),
        ([HIT, HARD], {0: LESS}, [HARD, HARDER], {0: LESS}),
        ([PICK, HIT], {1: HEAL}, [PICK, WAIT], {1: HEAL}),
    ],
)
def test_an_entry_that_the_write_leaves_alone_follows(had, own, has, expected):
    old, new = live(pack(had, own)), pack(has, own)
    followed = renumbered(old, new)
    assert followed["skills"]["maul"] == heir("strike", expected)
    assert bool(misplaced(old, new)) == (own != expected)
    assert misplaced(old, followed) == []


@pytest.mark.parametrize(
    ("had", "was", "has", "own"),
    [
        ([PICK, HIT], {1: MORE}, [WAIT, PICK, HIT], {2: LESS}),
        ([HEAL, HIT], {0: MORE, 1: MORE}, [WAIT, HEAL, HIT], {1: MORE, 2: MORE}),
        ([PICK, HIT], {1: MORE}, [PICK, HEAL], {1: LESS}),
        ([PICK], {1: HARD}, [PICK, HIT], {1: {"amount": 20}}),
        ([PICK, HIT], {2: HEAL}, [PICK], {1: HARD, 2: HEAL}),
        ([HEAL, HIT], {0: MORE, 1: MORE}, [HIT, HEAL], {0: LESS}),
    ],
)
def test_what_its_author_has_put_right_stands(had, was, has, own):
    assert renumbered(live(pack(had, was)), pack(has, own)) == pack(has, own)


@pytest.mark.parametrize(
    ("has", "own", "ending"),
    [
        ([PICK, HEAL], {1: MORE}, "which is gone, or can't be told from another; take it out"),
        ([PICK, HARD, HARDER], {1: MORE}, "can't be told from another; take it out"),
        ([PICK, HEAL, HIT], {1: LESS}, "an inherited `damage` step, which has moved; make it 2"),
        ([PICK, HEAL, HIT], {1: MORE, 2: LESS}, "which has moved; make it 2"),
    ],
)
def test_what_would_be_a_guess_is_refused(has, own, ending):
    with pytest.raises(PackError) as caught:
        renumbered(live(pack([PICK, HIT], {1: MORE})), pack(has, own))
    [said] = map(describe, caught.value.problems)
    assert said.startswith("skills.maul.steps.1: ") and said.endswith(ending)


def test_each_generation_follows_the_list_that_it_inherits():
    rend = {"rend": heir("maul", {1: LESS})}
    old = live(pack([PICK, HIT], {0: None, 2: HEAL}, **rend))
    skills = renumbered(old, pack([PICK, WAIT, HIT], {0: None, 2: HEAL}, **rend))["skills"]
    assert skills["maul"] == heir("strike", {0: None, 3: HEAL})
    assert skills["rend"] == heir("maul", {2: LESS})


def test_a_list_inside_an_item_follows_too():
    def effects(*triggers):
        own = {"triggers": {"0": {"steps": {"0": MORE}}}}
        aura = {"abstract": True, "triggers": list(triggers)}
        return beasts(effects={"aura": aura, "thorns": {"extends": "aura", **own}})

    old = live(effects({"when": "hurt", "steps": [HIT]}))
    new = effects({"when": "hurt", "steps": [PICK, HIT]})
    assert renumbered(old, new)["effects"]["thorns"]["triggers"] == {"0": {"steps": {"1": MORE}}}


@pytest.mark.parametrize("junk", [None, 5, [5], {"abstract": True, "steps": [5, [], {"do": []}]}])
def test_an_invalid_template_is_refused(junk):
    with pytest.raises(PackError):
        parse_pack(renumbered(live(beasts()), beasts(skills={"strike": junk})))


def test_a_new_step_may_stand_where_a_change_to_a_moved_one_did():
    def family(delays, own):
        steps = [{"do": "wait", "ms": ms} for ms in delays]
        return {"skills": {"base": {"steps": steps}, "heir": {"extends": "base", "steps": own}}}

    live = family([10, 20], {"1": {"ms": 21}})
    assert misplaced(live, family([20], {"1": {"ms": 22}}))
    assert not misplaced(live, family([20], {"1": {"do": "wait", "ms": 5}}))
