"""The ranges that a plan states for its measures."""

import pytest

from affray_combat.balance import ranges
from affray_combat.balance.matchups import OPPONENT, PLAYER, Fought, Outcome, Tally
from affray_combat.balance.report import Report
from affray_combat.content.parse import PackError
from affray_services.simulation import page
from tests.support.balance import PERFECT, duel, dummies, job_of, report_of, with_hero


def judged(expect, won=(), lost=(), drawn=0):
    """The checks of a duel whose fights lasted these many seconds."""
    ends = [(PLAYER, s) for s in won] + [(OPPONENT, s) for s in lost] + [(None, 120)] * drawn
    outcomes = [Outcome(winner, s * 1000, [Tally(), Tally()]) for winner, s in ends]
    job = job_of(duel("mage", "guardian", expect=expect), runs=len(ends))
    batches = [outcomes[each.first : each.first + each.count] for each in job.batches]
    return job.report([Fought(each, []) for each in batches]).ranges


def test_the_draft_is_judged_in_each_matchup_and_the_reports_say_by_how_much():
    live = with_hero(archetypes={"dummy": {"attributes": {"max_health": 50}}})
    tougher = with_hero(archetypes={"dummy": {"attributes": {"max_health": 90}}})
    fights = [dummies("hero", 1), dummies("hero", 1, expect={"time_to_kill": {"max": 5}})]
    assert not report_of(*fights, live=live, **PERFECT).failed_ranges
    report = report_of(*fights, live=live, patch=tougher.model_dump(mode="json"), **PERFECT)
    [check] = report.failed_ranges
    assert (check.scenario, check.status, check.marginal) == (1, "above", False)
    assert check.by == pytest.approx(3, abs=0.1)
    assert check.message in page.render(report)
    assert Report.model_validate_json(report.model_dump_json()) == report


@pytest.mark.parametrize(
    "wins, runs, status, marginal, said",
    [
        (200, 400, "inside", False, "is 50%, inside the range of 40 to 60%."),
        (60, 100, "inside", True, "the 95% interval is 50.2 to 69.06%"),
        (61, 100, "above", True, "is 61%, 1 point above the range of 40 to 60%. Chance could"),
        (20, 100, "below", False, "is 20%, 20 points below the range of 40 to 60%."),
        (2, 2, "above", True, "raise `runs`"),
    ],
)
def test_the_mean_decides_and_chance_is_owned_up_to(wins, runs, status, marginal, said):
    [check] = judged({"win_rate": {"min": 40, "max": 60}}, [9] * wins, [9] * (runs - wins))
    assert (check.status, check.marginal) == (status, marginal)
    assert said in check.message


def test_always_and_never_are_not_marginal_while_they_hold():
    checks = judged({"win_rate": {"min": 100}, "draw_rate": {"max": 0}}, [9, 9])
    assert [(each.status, each.marginal) for each in checks] == [("inside", False)] * 2


def test_fights_that_never_end_cannot_flatter_a_time():
    quick = {"time_to_kill": {"max": 12}}
    [check] = judged(quick, [10, 10], drawn=8)
    assert check.status == "unfinished"
    assert "in the 2 of 10 fights that were won. 8 ran out of time at 120 s" in check.message
    allowed = judged(quick | {"draw_rate": {"max": 20}}, [10] * 9, drawn=1)
    assert [each.status for each in allowed] == ["inside", "inside"]
    assert judged({"time_to_kill": {"min": 5}}, [10, 10], drawn=8)[0].status == "inside"
    assert judged(quick, [20, 20], drawn=8)[0].status == "above"


def test_what_was_not_measured_fails():
    [check] = judged({"time_to_kill": {"max": 12}}, lost=[5], drawn=3)
    assert (check.status, check.value) == ("unmeasured", None)
    assert "0 of 4 fights were won. 3 ran out of time" in check.message
    fight = dummies("hero", seconds=1, expect={"dps": {"min": 1}})
    [check] = report_of(fight, live=with_hero(), patch={}, **PERFECT).failed_ranges
    assert "this version lacks an archetype" in check.message


@pytest.mark.parametrize(
    "expect, said",
    [
        ({"winrate": {"min": 1}}, "did you mean 'win_rate'?"),
        ({"win_rate": {}}, "expect.win_rate: needs a `min`, a `max` or both"),
        ({"win_rate": None}, "expect.win_rate: "),
        ({"win_rate": {"least": 1}}, "expect.win_rate.least: "),
        ({"win_rate": {"min": 60, "max": 40}}, "must be at most `max` (40)"),
        ({"win_rate": {"min": 0.4}}, "for 40%, write 40"),
        ({"win_rate": {"max": 101}}, "is in percent"),
        ({"dps": {"max": float("nan")}}, "expect.dps.max: "),
        ({"time_to_kill": {"max": 8000}}, "is in seconds, and must be at most"),
        ({"draw_rate": {"max": 5}}, "is not measured against dummies"),
    ],
)
def test_a_range_that_means_nothing_is_refused(expect, said):
    with pytest.raises(PackError) as caught:
        job_of(dummies("mage", expect=expect))
    assert said in str(caught.value)


def test_a_plan_with_no_range_is_stored_as_it_was():
    plan = job_of(duel("mage", "guardian")).plan
    assert "expect" not in plan.model_dump_json()
    assert list(ranges.problems(plan)) == []
