"""Single edits of YAML text: replace a value, add members, remove one."""

import re
from typing import Any, NamedTuple

from affray_cli.content.emit import after_dash, after_key, block, inline
from affray_cli.content.spans import Span

_PROPERTIES = re.compile(r"(&\S+\s+)?")
_COMMA = re.compile(r"\s*, *")


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def replace(text: str, span: Span, data: Any) -> Splice:
    column, is_scalar = _column(text, span.head), not isinstance(data, dict | list)
    was_scalar = span.alias_of is None and not isinstance(span.value, dict | list)
    is_one_line = is_scalar and (span.in_flow or "\n" not in str(data))
    if was_scalar and is_one_line and span.start < span.end and span.style in ("", "'", '"'):
        anchor = _PROPERTIES.match(text, span.start, span.end)
        quote = span.style if isinstance(data, str) else ""
        new = inline(data, in_flow=span.in_flow, quote=quote)
        return Splice(anchor.end() if anchor else span.start, span.end, new)
    if span.key is None:
        is_item = span.head < span.start
        new = after_dash(data, column) if is_item else inline(data)
        return Splice(span.start, span.end, new)
    if span.in_flow:
        colon = "" if text[span.after_head - 1] == ":" else ":"
        return Splice(span.after_head, span.end, f"{colon} {inline(data)}")
    if column == 0 and isinstance(data, dict) and data:
        new = "\n  " + block(data, 2, spread=1)
    else:
        new = after_key(data, column)
    # The comment on the key's line stays there. After a block of text it would become text.
    first_end, end = _line_end(text, span.after_head), span.end
    if end <= first_end:
        comment, end = text[end:first_end], first_end
    else:
        found = re.fullmatch(r"(?: +[&|>]\S*)*( +#.*)", text[span.after_head : first_end])
        comment = found[1] if found else ""
    first, newline, rest = new.partition("\n")
    return Splice(span.after_head, end, first + comment + newline + rest)


def insert(text: str, parent: Span, index: int, data: Any, spread: int = 0) -> Splice:
    """Put the members of `data` before member `index` of a parent that has some."""
    members = parent.members
    if parent.is_flow:
        new = inline(data)[1:-1]
        if index == 0:
            return Splice(members[0].head, members[0].head, f"{new}, ")
        return Splice(members[index - 1].end, members[index - 1].end, f", {new}")
    column = _column(text, members[0].head)
    new, indent = block(data, column, spread=spread), " " * column
    if index == 0:
        return Splice(members[0].head, members[0].head, f"{new}\n{indent}")
    end = _line_end(text, members[index - 1].end)
    return Splice(end, end, ("\n\n" if spread else "\n") + indent + new)


def remove(text: str, parent: Span, index: int) -> Splice:
    """The comments on its own lines go with it, and those above it stay."""
    members, member = parent.members, parent.members[index]
    if len(members) == 1:
        return replace(text, parent, type(parent.value)())
    if parent.is_flow:
        if comma := _COMMA.match(text, member.end):
            return Splice(member.head, comma.end(), "")
        before = members[index - 1].end
        has_comment = "#" in text[before : member.head]
        return Splice(member.head if has_comment else before, member.end, "")
    start, end = member.head - _column(text, member.head), _line_end(text, member.end)
    if text[start : member.head].strip():  # It shares its line with the dash of a list.
        return Splice(member.head, end + len(text[end:]) - len(text[end:].lstrip()), "")
    end = text.find("\n", end) + 1 or len(text)
    if text.endswith("\n\n", 0, start) and text[end : end + 1] in ("\n", ""):
        start -= 1
    return Splice(start, end, "")


def _column(text: str, index: int) -> int:
    return index - text.rfind("\n", 0, index) - 1


def _line_end(text: str, index: int) -> int:
    found = re.compile(r"\r?\n").search(text, index)
    return found.start() if found else len(text)
