"""A YAML file as a tree that knows which characters each value takes up.

A round-trip loader would write the whole file again in its own style. With these places, an edit
leaves every other character as it was. The text must be one that the pack loader accepts.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from yaml import events

from affray_combat.content import yaml_events
from affray_combat.content.yaml_reader import resolve_scalar

_COLON = re.compile(r"\s*:")


@dataclass(eq=False)
class Span:
    """`start` includes an anchor or tag. `value` is plain data, with aliases and `<<` resolved."""

    start: int
    end: int
    value: Any = None
    in_flow: bool = False
    """Whether it is between brackets or braces."""
    is_flow: bool = False
    style: str = ""
    alias_of: "Span | None" = None
    members: "list[Span]" = field(default_factory=list)
    key: str | None = None
    """Its key in a mapping, which takes up the text from `head` to `after_head`, with the colon."""
    head: int = 0
    """Where its key or dash is, or else `start`."""
    after_head: int = 0

    def walk(self) -> "Iterator[Span]":
        yield self
        for member in self.members:
            yield from member.walk()


def read_spans(text: str) -> list[Span]:
    """The file's documents."""
    stream = yaml_events.parse(text)
    anchors: dict[str, Span] = {}

    def node(event: Any, in_flow: bool) -> Span:
        start = event.start_mark.index
        span = Span(start, event.end_mark.index, in_flow=in_flow, head=start, after_head=start)
        if isinstance(event, events.AliasEvent):
            span.alias_of = anchors[str(event.anchor)]
            span.value = span.alias_of.value
            return span
        if isinstance(event, events.ScalarEvent):
            span.style, tag = event.style or "", str(event.tag or "")
            is_text = tag.endswith((":str", "!")) or (span.style and not tag)
            span.value = event.value if is_text else resolve_scalar(event.value)
            span.end = start + len(text[start : span.end].rstrip())
        else:
            span.is_flow = bool(event.flow_style)
            last = (items if isinstance(event, events.SequenceStartEvent) else pairs)(span)
            span.end = last.end_mark.index if span.is_flow else span.members[-1].end
        if event.anchor:
            anchors[event.anchor] = span
        return span

    def items(span: Span) -> Any:
        while not isinstance(event := next(stream), events.SequenceEndEvent):
            item = node(event, span.is_flow)
            if not span.is_flow:
                since = span.members[-1].end if span.members else span.start
                item.head = _dash(text, since, item.start)
            span.members.append(item)
        span.value = [item.value for item in span.members]
        return event

    def pairs(span: Span) -> Any:
        own, inherited = {}, dict[str, Any]()
        while not isinstance(event := next(stream), events.MappingEndEvent):
            member = node(next(stream), span.is_flow)
            member.key, member.head = event.value, event.start_mark.index
            colon = _COLON.match(text, event.end_mark.index)
            member.after_head = colon.end() if colon else event.end_mark.index
            if member.start == member.end:  # The parser puts an empty value at the next key.
                member.start = member.end = member.after_head
            span.members.append(member)
            if event.value == "<<" and not event.style:
                for source in member.value if isinstance(member.value, list) else [member.value]:
                    inherited = source | inherited
            else:
                own[event.value] = member.value
        span.value = inherited | own
        return event

    starts = (event for event in stream if isinstance(event, events.DocumentStartEvent))
    return [node(next(stream), False) for _ in starts]


def _dash(text: str, since: int, item: int) -> int:
    """Between two items there are only a dash, comments, and the list's anchor."""
    for found in re.finditer(r"#.*|[&!]\S*|-", text[since:item]):
        if found[0] == "-":
            return since + found.start()
    return text.rindex("-", 0, item)
