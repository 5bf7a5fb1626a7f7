"""Makes a YAML document say something else, in the fewest and smallest edits.

It makes one edit at a time, from the top, and reads the text again after each. So a change under
an anchor reaches its aliases first, and only an alias that then is still wrong is written out.
"""

from difflib import SequenceMatcher
from typing import Any

from affray_cli.content.emit import fields, inline, lean, needed
from affray_cli.content.spans import Span, read_spans
from affray_cli.content.splices import Splice, insert, remove, replace

MAX_EDITS = 10_000


class Unsettled(Exception):
    """The edits didn't lead to what was wanted."""


def rewrite(text: str, document: int, wanted: dict[str, Any]) -> str:
    """`wanted` has the document's sections, with the pack's own models as entries."""
    seen = set[int]()
    while len(seen) < MAX_EDITS and hash(text) not in seen:
        seen.add(hash(text))
        documents = read_spans(text)
        if says(documents[document].value, wanted):
            return text
        splice = _keep_aliases(text, documents, _edit(text, documents[document], wanted, 3))
        text = text[: splice.start] + splice.text + text[splice.end :]
    raise Unsettled


def says(written: Any, wanted: Any) -> bool:
    """Whether plain data from a file loads as `wanted`."""
    if (members := fields(wanted)) is not None:
        if not isinstance(written, dict):
            return False
        return needed(wanted).keys() <= written.keys() <= members.keys() and all(
            says(each, members[key]) for key, each in written.items()
        )
    if isinstance(wanted, list | tuple):
        is_as_long = isinstance(written, list) and len(written) == len(wanted)
        return is_as_long and all(map(says, written, wanted))
    return bool(written == wanted)


def _edit(text: str, span: Span, wanted: Any, spread: int = 0) -> Splice:
    """The first edit that a span needs. `spread` counts down from the document to an entry."""
    if span.members and isinstance(span.value, dict) and fields(wanted) is not None:
        return _edit_mapping(text, span, wanted, spread)
    if span.members and isinstance(span.value, list) and isinstance(wanted, list | tuple):
        return _edit_list(text, span, list(wanted))
    return replace(text, span, lean(wanted))


def _edit_mapping(text: str, span: Span, wanted: Any, spread: int) -> Splice:
    members = fields(wanted) or {}
    for index, member in enumerate(span.members):
        if member.key == "<<":
            continue
        if member.key not in members:
            return remove(text, span, index)
        if not says(member.value, members[member.key]):
            return _edit(text, member, members[member.key], max(spread - 1, 0))
    if span.value.keys() - members.keys():  # What `<<` brings in can't be taken away.
        return replace(text, span, lean(wanted))
    required = needed(wanted)
    missing = {
        key: lean(each)
        for key, each in members.items()
        if (not says(span.value[key], each) if key in span.value else key in required)
    }
    return insert(text, span, len(span.members), missing, max(spread - 1, 0))


def _edit_list(text: str, span: Span, wanted: list[Any]) -> Splice:
    have = [
        next((index for index, each in enumerate(wanted) if says(item, each)), -1)
        for item in span.value
    ]
    matcher = SequenceMatcher(None, have, [wanted.index(each) for each in wanted], autojunk=False)
    _, at, have_end, to, wanted_end = next(op for op in matcher.get_opcodes() if op[0] != "equal")
    surplus = (have_end - at) - (wanted_end - to)
    is_changed = at < have_end and to < wanted_end
    if is_changed and (surplus == 0 or _kind(span.value[at]) == _kind(wanted[to])):
        return _edit(text, span.members[at], wanted[to])
    if surplus > 0:
        return remove(text, span, at)
    return insert(text, span, at, [lean(wanted[to])])


def _kind(item: Any) -> Any:
    return (fields(item) or {}).get("do")


def _keep_aliases(text: str, documents: list[Span], splice: Splice) -> Splice:
    """If the edit would take away an anchor that is in use, write out one of its aliases first."""
    for span in (span for document in documents for span in document.walk()):
        source = span.alias_of
        if source and splice.start <= source.start < splice.end <= span.start:
            if span.key == "<<":
                return Splice(span.start, span.end, inline(span.value))
            return replace(text, span, span.value)
    return splice
