"""The three-way merge of one value: an entry, or any part of one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from affray_combat.content.problems import Path
from affray_services.merging.held import Held, HeldOrder, holds, view
from affray_services.merging.lists import Layout, Slot, lay_out, lay_out_by_place
from affray_services.merging.matching import has_identities
from affray_services.merging.values import ABSENT, UNKNOWN, fingerprint, kind_of, same

Side = Literal["mine", "theirs"]
Choices = Mapping[str, Side]
"""By the id of a conflict."""


@dataclass(frozen=True)
class Conflict:
    """`path` leads into the merged data. `id` changes when their value does."""

    id: str
    path: Path
    kind: Literal["value", "order"]
    base: Any
    mine: Any
    theirs: Any

    @property
    def field(self) -> str:
        return ".".join(map(str, self.path))


@dataclass
class Merge:
    """`data` has my value at each conflict.

    `base` is what to merge from next time: their side, with the conflicts held.
    """

    data: Any
    base: Any
    conflicts: list[Conflict] = field(default_factory=list)

    def under(self, *keys: str | int) -> list[Conflict]:
        return [replace(each, path=(*keys, *each.path)) for each in self.conflicts]


@dataclass(frozen=True)
class Joiner:
    choices: Choices
    inherits: bool = False
    """Whether a list that is left out is an inherited one, and not an empty one."""

    def join(self, base: Any, mine: Any, theirs: Any, at: Path) -> Merge:
        """`at` is the value's place in the base. The conflicts' paths start from the value."""
        if same(base, theirs):
            return Merge(mine, theirs)
        if same(base, mine) or (same(mine, theirs) and not holds(base)):
            return Merge(theirs, theirs)
        merged = None
        if isinstance(base, Held):
            # If it was I who came to their value, I may be half way through typing another.
            if same(mine, theirs) and not same(theirs, base.theirs):
                return Merge(theirs, theirs)
        elif isinstance(mine, dict) and isinstance(theirs, dict):
            merged = self._mappings(base, mine, theirs, at)
        elif isinstance(mine, list) and isinstance(theirs, list):
            merged = self._lists(base, mine, theirs, at)
        elif mine is theirs is ABSENT:
            return Merge(ABSENT, ABSENT)
        return merged or self.conflict(base, mine, theirs, at)

    def conflict(self, base: Any, mine: Any, theirs: Any, at: Path) -> Merge:
        was = view(base, "base")
        is_known = isinstance(base, Held) and base.id and same(base.theirs, theirs)
        id = base.id if is_known else fingerprint(at, was, theirs)
        if side := self.choices.get(id):
            return Merge(mine if side == "mine" else theirs, theirs)
        found = Conflict(id, (), "value", was, mine, theirs)
        return Merge(mine, Held(id, was, mine, theirs), [found])

    def _mappings(
        self, base: Any, mine: dict[str, Any], theirs: dict[str, Any], at: Path
    ) -> Merge | None:
        kinds = {kind_of(mine), kind_of(theirs)} - ({()} if self.inherits else set())
        if len(kinds) > 1:
            return None
        inner = self
        if base is ABSENT and len(at) > 2 and not isinstance(at[-1], int):
            # An empty mapping is left out. Or else both made the whole thing, lists and all.
            base, inner = {}, replace(self, inherits=True)
        elif not isinstance(base, dict) or (kind_of(base) and kinds - {kind_of(base)}):
            base = dict.fromkeys(mine | theirs, UNKNOWN)
        merged = Merge({}, {})
        for key in mine | theirs | base:
            sides = (each.get(key, ABSENT) for each in (base, mine, theirs))
            member = inner.join(next(sides), next(sides), next(sides), (*at, key))
            if member.data is not ABSENT:
                merged.data[key] = member.data
            if member.base is not ABSENT:
                merged.base[key] = member.base
            merged.conflicts += member.under(key)
        return merged

    def _lists(self, base: Any, mine: list[Any], theirs: list[Any], at: Path) -> Merge | None:
        is_order_held = isinstance(base, HeldOrder)
        if is_order_held:
            base = base.items
        elif base is ABSENT and not self.inherits:
            base = []
        if not isinstance(base, list):
            return None
        if has_identities(at[-1], view(base, "base"), mine, theirs):
            layout = lay_out(base, mine, theirs, is_order_held)
        else:
            layout = lay_out_by_place(base, mine, theirs)
        return self._items(layout, base, mine, theirs, at) if layout else None

    def _items(
        self, layout: Layout, base: list[Any], mine: list[Any], theirs: list[Any], at: Path
    ) -> Merge:
        inner, items = replace(self, inherits=False), dict[Slot, Merge]()
        for slot in layout.my_order:
            was, own, other = _at(base, slot.base), _at(mine, slot.mine), _at(theirs, slot.theirs)
            place = len(base) + (slot.theirs or 0) if slot.base is None else slot.base
            is_whole = slot.base in layout.indivisible and not same(own, other)
            items[slot] = (inner.conflict if is_whole else inner.join)(
                was, own, other, (*at, place)
            )

        def listed(order: list[Slot]) -> list[Any]:
            return [items[slot].data for slot in order if items[slot].data is not ABSENT]

        order, id = layout.my_order, fingerprint(at, "order", theirs)
        if self.choices.get(id) == "theirs":
            order = layout.their_order
        merged = Merge([], _next_base(layout.their_order, items))
        for slot in order:
            merged.conflicts += items[slot].under(len(merged.data))
            merged.data += listed([slot])
        if id not in self.choices and not same(merged.data, other := listed(layout.their_order)):
            merged.conflicts.append(
                Conflict(id, (), "order", view(base, "base"), merged.data, other)
            )
            merged.base = HeldOrder(merged.base)
        return merged


def _at(items: list[Any], index: int | None) -> Any:
    return ABSENT if index is None else items[index]


def _next_base(order: list[Slot], items: dict[Slot, Merge]) -> list[Any]:
    """Their items in their order, and those in conflict that they removed."""
    places, last = dict[Slot, int](), -1
    for slot in order:
        last = places[slot] = last if slot.theirs is None else slot.theirs
    return [
        items[slot].base
        for slot in sorted(order, key=places.__getitem__)
        if items[slot].base is not ABSENT
    ]
