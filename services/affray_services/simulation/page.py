"""A report as one HTML page, with charts in inline SVG."""

from functools import cache
from typing import Final

from jinja2 import Environment, PackageLoader, StrictUndefined

from affray_combat.balance.report import Measure, Report
from affray_services.simulation import wording

POLICY: Final = "default-src 'none'; style-src 'unsafe-inline'"


def render(report: Report) -> str:
    return _environment().get_template("report.html").render(report=report, policy=POLICY)


def _tallest(measures: list[Measure]) -> float:
    """What the full width of a bar stands for."""
    ends = (one.high for each in measures for one in (each.live, each.draft) if one)
    return max(ends, default=0) or 1


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("affray_services.simulation"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(say=wording, tallest=_tallest)
    return environment
