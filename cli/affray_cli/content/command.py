"""`affray content`."""

import typer

content = typer.Typer(rich_markup_mode=None)
