"""The flags of `affray dev`."""

from pathlib import Path
from typing import Annotated

import typer

from affray_cli.plugins import Plugins


def dev(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="Port for the admin API; 0 for any.")
    ] = 8000,
    game_port: Annotated[
        int, typer.Option(min=0, max=65535, help="Port for players; 0 for any.")
    ] = 8001,
    content: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Content pack, in place of the default one.")
    ] = None,
    data: Annotated[
        Path, typer.Option(metavar="DIR", help="Where characters, tuning and secrets are kept.")
    ] = Path(".affray"),
    redis: Annotated[
        str | None,
        typer.Option(
            metavar="URL", envvar="AFFRAY_REDIS_URL", help="Use this Redis, not a private one."
        ),
    ] = None,
    bots: Annotated[
        int, typer.Option(min=0, metavar="N", help="Bots to keep fighting where guests land.")
    ] = 0,
    plugins: Plugins = None,
) -> None:
    """Run everything on loopback, for development."""
    from affray_cli.dev.stack import Options, run_stack

    run_stack(Options(port, game_port, content, data, redis, bots, plugins))
