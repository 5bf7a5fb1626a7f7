"""Prediction switching against a real world, at 150 ms with 20 ms of jitter."""

import math
from itertools import pairwise
from typing import NamedTuple

import pytest

from affray_combat.content.parse import PackError
from tests.support.lagged import LaggedDuel
from tests.support.range import RANGE

STRIDE = 5 * 0.016


class Seen(NamedTuple):
    ms: int
    x: float
    y: float
    predicted: bool
    blend: float
    true_x: float
    told_x: float


def watched(text="", x=70, **options):
    """The foe stands at `x`, due west of the player."""
    duel = LaggedDuel(text, **options)
    duel.put(duel.foe, x=x, z=100)
    duel.play(2000)
    duel.seen = []

    def look():
        pose, told = duel.game.poses[duel.foe], duel.game.mirror.entities[duel.foe]
        where = (pose.x, pose.y, pose.predicted, pose.blend, duel[duel.foe].x, told.x)
        duel.seen.append(Seen(duel.ms, *where))

    duel.on_frame = look
    return duel


def foe_walks(duel, x, ms):
    for _ in range(ms // 100):
        duel.move(duel.foe, x, 0, 90)
        duel.play(100)


def strides(duel):
    return [abs(later.x - earlier.x) for earlier, later in pairwise(duel.seen)]


@pytest.mark.parametrize(
    ("zone", "inner", "outer", "blend_ms"),
    [
        ("{}", 18, 22, 1200),
        ("{predict_in_radius: 12, predict_out_radius: 20, predict_blend_ms: 800}", 12, 20, 800),
    ],
)
@pytest.mark.parametrize("seed", [1, 2])
def test_an_entity_switches_at_the_zones_radii_and_never_jumps(zone, inner, outer, blend_ms, seed):
    duel = watched(f"zones: {{training: {zone}}}", seed=seed)
    foe_walks(duel, 1, 5000)
    foe_walks(duel, -1, 5500)
    pairs = list(pairwise(duel.seen))
    came, went = [later for earlier, later in pairs if earlier.predicted != later.predicted]
    assert inner - 0.6 < 100 - came.told_x < inner
    assert outer <= 100 - went.told_x < outer + 1.1
    for switch, end in ((came, 1), (went, 0)):
        done = next(each for each in duel.seen if each.ms > switch.ms and each.blend == end)
        assert done.ms - switch.ms == pytest.approx(blend_ms, abs=20)
    # Walking is one stride a frame. Switching at once would be a jump of over 25.
    blending = [abs(b.x - a.x) for a, b in pairs if 0 < a.blend < 1 or 0 < b.blend < 1]
    assert max(blending) < 2.2 * STRIDE
    assert max(strides(duel)) < 5 * STRIDE


def test_a_far_entity_glides_in_the_past_and_a_near_one_leads_what_was_told():
    duel = watched(x=62)
    foe_walks(duel, 1, 7000)
    far = [each for each in duel.seen if 66 < each.true_x < 76]
    assert all(1 < each.true_x - each.x < 2.2 for each in far)
    assert all(0.8 * STRIDE < b.x - a.x < 1.2 * STRIDE for a, b in pairwise(far))
    near = [each for each in duel.seen if each.blend == 1]
    assert near and all(0 < each.x - each.true_x < 1 for each in near)


def test_hovering_between_the_radii_switches_nothing():
    duel = watched(x=83)
    for turn in range(8):
        foe_walks(duel, 1 if turn % 2 else -1, 800)
    assert min(each.told_x for each in duel.seen) < 80
    assert {each.blend for each in duel.seen} == {1}


def test_one_that_stops_settles_where_it_is_though_no_frame_says_so():
    duel = watched(x=90)
    foe_walks(duel, 1, 1000)
    foe_walks(duel, 0, 100)
    duel.play(700)
    assert duel.seen[-1].x == pytest.approx(95, abs=0.03)
    assert max(strides(duel)) < 3 * STRIDE


def test_a_near_entity_is_not_predicted_into_a_wall():
    duel = watched(RANGE, x=109)
    foe_walks(duel, 1, 1500)
    assert max(each.x for each in duel.seen) == pytest.approx(111.5, abs=0.03)


def test_a_leap_is_followed_without_overshoot_and_a_blink_snaps():
    duel = watched(RANGE, x=90)
    duel.cast(duel.foe, "hop", yaw=90)
    duel.play(1500)
    assert max(each.x for each in duel.seen) == pytest.approx(95, abs=0.011)
    assert max(each.y for each in duel.seen) == pytest.approx(2, abs=0.05)
    assert max(strides(duel)) < 0.6
    duel.cast(duel.foe, "warp", yaw=270)
    duel.play(500)
    assert max(strides(duel)) == pytest.approx(5, abs=0.02)


def test_a_pose_goes_with_its_entity():
    duel = watched()
    duel.on_frame = lambda: None
    duel.put(duel.foe, x=10)
    duel.play(500)
    assert not duel.game.poses
    duel.put(duel.foe, x=95)
    duel.play(500)
    assert math.isclose(duel.game.poses[duel.foe].x, 95) and duel.game.poses[duel.foe].blend == 1


def test_switching_out_nearer_than_in_is_refused():
    with pytest.raises(PackError, match=r"predict_out_radius.*less than `predict_in_radius`"):
        LaggedDuel("zones: {training: {predict_out_radius: 10}}")
