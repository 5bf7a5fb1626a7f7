"""A report's numbers and rotations in words, the same in the terminal and on the page."""

import json
from typing import Any

from affray_combat.balance.plan import Priority
from affray_combat.balance.report import Estimate, Measure, Report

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


def conditions(priority: Priority) -> str:
    given = priority.model_dump(mode="json", exclude_defaults=True, exclude={"skill"})
    return ", ".join(f"{name}: {value(each)}" for name, each in given.items())


def value(data: Any) -> str:
    if isinstance(data, float) and data.is_integer():
        data = int(data)
    return "-" if data is None else data if isinstance(data, str) else json.dumps(data)


def method(report: Report) -> str:
    plan = report.plan
    each = "on each version, paired by seed" if report.has_draft else "of each"
    return (
        f"{report.fights:,} fights: {plan.runs:,} {each}. Ping {plan.ping_ms} ms, "
        f"reaction {plan.reaction_ms} ms, seed {plan.seed}. Ranges are 95% confidence intervals."
    )
