"""`affray content push`, `pull`, `diff` and `export`."""

from pathlib import Path
from typing import Annotated

import typer

from affray_cli.content.local import LOCAL_DATA, LOCAL_URL
from affray_cli.packs import Folder, collector_paused
from affray_cli.plugins import Plugins, load_named

content = typer.Typer(
    rich_markup_mode=None,
    help="""Keep a pack's files and a running game in step, or export them to a spreadsheet.

    The token is AFFRAY_ADMIN_TOKEN, or on loopback the one that `affray dev` keeps in --data.
    """,
)

Url = Annotated[
    str, typer.Option("--url", metavar="URL", envvar="AFFRAY_ADMIN_URL", help="The admin API.")
]
DataDir = Annotated[
    Path, typer.Option("--data", metavar="DIR", help="The data folder of `affray dev`.")
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only say what it would do.")]
_WHERE = "FIELD may also be an entry, a section or `all`. Give it as often as needed."
KeepFiles = Annotated[
    list[str] | None,
    typer.Option(metavar="FIELD", help=f"In a conflict, keep the files' value. {_WHERE}"),
]
KeepLive = Annotated[
    list[str] | None,
    typer.Option(metavar="FIELD", help=f"In a conflict, keep the live value. {_WHERE}"),
]


@content.command()
def push(
    folder: Folder,
    comment: Annotated[
        str | None, typer.Option("--comment", "-m", help="Why, for the history.")
    ] = None,
    author: Annotated[str | None, typer.Option(help="Who, if not the token's name.")] = None,
    keep_files: KeepFiles = None,
    keep_live: KeepLive = None,
    force: Annotated[bool, typer.Option("--force", help="Discard every live edit.")] = False,
    dry_run: DryRun = False,
    url: Url = LOCAL_URL,
    data: DataDir = LOCAL_DATA,
    plugins: Plugins = None,
) -> None:
    """Publish the edits in the files as one version, keeping live edits."""
    from affray_cli.content import sync
    from affray_cli.content.api import connect
    from affray_cli.content.conflicts import Keep
    from affray_cli.content.publishing import Options

    load_named(plugins)
    options = Options(Keep(keep_files or (), keep_live or ()), force, dry_run, comment, author)
    with connect(url, data) as api:
        sync.push(sync.Link(api, folder, data), options)


@content.command()
def pull(
    folder: Folder,
    keep_files: KeepFiles = None,
    keep_live: KeepLive = None,
    force: Annotated[bool, typer.Option("--force", help="Discard the files' own edits.")] = False,
    dry_run: DryRun = False,
    url: Url = LOCAL_URL,
    data: DataDir = LOCAL_DATA,
    plugins: Plugins = None,
) -> None:
    """Write the live edits into the files, keeping their comments and order."""
    from affray_cli.content import sync
    from affray_cli.content.api import connect
    from affray_cli.content.conflicts import Keep

    load_named(plugins)
    keep = Keep(keep_files or (), keep_live or ())
    with connect(url, data) as api, collector_paused():
        sync.pull(sync.Link(api, folder, data), keep, force=force, dry_run=dry_run)


@content.command()
def diff(
    folder: Folder,
    exit_code: Annotated[
        bool, typer.Option("--exit-code", help="Exit with 3 if they differ.")
    ] = False,
    url: Url = LOCAL_URL,
    data: DataDir = LOCAL_DATA,
    plugins: Plugins = None,
) -> None:
    """Show how the files and the live pack differ, and which side changed."""
    from affray_cli.content import sync
    from affray_cli.content.api import connect

    load_named(plugins)
    with connect(url, data) as api:
        if sync.show_diff(sync.Link(api, folder, data)) and exit_code:
            raise typer.Exit(3)


@content.command()
def export(
    folder: Folder,
    out: Annotated[
        Path,
        typer.Argument(
            metavar="OUT", help="An .xlsx file, or a .csv or .tsv that is named for a section."
        ),
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace OUT if it exists.")] = False,
    plugins: Plugins = None,
) -> None:
    """Write a pack's entries as a spreadsheet that the pack can read. It needs no server."""
    from affray_cli.content.export import export_pack

    load_named(plugins)
    with collector_paused():
        export_pack(folder, out, force=force)
