"""A run in the terminal: its progress bar, and its report as tables."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from affray_combat.balance.report import Estimate, Measure, Report, ScenarioReport
from affray_services.simulation import wording

_PIPE_WIDTH = 130
_STYLES = {"higher": "bold yellow", "lower": "bold magenta"}


@contextmanager
def progress(total: int) -> Iterator[Callable[[int], None]]:
    console = Console(stderr=True)
    columns = ("Fighting", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done)


def show(report: Report) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    console.print(f"Live: {report.live_name}")
    for change in report.changes:
        before, after = wording.value(change.live), wording.value(change.draft)
        console.print(f"Draft: {change.path}: {before} -> {after}")
    for scenario in report.scenarios:
        console.print()
        console.print(_table(scenario, report.has_draft))
    console.print()
    for note in report.notes:
        console.print(f"Note: {note}")
    console.print(wording.method(report))


def show_ranges(report: Report) -> None:
    """On standard error, so that a CI log has them even if the report goes to a file."""
    sys.stdout.flush()
    for check in report.ranges:
        outcome = "Passed" if check.status == "inside" else "FAILED"
        print(f"{outcome}: {check.message}", file=sys.stderr)
    if report.ranges:
        print(wording.range_summary(report), file=sys.stderr)


def _table(scenario: ScenarioReport, has_draft: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 0, 0, 1))
    table.add_column(Text(scenario.title), max_width=30)
    for title in ("Live", "Draft", "Change", "") if has_draft else ("Live",):
        table.add_column(title, justify="right", overflow="fold")

    def add(measures: list[Measure], indent: str) -> None:
        for each in wording.telling(measures):
            cells = [Text(indent + each.label), _cell(each, each.live)]
            if has_draft:
                verdict = Text(each.verdict or "", _STYLES.get(each.verdict or "", "dim"))
                cells += [_cell(each, each.draft), _cell(each, each.change, signed=True), verdict]
            table.add_row(*cells)

    add(scenario.measures, "")
    for fighter in scenario.fighters:
        if wording.has_news(fighter):
            table.add_row(Text(wording.title(fighter), "bold"))
            add(fighter.measures[:1], "  ")
            add(fighter.skills, "    ")
            add(fighter.measures[1:] + fighter.outcomes_dealt + fighter.outcomes_taken, "  ")
    return table


def _cell(measure: Measure, estimate: Estimate | None, *, signed: bool = False) -> Text:
    """The interval has no spaces, so a narrow terminal puts it whole on the next line."""
    text = Text(wording.mean(measure, estimate, signed=signed))
    if estimate:
        ends = wording.interval(measure, estimate, signed=signed).replace(" to ", "..")
        text.append(f" ({ends})", "dim")
    return text
