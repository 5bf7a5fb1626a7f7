"""`affray init`, `affray check` and `affray schema`."""

import gc
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affray_cli.errors import CommandError
from affray_cli.plugins import Plugins, load_named
from affray_cli.shell import shell_line

if TYPE_CHECKING:
    from affray_combat.content.levels import LevelInfo
    from affray_combat.content.pack import Pack

SCHEMA_FILE = "pack.schema.json"
TESTS_FILE = "test_content.py"

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The pack's folder.")]


def init(
    folder: Folder,
    template: Annotated[
        str, typer.Option(metavar="NAME", help="Which pack: default, tab-target or action.")
    ] = "default",
) -> None:
    """Copy a content pack into a new or empty folder, with first tests and an editors' schema."""
    from affray_combat.content.level_paths import locate
    from affray_combat.content.loader import load_pack, template_dirs
    from affray_combat.content.schema import file_schema_text

    templates = template_dirs()
    if template not in templates:
        raise CommandError(f"there is no template {template!r}; choose from {', '.join(templates)}")
    if folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise CommandError(f"{folder} is not empty, so nothing was copied")
    source = templates[template]
    files = sorted(source.rglob("*.yaml"))
    for path in files:
        place = path.relative_to(source)
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        way_up = "../" * (len(place.parts) - 1) or "./"
        modeline = f"# yaml-language-server: $schema={way_up}{SCHEMA_FILE}\n"
        (folder / place).write_bytes(modeline.encode() + path.read_bytes())
    levels = {locate(Path(), path) for path in load_pack(source).levels}
    for place in (*levels, Path(TESTS_FILE)):
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes((source / place).read_bytes())
    (folder / SCHEMA_FILE).write_bytes(file_schema_text().encode())
    copied = len(files) + len(levels) + 1
    print(f"Copied {copied} files to {folder}, and wrote {SCHEMA_FILE} for editors.")
    print(f"To run the tests in {TESTS_FILE}: {shell_line('pytest', folder)}")
    print(f"Edit them, then run: {shell_line('affray', 'dev', '--content', folder)}")


def check(folder: Folder, plugins: Plugins = None) -> None:
    """Validate a content pack, giving the file and line of each problem and warning."""
    with collector_paused(), ending_on_problems():
        from affray_combat.content.loader import load_with_warnings

        load_named(plugins)
        pack, warnings = load_with_warnings(folder)
    for warning in warnings:
        print(warning.as_warning, file=sys.stderr)
    counts = (f"{name}: {len(getattr(pack, name))}" for name in ("zones", "archetypes", "skills"))
    print(f"{folder} is valid ({', '.join(counts)}).")


def schema() -> None:
    """Print the JSON Schema of a pack's files, for editors."""
    from affray_combat.content.schema import file_schema_text

    print(file_schema_text(), end="")


def read_pack(
    folder: Path, absent: "Mapping[str, LevelInfo] | None" = None, *, warns: bool = False
) -> "Pack":
    """The pack in `folder`. A bad one ends the command, with a line for each problem.

    With `warns`, it prints the pack's warnings.
    """
    from affray_combat.content.loader import FileProblem, load_pack

    warnings = list[FileProblem]()
    with collector_paused(), ending_on_problems():
        pack = load_pack(folder, absent=absent, warnings=warnings if warns else None)
    for warning in warnings:
        print(warning.as_warning, file=sys.stderr)
    return pack


@contextmanager
def collector_paused() -> Iterator[None]:
    """Loading makes no garbage to speak of, and looking for some would double its time."""
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # This counts all that was made as old, or the next allocation would look through it.
            gc.freeze()
            gc.unfreeze()
        gc.enable()


@contextmanager
def ending_on_problems() -> Iterator[None]:
    from affray_combat.content.parse import PackError

    try:
        yield
    except PackError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(1) from None
