"""The `affray` command. Each subcommand imports its heavy parts only when it runs."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from affray_cli import packs, serve
from affray_cli.bots.command import bots
from affray_cli.content.command import content
from affray_cli.dev.command import dev
from affray_cli.errors import EXPECTED_ERRORS, describe
from affray_cli.replay.command import replay
from affray_cli.simulate.command import simulate

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
_SERVICES = (serve.gateway, serve.zone, serve.admin)
for command in (dev, *_SERVICES, packs.init, packs.check, packs.schema, bots, simulate, replay):
    app.command()(command)
app.add_typer(content, name="content")


@app.callback(invoke_without_command=True)
def _top(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Affray, a server-authoritative combat backend. Start with `affray dev`."""
    if show_version:
        print(f"affray {version('affray')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Lines show at once through a pipe, and a name that the terminal can't spell is no crash.
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    try:
        status = app(prog_name="affray", standalone_mode=False)
    except typer.TyperException as error:
        print(f"affray: {error.format_message()}", file=sys.stderr)
        status = error.exit_code
    except EXPECTED_ERRORS as error:
        print(f"affray: {describe(error)}", file=sys.stderr)
        status = 1
    except (KeyboardInterrupt, typer.Abort):
        status = 130
    sys.exit(status)
