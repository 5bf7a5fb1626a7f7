"""Differences as lines for a terminal."""

from typing import Any

from affray_cli.content.emit import inline
from affray_combat.content.inheritance import some_of
from affray_combat.content.steps import KINDS
from affray_services.pack_diff import Change, ItemChange
from affray_services.pack_merge import ABSENT, Conflict

MAX_VALUE_LENGTH = 200


def print_changes(heading: str, changes: list[Change]) -> None:
    if changes:
        print(heading)
    for change in changes:
        if change.field.startswith("levels."):
            print(f"  {_level_change(change)}")
        else:
            print(*(f"  {_line(each)}" for each in _parts(change)), sep="\n")
        if change.reaches:
            print(f"    and so in {some_of(change.reaches)}")


def _parts(change: Change) -> list[Change | ItemChange]:
    return [*change.items] or [change]


def _line(change: Change | ItemChange) -> str:
    if change.kind == "moved":
        return f"~ {change.field}: moved here from position {change.before}"
    if change.kind == "changed":
        before, after = _trim(change.before, change.after)
        return f"~ {change.field}: {before} -> {after}"
    sign, value = ("+", change.after) if change.kind == "added" else ("-", change.before)
    is_entry = change.field.count(".") < 2
    return f"{sign} {change.field}" + ("" if is_entry else f": {_cut(_text(value), 0)}")


def _level_change(change: Change) -> str:
    level = f"the level {change.field.removeprefix('levels.')}"
    if change.kind == "changed":
        return f"~ {level} is another file: {change.before[:12]} -> {change.after[:12]}"
    return f"{'+' if change.kind == 'added' else '-'} {level}"


def conflict_lines(conflicts: list[Conflict]) -> str:
    lines = []
    for each in conflicts:
        files, live = _trim(each.mine, each.theirs)
        what = f"the order of {each.field}" if each.kind == "order" else each.field
        lines.append(f"  ! {what}: {files} in the files, {live} live")
    return "\n".join(lines)


def count_changes(changes: list[Change]) -> str:
    return count([item for change in changes for item in _parts(change)])


def _text(value: Any) -> str:
    return "absent" if value is ABSENT else inline(_as_written(value))


def _as_written(value: Any) -> Any:
    """A step starts with its kind, and leaves out its defaults."""
    if isinstance(value, list):
        return [_as_written(item) for item in value]
    if not (isinstance(value, dict) and (step := KINDS.get(str(value.get("do"))))):
        return value
    defaults = {name: field.default for name, field in step.model_fields.items()}
    lean = {key: it for key, it in value.items() if it != [] and it != defaults.get(key, ABSENT)}
    return {"do": value["do"]} | lean


def count(changes: list[Any], what: str = "change") -> str:
    return f"{len(changes)} {what}{'' if len(changes) == 1 else 's'}"


def _trim(one: Any, two: Any) -> list[str]:
    """Two long values are shown from near where they start to differ."""
    texts = [_text(one), _text(two)]
    if max(map(len, texts)) <= MAX_VALUE_LENGTH:
        return texts
    same = next((n for n, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), None)
    start = max((min(map(len, texts)) if same is None else same) - 30, 0)
    return [_cut(text, start) for text in texts]


def _cut(text: str, start: int) -> str:
    end = start + MAX_VALUE_LENGTH
    return "..." * (start > 0) + text[start:end] + "..." * (len(text) > end)
