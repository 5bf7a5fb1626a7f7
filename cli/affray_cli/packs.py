"""`affray init` and `affray check`."""

import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affray_cli.errors import CommandError
from affray_cli.shell import shell_line

if TYPE_CHECKING:
    from affray_combat.content.pack import Pack

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The pack's folder.")]


def init(folder: Folder) -> None:
    """Copy the default content pack into a new or empty folder."""
    from affray_combat.content.loader import default_pack_dir

    if folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise CommandError(f"{folder} is not empty, so nothing was copied")
    source = default_pack_dir()
    files = sorted(path for path in source.rglob("*") if path.is_file())
    for path in files:
        target = folder / path.relative_to(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        # Not `copytree`, which would also copy an installation's read-only modes.
        shutil.copyfile(path, target)
    print(f"Copied {len(files)} files to {folder}.")
    print(f"Edit them, then run: {shell_line('affray', 'dev', '--content', folder)}")


def check(folder: Folder) -> None:
    """Validate a content pack, giving the file and line of each problem."""
    pack = read_pack(folder)
    counts = (f"{name}: {len(getattr(pack, name))}" for name in ("zones", "archetypes", "skills"))
    print(f"{folder} is valid ({', '.join(counts)}).")


def read_pack(folder: Path) -> "Pack":
    """The pack in `folder`. A bad one ends the command, with a line for each problem."""
    from affray_combat.content.loader import load_pack
    from affray_combat.content.parse import PackError

    try:
        return load_pack(folder)
    except PackError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(1) from None
