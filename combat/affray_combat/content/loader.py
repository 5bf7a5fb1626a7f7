"""A folder of YAML files to a checked `Pack`, with a file and a line for every problem."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from affray_combat.content.checks import fan_out, formats, idle_steps, level_zones, sides, slips
from affray_combat.content.checks.walk import Parts
from affray_combat.content.level_loader import load_levels
from affray_combat.content.levels import LevelInfo
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError, describe, parse_model, parse_pack
from affray_combat.content.problems import Path as FieldPath
from affray_combat.content.problems import Problem
from affray_combat.content.yaml_reader import Duplicate, Node, Reader, ReadFile, UnreadableError

MAX_FILE_BYTES = 20 * 1024 * 1024
_SUFFIXES = (".yaml", ".yml")
_WARNING_CHECKS: list[Callable[[Parts], Iterable[Problem]]] = [
    fan_out.warnings,
    formats.warnings,
    idle_steps.warnings,
    level_zones.warnings,
    sides.warnings,
    slips.warnings,
]


@dataclass(frozen=True)
class FileProblem(Problem):
    """A problem and its place. `line` counts from 1, and is 0 for a whole file or folder."""

    file: str
    line: int = 0

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {describe(self)}"


def default_pack_dir() -> Path:
    """The pack that ships with Affray, wherever the working folder is."""
    return _shipped("default_pack", "config")


def template_dirs() -> dict[str, Path]:
    """The packs that `affray init` can copy, by name."""
    starters = sorted(_shipped("templates", "templates").glob("*/pack.yaml"))
    return {"default": default_pack_dir()} | {path.parent.name: path.parent for path in starters}


def _shipped(in_wheel: str, in_checkout: str) -> Path:
    here = Path(__file__).resolve().parent
    installed = here / in_wheel
    return installed if installed.is_dir() else here.parents[2] / in_checkout


def load_pack(
    folder: str | os.PathLike[str],
    known: dict[str, ReadFile] | None = None,
    absent: Mapping[str, LevelInfo] | None = None,
) -> Pack:
    """Read and check every YAML file under `folder`. Raises `PackError`, of `FileProblem`s.

    Pass the same `known` each time, empty at first, to parse only the files that have changed.
    The pack keeps its levels open. `absent` has entries that stand in for missing level files.
    """
    return _load(Path(folder), known, absent)[0]


def load_with_warnings(folder: str | os.PathLike[str]) -> tuple[Pack, list[FileProblem]]:
    """Like `load_pack`, with what is allowed but may run away or not be what was meant."""
    pack, root = _load(Path(folder))
    parts = Parts(pack)
    found = (warning for check in _WARNING_CHECKS for warning in check(parts))
    placed = ((each, _descend(root, each.path)) for each in found)
    return pack, [FileProblem(each.path, each.message, at.file, at.line) for each, at in placed]


def _load(
    folder: Path,
    known: dict[str, ReadFile] | None = None,
    absent: Mapping[str, LevelInfo] | None = None,
) -> tuple[Pack, Node]:
    reader, problems = Reader(known={} if known is None else known), list[FileProblem]()
    root = Node({}, str(folder), 0)
    for path in _find_files(folder, problems):
        try:
            for document in reader.read(str(path), _read_bytes(path)):
                _merge(root, document, reader.duplicates)
        except UnreadableError as error:
            problems.append(FileProblem((), str(error), str(path), error.line))
    # Without an unreadable file, the rest would seem to have gaps that it doesn't have.
    is_complete = not problems
    problems += map(_describe_duplicate, reader.duplicates)
    data, found = root.plain(), list[Problem]()
    if "levels" in data:
        found.append(Problem(("levels",), "comes from the files that zones name; delete it"))
    levels, faults = load_levels(folder, data.get("zones"), absent or {})
    data.pop("levels", None)
    try:
        if is_complete:
            pack = parse_pack(data | {"levels": levels} if levels else data)
        else:
            pack = parse_model(Pack, data, top="section")
    except PackError as error:
        found += error.problems
    unopened = {("zones", zone, "level"): fault for zone, fault in faults.items()}
    found = [problem for problem in found if problem.path not in unopened]
    for problem in (*found, *map(Problem, unopened, unopened.values())):
        node = _descend(root, problem.path)
        if is_complete or node is not root:
            problems.append(FileProblem(problem.path, problem.message, node.file, node.line))
    if problems:
        raise PackError(sorted(problems, key=lambda problem: (problem.file, problem.line)))
    return pack, root


def _find_files(folder: Path, problems: list[FileProblem]) -> list[Path]:
    if not os.path.isdir(folder):
        message = "is not a folder" if os.path.exists(folder) else "no such folder"
        raise PackError([FileProblem((), message, str(folder))])
    files = list(yaml_files(folder, problems))
    if not files and not problems:
        raise PackError([FileProblem((), "holds no .yaml or .yml file", str(folder))])
    return files


def yaml_files(folder: Path, problems: list[FileProblem]) -> Iterator[Path]:
    """The files that make up the pack in a folder. What can't be read goes in `problems`."""

    def report(error: OSError) -> None:
        problems.append(FileProblem((), f"can't be read: {error.strerror}", error.filename))

    seen: set[str] = set()
    for parent, folders, names in os.walk(folder, onerror=report, followlinks=True):
        # A link can lead back up the tree.
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not name.startswith(".") and name.lower().endswith(_SUFFIXES):
                yield Path(parent, name)


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UnreadableError(0, f"can't be read: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise UnreadableError(0, f"is larger than {MAX_FILE_BYTES // 2**20} MiB; split it")
    return data


def _merge(root: Node, document: Node, duplicates: list[Duplicate]) -> None:
    """Add a document's sections to `root`. A section may span files; an entry may not."""
    if document.value is None:
        return
    if not isinstance(document.value, dict):
        sections = ", ".join(name for name in Pack.model_fields if name != "levels")
        raise UnreadableError(document.line, f"a file must be a mapping of sections: {sections}")
    for name, section in document.value.items():
        entries = {} if section.value is None else section.value
        merged = root.value.get(name)
        if merged is None:
            # A copy, because an alias may share the original.
            value = dict(entries) if isinstance(entries, dict) else entries
            root.value[name] = Node(value, section.file, section.line)
        elif isinstance(merged.value, dict) and isinstance(entries, dict):
            for key, entry in entries.items():
                if merged.value.setdefault(key, entry) is not entry:
                    duplicates.append(Duplicate((name, key), merged.value[key], entry))
        else:
            duplicates.append(Duplicate((name,), merged, section))


def _describe_duplicate(duplicate: Duplicate) -> FileProblem:
    first, second = duplicate.first, duplicate.second
    message = f"duplicate key; it is also at {first.file}:{first.line}"
    return FileProblem(duplicate.path, message, second.file, second.line)


def _descend(root: Node, path: FieldPath) -> Node:
    """The node at `path` or, for something that is missing, the one that should hold it."""
    node = root
    for step in path:
        try:
            below = node.value[step]
        except (KeyError, IndexError, TypeError):
            break
        if not isinstance(below, Node):
            break
        node = below
    return node
