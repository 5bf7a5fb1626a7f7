"""`affray simulate`."""

import asyncio
import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from affray_cli.errors import CommandError
from affray_cli.plugins import Plugins, load_named
from affray_services.runtime import run, stop_signals

OUT_OF_RANGE = 3
"""The exit status, which a CI job can tell from that of a run that went wrong."""

T = TypeVar("T")


def simulate(
    draft: Annotated[
        Path | None, typer.Argument(metavar="[DRAFT]", help="The folder of an edited pack.")
    ] = None,
    edits: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="PATH=VALUE", help="An edit: skills.bash.cost_mana=8."),
    ] = None,
    live: Annotated[
        str | None,
        typer.Option(
            metavar="DIR|URL",
            help="What to compare with: a pack, or an admin API. Default: the default pack.",
        ),
    ] = None,
    dummies: Annotated[
        list[str] | None, typer.Option(metavar="CLASS", help="Against 1, 3 and 8 dummies.")
    ] = None,
    duel: Annotated[
        list[str] | None, typer.Option(metavar="CLASS:CLASS", help="One against another.")
    ] = None,
    boss: Annotated[
        list[str] | None, typer.Option(metavar="CLASS,CLASS:BOSS", help="A party against a boss.")
    ] = None,
    plan: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Scenarios, builds and rotations, in YAML.")
    ] = None,
    expect: Annotated[
        list[str] | None,
        typer.Option(
            metavar="MEASURE=MIN..MAX",
            help="Exit with 3 if a fight leaves this range: win_rate=40..60, time_to_kill=..12.",
        ),
    ] = None,
    zone: Annotated[
        str | None, typer.Option(metavar="ID", help="Fight on this zone's level or map.")
    ] = None,
    level: Annotated[int | None, typer.Option(help="Of every player, and of dummies.")] = None,
    opponent_level: Annotated[
        int | None, typer.Option(help="Of the boss, the dummies or a duel's opponent.")
    ] = None,
    attribute: Annotated[
        list[str] | None,
        typer.Option(metavar="[CLASS:]NAME=VALUE", help="A base attribute, of all players or one."),
    ] = None,
    gear: Annotated[
        list[str] | None, typer.Option(metavar="[CLASS:]SET", help="A set from the plan's `gear`.")
    ] = None,
    rank: Annotated[
        list[str] | None, typer.Option(metavar="[CLASS:]SKILL=RANK", help="A skill's rank.")
    ] = None,
    talent: Annotated[
        list[str] | None, typer.Option(metavar="[CLASS:]TALENT[=RANK]", help="A talent.")
    ] = None,
    runs: Annotated[
        int | None, typer.Option(help="Fights of each kind, on each version. Default: 100.")
    ] = None,
    ping: Annotated[int | None, typer.Option(metavar="MS", help="Default: 50.")] = None,
    reaction: Annotated[
        int | None, typer.Option(metavar="MS", help="How late keys are pressed. Default: 100.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Default: 1.")] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the report as a page.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    workers: Annotated[int | None, typer.Option(help="Default: one for each core.")] = None,
    data: Annotated[Path, typer.Option(help="The data folder of `affray dev`.")] = Path(".affray"),
    plugins: Plugins = None,
) -> None:
    """Fight a draft beside the live content, and report what changes.

    With no --dummies, --duel, --boss or --plan, the fights are chosen from what the draft changes.
    """
    from affray_cli.simulate import display, reading
    from affray_combat.content.parse import PackError
    from affray_services.settings import load_settings
    from affray_services.simulation import page
    from affray_services.simulation.job import Job
    from affray_services.simulation.settings import SimulationSettings
    from affray_services.simulation.workers import SimulationError
    from affray_services.simulation.workers import simulate as fight

    settings = load_settings(SimulationSettings, simulation_workers=workers)
    if html and (html.is_dir() or not html.parent.is_dir()):
        raise CommandError(f"--html must name a file in a folder that exists, not {html}")
    load_named(plugins)
    try:
        scenarios = reading.scenarios(dummies or [], duel or [], boss or [])
        flags: dict[str, int | str | None] = {
            "runs": runs,
            "ping_ms": ping,
            "reaction_ms": reaction,
            "seed": seed,
            "zone": zone,
        }
        growth = {"--attribute": attribute, "--gear": gear, "--rank": rank, "--talent": talent}
        wanted = reading.plan(plan, scenarios, flags, reading.builds(level, opponent_level, growth))
        wanted = reading.with_ranges(wanted, expect or [])
        live_name, live_pack = reading.live(live, data)
        job = Job.prepare(wanted, live_pack, live_name, reading.draft(live_pack, draft, edits))
    except PackError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(1) from None
    job = reading.with_levels(job, live, data)
    modules = [name.strip() for name in (plugins or "").split(",") if name.strip()]
    try:
        with display.progress(job.total) as advance:
            report = run(_until_stopped(fight(job, modules, settings, advance)))
    except SimulationError as error:
        raise CommandError(str(error)) from None
    if as_json:
        print(report.model_dump_json())
    else:
        display.show(report)
    if html:
        html.write_text(page.render(report), encoding="utf-8")
        print(f"Wrote {html}.", file=sys.stderr)
    display.show_ranges(report)
    if report.failed_ranges:
        raise typer.Exit(OUT_OF_RANGE)


async def _until_stopped(work: Coroutine[Any, Any, T]) -> T:
    """A stop signal cancels the run, which ends its workers."""
    with stop_signals() as stop:
        task, stopped = asyncio.create_task(work), asyncio.create_task(stop.wait())
        stopped.add_done_callback(lambda _: task.cancel())
        await asyncio.wait([task])
        stopped.cancel()
    if task.cancelled():
        raise typer.Abort
    return task.result()
