"""A folder of YAML files and sheets to a checked `Pack`, with a place for every problem."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from affray_combat.content.level_loader import load_levels
from affray_combat.content.levels import LevelInfo
from affray_combat.content.locations import FileProblem as FileProblem
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError, check_fields, parse_pack
from affray_combat.content.problems import Problem
from affray_combat.content.sheets.files import listed_files, read_sheets
from affray_combat.content.source import Source
from affray_combat.content.yaml_reader import Duplicate, Node, Reader, ReadFile, UnreadableError

MAX_FILE_BYTES = 20 * 1024 * 1024
MAX_WARNINGS = 100
_SUFFIXES = (".yaml", ".yml")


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
    warnings: list[FileProblem] | None = None,
) -> Pack:
    """Read and check a folder's YAML files and sheets. Raises `PackError`, of `FileProblem`s.

    Pass the same `known` each time, empty at first, to parse only the YAML that has changed.
    The pack keeps its levels open. `absent` has entries that stand in for missing level files.
    `warnings` is given what is allowed, but may run away or not be what was meant.
    """
    found = list[Problem]()
    pack, source = _load(Path(folder), known, absent, None if warnings is None else found)
    if warnings is not None:
        warnings += source.warnings + [source.problem(each.path, each.message) for each in found]
    return pack


def load_with_warnings(folder: str | os.PathLike[str]) -> tuple[Pack, list[FileProblem]]:
    """Like `load_pack`, with its `warnings`."""
    warnings = list[FileProblem]()
    return load_pack(folder, warnings=warnings), warnings


def load_with_source(folder: str | os.PathLike[str]) -> tuple[Pack, Source]:
    """Like `load_pack`, with what the files have written."""
    return _load(Path(folder))


def read_source(folder: str | os.PathLike[str]) -> Source:
    """What the files have, unchecked. Raises `PackError` if any of it can't be read."""
    source, problems, _ = _read(Path(folder), None)
    if problems:
        raise PackError(problems)
    return source


def sheet_files(folder: Path, known: dict[str, ReadFile] | None = None) -> list[Path]:
    """The files that the pack lists under `sheets`, whether or not they exist."""
    lists = _read_yaml(folder, yaml_files(folder, []), known, [])[1]
    return list(listed_files(folder, lists, []))


def _load(
    folder: Path,
    known: dict[str, ReadFile] | None = None,
    absent: Mapping[str, LevelInfo] | None = None,
    warnings: list[Problem] | None = None,
) -> tuple[Pack, Source]:
    source, problems, is_complete = _read(folder, known)
    data, found = dict(source.data), list[Problem]()
    if "levels" in data:
        found.append(Problem(("levels",), "comes from the files that zones name; delete it"))
    levels, faults = load_levels(folder, data.get("zones"), absent or {})
    data.pop("levels", None)
    try:
        if is_complete:
            pack = parse_pack(data | {"levels": levels} if levels else data, warnings=warnings)
        else:
            check_fields(data)
    except PackError as error:
        found += error.problems
    unopened = {("zones", zone, "level"): fault for zone, fault in faults.items()}
    found = [problem for problem in found if problem.path not in unopened]
    for problem in (*found, *map(Problem, unopened, unopened.values())):
        placed = source.problem(problem.path, problem.message)
        if is_complete or placed.file != str(folder):
            problems.append(placed)
    if problems:
        raise _refusal(problems)
    return pack, source


def _read(
    folder: Path, known: dict[str, ReadFile] | None
) -> tuple[Source, list[FileProblem], bool]:
    """Also whether every file was read. Without one, the rest would seem to have gaps."""
    problems = list[FileProblem]()
    root, lists, duplicates = _read_yaml(folder, _find_files(folder, problems), known, problems)
    source = Source(root, root.plain())
    sheets = read_sheets(listed_files(folder, lists, problems), problems, source.warnings)
    if sheets and not problems:
        problems += source.add_sheets(sheets)
    if (more := len(source.warnings) - MAX_WARNINGS) > 0:
        message = f"its sheets have {more:,} more warnings"
        source.warnings[MAX_WARNINGS:] = [FileProblem((), message, str(folder))]
    is_complete = not problems
    problems += map(_describe_duplicate, duplicates)
    if lists and not is_complete:  # Any entry may have the rest of its fields in a sheet.
        raise _refusal(problems)
    return source, problems, is_complete


def _read_yaml(
    folder: Path,
    files: Iterable[Path],
    known: dict[str, ReadFile] | None,
    problems: list[FileProblem],
) -> tuple[Node, list[Node], list[Duplicate]]:
    """The files' sections as one tree, and each file's `sheets`."""
    reader = Reader(known={} if known is None else known)
    root, lists = Node({}, str(folder), 0), list[Node]()
    for path in files:
        try:
            for document in reader.read(str(path), _read_bytes(path)):
                _merge(root, document, reader.duplicates)
                if root.value.pop("sheets", None):
                    lists.append(document.value["sheets"])
        except UnreadableError as error:
            problems.append(FileProblem((), str(error), str(path), error.line))
    return root, lists, reader.duplicates


def _refusal(problems: list[FileProblem]) -> PackError:
    return PackError(sorted(problems, key=lambda each: (each.file, each.sheet, each.line)))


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
        unwritten = ("levels", "inheritance")
        sections = ", ".join(name for name in Pack.model_fields if name not in unwritten)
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
