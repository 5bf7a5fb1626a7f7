"""Open conflicts, as marks in a base. Merging from that base finds them again."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from affray_services.merging.effort import spend
from affray_services.merging.values import ABSENT, UNKNOWN

_MARK, _ORDER_MARK = "$conflict", "$order"
_LIKE_A_MARK = re.compile(r"\$+(conflict|order)")
_SIDES = ("base", "mine", "theirs")


@dataclass(eq=False)
class Held:
    """A value in conflict, with the three sides as they were when it was last reported."""

    id: str = ""
    base: Any = ABSENT
    mine: Any = ABSENT
    theirs: Any = ABSENT


@dataclass(eq=False)
class HeldOrder:
    """A list whose order is in conflict. `items` is the base for all else about it."""

    items: list[Any]


def holds(base: Any) -> bool:
    if isinstance(base, dict | list):
        spend(len(base))
        return any(map(holds, base.values() if isinstance(base, dict) else base))
    return isinstance(base, Held | HeldOrder)


def view(base: Any, side: Literal["base", "mine", "theirs"]) -> Any:
    """The base with one side's value in place of each mark."""
    if isinstance(base, Held):
        return getattr(base, side)
    if isinstance(base, dict):
        members = {key: view(member, side) for key, member in base.items()}
        return {key: member for key, member in members.items() if member is not ABSENT}
    if isinstance(base, list | HeldOrder):
        items = (view(item, side) for item in (base if isinstance(base, list) else base.items))
        return [item for item in items if item is not ABSENT]
    return ABSENT if base is UNKNOWN else base


def encode(base: Any) -> Any:
    """As JSON. A key of the content's own that looks like a mark gets one more `$`."""
    if isinstance(base, Held):
        sides = {side: value for side in _SIDES if (value := getattr(base, side)) is not ABSENT}
        return {_MARK: {"id": base.id, **sides}}
    if isinstance(base, HeldOrder):
        return {_ORDER_MARK: encode(base.items)}
    if isinstance(base, dict):
        return {"$" * _is_like_a_mark(key) + key: encode(each) for key, each in base.items()}
    return [encode(item) for item in base] if isinstance(base, list) else base


def decode(data: Any) -> Any:
    if isinstance(data, list):
        return [decode(item) for item in data]
    if not isinstance(data, dict):
        return data
    if isinstance(mark := data.get(_MARK), dict):
        return Held(str(mark.get("id", "")), *(mark.get(side, ABSENT) for side in _SIDES))
    if isinstance(items := data.get(_ORDER_MARK), list):
        return HeldOrder(decode(items))
    return {key[_is_like_a_mark(key) :]: decode(member) for key, member in data.items()}


def _is_like_a_mark(key: str) -> bool:
    return _LIKE_A_MARK.fullmatch(key) is not None
