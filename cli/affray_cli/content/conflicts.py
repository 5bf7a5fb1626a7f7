"""Conflicts between the files and the live pack: choosing a side, and saying how to."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from affray_cli.content.server import Data
from affray_cli.content.show import conflict_lines
from affray_cli.errors import CommandError
from affray_cli.shell import shell_line
from affray_services.pack_merge import Conflict, Merge, Side, merge

EVERY = "all"


@dataclass(frozen=True)
class Keep:
    """The conflicts to settle for each side, by field, entry or section, or as `EVERY`."""

    files: Sequence[str] = ()
    live: Sequence[str] = ()


class Conflicted(CommandError):
    def __init__(self, conflicts: list[Conflict]) -> None:
        super().__init__(conflict_lines(conflicts))
        self.conflicts = conflicts

    def explained(self, outcome: str, folder: Path, flags: Sequence[object]) -> str:
        """`flags` lead a command to the same server."""
        field = self.conflicts[0].field
        push, pull = (
            shell_line("affray", "content", verb, folder, *flags, flag, field)
            for verb, flag in (("push", "--keep-files"), ("pull", "--keep-live"))
        )
        more = (
            f"\nChoose for each in one command: both flags can be repeated, or be given `{EVERY}`."
        )
        return (
            f"{outcome}, as these were changed both in the files and live:\n{self}\n"
            f"To publish the files' value: {push}\nTo take the live value:      {pull}"
            f"{more * (len(self.conflicts) > 1)}"
        )


def merge_choosing(base: Any, files: Data, live: Data, keep: Keep) -> Merge:
    """Raises `Conflicted` unless `keep` settles every conflict."""
    if both := set(keep.files) & set(keep.live):
        raise CommandError(f"{min(both)} is given to both --keep-files and --keep-live")
    sides: dict[str, Side] = dict.fromkeys(keep.files, "mine")
    sides |= dict.fromkeys(keep.live, "theirs")
    choices, unused = dict[str, Side](), sides.keys() - {EVERY}
    # A choice in a template can bring a conflict in an entry that extends it.
    while True:
        merged, left = merge(base, files, live, choices), []
        for conflict in merged.conflicts:
            names = _names(conflict)
            unused -= set(names)
            if nearest := next((name for name in names if name in sides), None):
                choices[conflict.id] = sides[nearest]
            else:
                left.append(conflict)
        if left or not merged.conflicts:
            break
    if unused:
        raise CommandError(
            f"there is no conflict at {min(unused)}; `affray content diff` lists them"
        )
    if left:
        raise Conflicted(left)
    return merged


def _names(conflict: Conflict) -> list[str]:
    """Its field, and then each thing that holds that."""
    ends = range(len(conflict.path), 0, -1)
    return [*(".".join(map(str, conflict.path[:end])) for end in ends), EVERY]
