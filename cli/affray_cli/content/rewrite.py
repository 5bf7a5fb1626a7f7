"""Makes the documents of a YAML file say something else, in the fewest and smallest edits.

A pass makes all the edits that don't depend on each other, and then the text is read again. So a
change under an anchor reaches its aliases first, and only an alias that then is still wrong is
written out.
"""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, Final

from affray_cli.content.emit import inline
from affray_cli.content.restate import pair_items
from affray_cli.content.spans import Span, read_spans
from affray_cli.content.splices import Splice, insert, remove, replace
from affray_services.merging.matching import in_order
from affray_services.merging.values import same

MAX_PASSES: Final = 100


class Unsettled(Exception):
    """The edits didn't lead to what was wanted."""


def rewrite(text: str, documents: list[Span], wanted: list[Any]) -> str:
    """`documents` are those of `text`, and `wanted` has plain data for each."""
    for _ in range(MAX_PASSES):
        edits = _Pass(text)
        pairs = zip(documents, wanted, strict=True)
        splices = [splice for span, data in pairs for splice in edits.of(span, data, spread=3)]
        if not edits.wrong:
            return text
        text = _spliced(text, _keep_aliases(text, documents, splices))
        documents = read_spans(text)
    raise Unsettled


class _Pass:
    def __init__(self, text: str) -> None:
        self._text = text
        self.wrong: set[Span] = set()

    def of(self, span: Span, wanted: Any, spread: int = 0) -> Iterator[Splice]:
        """In the order of the text. `spread` counts down from the document to an entry."""
        if same(span.value, wanted):
            return
        self.wrong.add(span)
        if span.alias_of in self.wrong:
            return
        if span.members and isinstance(span.value, dict) and isinstance(wanted, dict):
            yield from self._mapping(span, wanted, max(spread - 1, 0))
        elif span.members and isinstance(span.value, list) and isinstance(wanted, list):
            yield from self._list(span, wanted)
        else:
            yield replace(self._text, span, wanted)

    def _mapping(self, span: Span, wanted: dict[str, Any], spread: int) -> Iterator[Splice]:
        own = {member.key for member in span.members}
        merged = [each for member in span.members if member.key == "<<" for each in member.walk()]
        is_waiting = any(each.alias_of in self.wrong for each in merged)
        # What `<<` brings in can't be taken away.
        has_surplus = not is_waiting and span.value.keys() - own - wanted.keys()
        if has_surplus or not (merged or own & wanted.keys() or (wanted and not span.is_flow)):
            yield replace(self._text, span, wanted)
            return
        missing = {
            key: each
            for key, each in wanted.items()
            if key not in own and not (key in span.value and same(span.value[key], each))
        }
        is_adding = bool(missing) and not is_waiting
        for index, member in enumerate(span.members):
            if member.key in wanted:
                yield from self.of(member, wanted[member.key], spread)
            elif member.key != "<<" and not is_adding:  # Adding comes first, so it is never empty.
                yield remove(self._text, span, index)
        if is_adding:
            yield insert(self._text, span, len(span.members), missing, spread)

    def _list(self, span: Span, wanted: list[Any]) -> Iterator[Splice]:
        if not wanted:
            yield replace(self._text, span, wanted)
            return
        stayed = in_order(pair_items(span.key, span.value, wanted))
        additions, removals = list[Splice](), list[Splice]()
        old = new = 0
        for old_end, new_end in (*stayed.items(), (len(span.members), len(wanted))):
            if old_end - old == new_end - new:  # Each was replaced by another.
                for member, item in zip(
                    span.members[old:old_end], wanted[new:new_end], strict=True
                ):
                    yield from self.of(member, item)
            elif new < new_end:
                additions.append(insert(self._text, span, old, wanted[new:new_end]))
            else:
                removals += (remove(self._text, span, index) for index in range(old, old_end))
            if old_end < len(span.members):
                yield from self.of(span.members[old_end], wanted[new_end])
            old, new = old_end + 1, new_end + 1
        yield from additions or removals


def _keep_aliases(text: str, documents: list[Span], splices: list[Splice]) -> list[Splice]:
    """If edits would take away anchors that are in use, write out their aliases first."""
    cuts = sorted(splice for splice in splices if splice.start < splice.end)
    starts = [cut.start for cut in cuts]

    def is_cut(span: Span) -> bool:
        before = bisect_right(starts, span.start)
        return bool(before) and span.start < cuts[before - 1].end

    def written_out(span: Span) -> Splice:
        if span.key == "<<":
            return Splice(span.start, span.end, inline(span.value))
        return replace(text, span, span.value)

    spans = (span for document in documents for span in document.walk()) if "*" in text else ()
    orphans = (span for span in spans if span.alias_of and is_cut(span.alias_of))
    return [written_out(span) for span in orphans if not is_cut(span)] or splices


def _spliced(text: str, splices: list[Splice]) -> str:
    """One that overlaps an earlier one is left for the next pass."""
    pieces, done = list[str](), 0
    for splice in sorted(splices, key=lambda splice: splice.start):
        if done <= splice.start:
            pieces += text[done : splice.start], splice.text
            done = splice.end
    return "".join(pieces) + text[done:]
