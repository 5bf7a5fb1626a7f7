"""The `--plugins` flag, for the commands that check or run content."""

from typing import Annotated

import typer

Plugins = Annotated[
    str | None,
    typer.Option(
        metavar="A,B", envvar="AFFRAY_PLUGINS", help="Modules with Python skills and steps."
    ),
]


def load_named(plugins: str | None) -> None:
    """Load these and the installed ones. It must come before any pack is read."""
    from affray_services.plugins import load_plugins

    load_plugins(filter(None, map(str.strip, (plugins or "").split(","))))
