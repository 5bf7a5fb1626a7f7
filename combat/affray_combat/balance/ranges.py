"""Whether a run's measures are inside the ranges that its plan states."""

from collections.abc import Iterator, Sequence

from affray_combat.balance.matchups import OPPONENT, PLAYER, Matchup, Outcome
from affray_combat.balance.plan import Dummies, Plan, Range
from affray_combat.balance.report import Estimate, Measure, RangeCheck, RangeStatus, ScenarioReport
from affray_combat.content.problems import Path, Problem, Problems

_RATES = ("win_rate", "draw_rate")
_WINNERS = {"time_to_kill": PLAYER, "time_to_die": OPPONENT}
"""A time is the mean of the fights that this side won."""
_SUFFIXES = {"%": "%", "s": " s", "/s": ""}


def problems(plan: Plan) -> Problems:
    """A range that could never be met, or never be left, is a slip."""
    for index, scenario in enumerate(plan.scenarios):
        for name in sorted(scenario.expect.model_fields_set):
            path = ("scenarios", index, "expect", name)
            if isinstance(scenario, Dummies) and name in ("draw_rate", "time_to_die"):
                measured = "win_rate, time_to_kill and dps"
                yield Problem(path, f"is not measured against dummies, which have {measured}")
            else:
                wanted = scenario.expect.stated.get(name, Range())
                yield from _bounds(path, name, wanted, scenario.seconds)


def _bounds(path: Path, name: str, wanted: Range, seconds: int) -> Problems:
    if wanted.min is None and wanted.max is None:
        yield Problem(path, "needs a `min`, a `max` or both")
    if wanted.min is not None and wanted.max is not None and wanted.min > wanted.max:
        yield Problem((*path, "min"), f"must be at most `max` ({wanted.max:g})")
    for end, value in (("min", wanted.min or 0), ("max", wanted.max or 0)):
        if name in _RATES and (0 < value < 1 or value > 100):
            hint = f": for {100 * value:g}%, write {100 * value:g}" if value < 1 else ""
            yield Problem((*path, end), f"is in percent, so it must be 0 or from 1 to 100{hint}")
        if name in _WINNERS and value > seconds:
            limit = f"the fight's time limit, `seconds` ({seconds})"
            yield Problem((*path, end), f"is in seconds, and must be at most {limit}")


def judge(
    index: int, matchup: Matchup, report: ScenarioReport, fights: Sequence[Outcome], has_draft: bool
) -> Iterator[RangeCheck]:
    """`fights` are those of the version that is judged: the draft, if there is one."""
    stated, measures = matchup.expect.stated, {each.id: each for each in report.measures}
    rate, end = ("win_rate", "min") if matchup.kind == "dummies" else ("draw_rate", "max")
    allows_unfinished = getattr(stated.get(rate), end, None) is not None
    unfinished = sum(each.winner is None for each in fights)
    for name, wanted in stated.items():
        measure = measures[name]
        value = measure.draft if has_draft else measure.live
        counted = sum(name not in _WINNERS or each.winner == _WINNERS[name] for each in fights)
        of_them = f"{counted:,} of {len(fights):,} fights"
        which = "lost" if name == "time_to_die" else "won"
        status: RangeStatus
        if value is None:
            status, by, marginal = "unmeasured", 0.0, False
            cause = f"{of_them} were {which}" if fights else "this version lacks an archetype"
            words = f"can't be measured, since {cause}"
        else:
            status, by, marginal = _compare(value, wanted)
            words = _placed(measure, value, wanted, status, by)
            words += f", in the {of_them} that were {which}" if counted < len(fights) else ""
        if name in _WINNERS and unfinished:
            words += f". {unfinished:,} ran out of time at {matchup.seconds} s"
            # They are the longest of all, so a mean without them flatters a `max`.
            if status == "inside" and wanted.max is not None and not allows_unfinished:
                status, marginal = "unfinished", False
                words += (
                    ", so the true mean may be higher. Raise `seconds`, "
                    f"or allow for them with a `{end}` for {rate}"
                )
        if value and marginal:
            ends = f"{_figure(value.low)} to {_amount(measure, value.high)}"
            words += f". Chance could change that: the 95% interval is {ends}, so raise `runs`"
        yield RangeCheck(
            scenario=index,
            measure=name,
            min=wanted.min,
            max=wanted.max,
            value=value,
            status=status,
            by=by,
            marginal=marginal,
            message=f"{matchup.title}: {name} {words}.",
        )


def _compare(value: Estimate, wanted: Range) -> tuple[RangeStatus, float, bool]:
    """The mean decides. Were it the interval, a run could pass by being too short to tell."""
    least, most = wanted.min or 0.0, float("inf") if wanted.max is None else wanted.max
    if value.mean < least:
        return "below", round(least - value.mean, 6), value.high >= least
    if value.mean > most:
        return "above", round(value.mean - most, 6), value.low <= most
    # No number of runs shows that a rate is exactly 0 or 100.
    is_absolute = least == most or (least == 100 and value.high == 100)
    return "inside", 0.0, not is_absolute and (value.low < least or value.high > most)


def _placed(measure: Measure, value: Estimate, wanted: Range, status: str, by: float) -> str:
    if wanted.min is not None and wanted.max is not None:
        span = f"{_figure(wanted.min)} to {_amount(measure, wanted.max)}"
    elif wanted.min is not None:
        span = f"{_amount(measure, wanted.min)} or more"
    else:
        span = f"{_amount(measure, wanted.max or 0)} or less"
    gap = f"{_figure(by)} point{'s' * (by != 1)}" if measure.unit == "%" else _amount(measure, by)
    where = status if status == "inside" else f"{gap} {status}"
    return f"is {_amount(measure, value.mean)}, {where} the range of {span}"


def _amount(measure: Measure, value: float) -> str:
    return _figure(value) + _SUFFIXES[measure.unit]


def _figure(value: float) -> str:
    """A miss by a hair must not read as a miss by 0."""
    return f"{value:,.{2 if value >= 0.01 else 6}f}".rstrip("0").rstrip(".")
