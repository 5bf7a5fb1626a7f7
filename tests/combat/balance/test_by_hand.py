"""The recruit, worked out on paper. A perfect player sends one request a tick."""

from pytest import approx

from tests.support.balance import PERFECT, duel, dummies, means, patched, report_of

ATTACK_ONLY = {"recruit": {"priorities": []}}


def test_a_recruit_against_a_dummy():
    # bash at 0, 3 and 6 s; shell at 0.05 s and each second; whirlwind at 0.1 and 5.1 s.
    # The eighth shell leaves 100 - 3*5 - 8*10 - 2*2 = 1 mana, and the ninth is due at 8.05 s.
    # That deals 8*50 + 2*20 = 440. The other 560 is 56 swings from 0.15 s, landing 0.5 s in.
    seconds = 0.15 + 55 + 0.5
    [scenario] = report_of(dummies("recruit"), **PERFECT).scenarios
    recruit, dummy = scenario.fighters
    assert means(scenario.measures) == approx(
        {"time_to_kill": seconds, "dps": 1000 / seconds, "win_rate": 100}
    )
    assert means(recruit.skills) == approx(
        {"@attack": 560 / seconds, "shell": 400 / seconds, "whirlwind": 40 / seconds}, abs=1e-6
    )
    assert means(recruit.measures)["no_mana"] == approx(100 * (1 - 8.05 / seconds), abs=0.5)
    assert means(dummy.measures)["controlled"] == approx(100 * 3 * 1.5 / seconds)


def test_halving_a_cooldown_against_1_3_and_8_dummies():
    # In 20 s: 20 swings of 10 at the one in front, and 4 or 8 whirlwinds of 20.
    # They stand in rows of three, 1.2 m apart, from 1.5 m: a circle of 3 m covers two rows.
    # The swing's sector is 60 degrees wide, and the neighbours are 39 degrees off.
    report = report_of(
        dummies("recruit", 1, 3, 8, seconds=20),
        patch={"skills": {"whirlwind": {"cooldown_ms": 2500}}},
        rotations={"recruit": {"priorities": [{"skill": "whirlwind"}]}},
        **PERFECT,
    )
    for scenario, reached in zip(report.scenarios, (1, 3, 6), strict=True):
        dps = scenario.measures[0]
        assert (dps.live.mean, dps.draft.mean) == (10 + 4 * reached, 10 + 8 * reached)
        assert (dps.change.low, dps.change.high, dps.verdict) == (*[4 * reached] * 2, "higher")


def test_ping_delays_the_first_swing_but_not_the_rate():
    plan = {**PERFECT, "ping_ms": 230, "rotations": ATTACK_ONLY}
    [scenario] = report_of(dummies("recruit", seconds=120), **plan).scenarios
    assert means(scenario.measures)["time_to_kill"] == approx(0.23 + 99 + 0.5)


def test_the_lower_ping_wins_an_even_duel():
    fight = duel("recruit", "recruit", distance=1, opponent_ping_ms=100)
    [scenario] = report_of(fight, rotations=ATTACK_ONLY, **PERFECT).scenarios
    found = means(scenario.measures)
    assert (found["win_rate"], found["time_to_kill"], found["time_to_die"]) == (100, 9.5, None)
    assert [means(each.measures)["health_left"] for each in scenario.fighters] == [10, 0]


def test_neither_seat_wins_ties():
    fight = duel("recruit", "recruit", distance=1)
    [scenario] = report_of(fight, rotations=ATTACK_ONLY, **PERFECT).scenarios
    assert means(scenario.measures)["win_rate"] == 50


def test_critical_hits_average_out_to_their_expectation():
    lucky = patched({"archetypes": {"recruit": {"attributes": {"crit_chance": 0.25}}}})
    plan = {**PERFECT, "runs": 100, "rotations": ATTACK_ONLY}
    dps = report_of(dummies("recruit", seconds=20), live=lucky, **plan).scenarios[0].measures[0]
    assert dps.live.low < 10 * 1.25 < dps.live.high
    # A swing's deviation is 10 * sqrt(0.25 * 0.75), and there are 2,000 of them.
    assert dps.live.high - dps.live.mean == approx(1.98 * 4.33 / 2000**0.5, rel=0.2)


def test_reflection_is_told_from_the_normal_attack():
    thorny = patched({"archetypes": {"recruit": {"attributes": {"reflection": 0.1}}}})
    fight = duel("recruit", "recruit", distance=1, seconds=5)
    [scenario] = report_of(fight, live=thorny, rotations=ATTACK_ONLY, **PERFECT).scenarios
    assert means(scenario.measures)["draw_rate"] == 100
    for fighter in scenario.fighters:
        assert means(fighter.skills) == {"@attack": 10, "@reflection": 1}
