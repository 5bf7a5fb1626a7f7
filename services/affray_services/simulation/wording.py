"""A report's numbers and rotations in words, the same in the terminal and on the page."""

import json
from typing import Any

from affray_combat.balance.plan import Priority
from affray_combat.balance.report import Estimate, FighterReport, Measure, Report

_SUFFIXES = {"%": "%", "s": " s", "/s": ""}


def number(measure: Measure, value: float, *, signed: bool = False) -> str:
    places = 1 if measure.unit == "%" else 2
    return f"{round(value, places) + 0:{'+' if signed else ''},.{places}f}"


def mean(measure: Measure, estimate: Estimate | None, *, signed: bool = False) -> str:
    if estimate is None:
        return "-"
    suffix = " pt" if signed and measure.unit == "%" else _SUFFIXES[measure.unit]
    return number(measure, estimate.mean, signed=signed) + suffix


def interval(measure: Measure, estimate: Estimate | None, *, signed: bool = False) -> str:
    if estimate is None:
        return ""
    low, high = (number(measure, end, signed=signed) for end in (estimate.low, estimate.high))
    return f"{low} to {high}"


def telling(measures: list[Measure]) -> list[Measure]:
    """Without those that are nothing on both versions. A win rate of 0 is news, and stays."""
    return [
        each
        for each in measures
        if each.id == "win_rate" or any(one and one.mean for one in (each.live, each.draft))
    ]


def has_news(fighter: FighterReport) -> bool:
    return bool(fighter.build or telling(fighter.measures + fighter.outcomes_taken))


def title(fighter: FighterReport) -> str:
    """Its name, and its build in brief."""
    if (build := fighter.build) is None:
        return fighter.name
    parts = [] if build.level is None else [f"level {build.level}"]
    parts += (f"{name} {value(number)}" for name, number in build.attributes.items())
    parts += build.gear
    parts += (f"{name} {rank}" for name, rank in (*build.ranks.items(), *build.talents.items()))
    return f"{fighter.name} ({', '.join(parts)})"


def distinct(fighters: list[FighterReport]) -> list[FighterReport]:
    """Without those who are played like an earlier one of their archetype."""
    plays = [(each.archetype, each.live_rotation, each.draft_rotation) for each in fighters]
    return [each for index, each in enumerate(fighters) if plays[index] not in plays[:index]]


def conditions(priority: Priority) -> str:
    given = priority.model_dump(mode="json", exclude_defaults=True, exclude={"skill"})
    return ", ".join(f"{name}: {value(each)}" for name, each in given.items())


def value(data: Any) -> str:
    if isinstance(data, float) and data.is_integer():
        data = int(data)
    return "-" if data is None else data if isinstance(data, str) else json.dumps(data)


def range_summary(report: Report) -> str:
    failed, version = len(report.failed_ranges), "draft" if report.has_draft else "live version"
    return f"Ranges on the {version}: {len(report.ranges) - failed} passed, {failed} failed."


def method(report: Report) -> str:
    plan = report.plan
    each = "on each version, paired by seed" if report.has_draft else "of each"
    each += f", in {plan.zone}" if plan.zone else ""
    return (
        f"{report.fights:,} fights: {plan.runs:,} {each}. Ping {plan.ping_ms} ms, "
        f"reaction {plan.reaction_ms} ms, seed {plan.seed}. Intervals have 95% confidence."
    )
