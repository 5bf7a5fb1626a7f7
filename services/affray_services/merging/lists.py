"""Lays out the items of a merged list: which there are, and in what order."""

import heapq
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Literal

from affray_services.merging.effort import spend
from affray_services.merging.held import Held, view
from affray_services.merging.matching import Matching, match
from affray_services.merging.values import ABSENT, same, text_of

_START, _END = -1, -2


@dataclass(frozen=True)
class Slot:
    """One item, by its position in each list that has it."""

    base: int | None = None
    mine: int | None = None
    theirs: int | None = None


@dataclass
class Layout:
    """The same slots twice. The orders differ only if both sides reordered the list."""

    my_order: list[Slot]
    their_order: list[Slot]
    indivisible: frozenset[int] = frozenset()
    """Items of the base that one side edited, and the other may have replaced."""


def lay_out(
    base: list[Any], mine: list[Any], theirs: list[Any], is_order_held: bool = False
) -> Layout | None:
    """None if it can't be told safely which item is which."""
    ours, others = _follow(base, mine, "mine"), _follow(base, theirs, "theirs")
    if _touched(ours.doubtful, base, others, theirs, "theirs"):
        return None
    if _touched(others.doubtful, base, ours, mine, "mine"):
        return None
    slots = [Slot(at, ours.pairs.get(at), others.pairs.get(at)) for at in range(len(base))]
    by_mine = {slot.mine: slot for slot in slots}
    by_theirs = {slot.theirs: slot for slot in slots}
    my_slots = [by_mine.get(at, Slot(mine=at)) for at in range(len(mine))]
    their_slots = [by_theirs.get(at, Slot(theirs=at)) for at in range(len(theirs))]
    _join_namesakes(my_slots, mine, their_slots, theirs)

    my_runs, their_runs = _runs(my_slots), _runs(their_slots)
    # Where both removed a step, what each put there may be two forms of that step.
    gone = [slot for slot in slots if _is_kept(slot) or slot.mine is slot.theirs is None]
    vacated = {
        place
        for place, run in _runs(gone).items()
        if any(isinstance(base[slot.base or 0], dict) for slot in run)
    }
    runs, depths = dict[int, list[Slot]](), _depths(my_slots, base) | _depths(their_slots, base)
    for place in my_runs.keys() | their_runs.keys():
        sides = my_runs[place], mine, their_runs[place], theirs
        run = _join_runs(*sides, depths, place in vacated)
        if run is None:
            return None
        runs[place] = run

    def in_order_of(kept: list[Slot]) -> list[Slot]:
        middle = [each for slot in kept for each in (slot, *runs.get(slot.base or 0, ()))]
        return [*runs.get(_START, ()), *middle, *runs.get(_END, ())]

    was, my_kept, their_kept = (list(filter(_is_kept, s)) for s in (slots, my_slots, their_slots))
    if my_kept == was and not is_order_held:
        my_kept = their_kept
    elif their_kept == was and not is_order_held:
        their_kept = my_kept
    indivisible = _touched(ours.rewritten, base, others, theirs, "theirs")
    indivisible |= _touched(others.rewritten, base, ours, mine, "mine")
    return Layout(in_order_of(my_kept), in_order_of(their_kept), indivisible)


def lay_out_by_place(base: list[Any], mine: list[Any], theirs: list[Any]) -> Layout | None:
    """None if a side changed the length, or moved a point that the other edited."""
    if not len(base) == len(mine) == len(theirs):
        return None
    was, ours, others = (
        [text_of(view(item, "base")) for item in side] for side in (base, mine, theirs)
    )
    old, new = set(was), {*ours, *others}
    for at, item in enumerate(base):
        is_mixed = isinstance(item, dict | list) and len({was[at], ours[at], others[at]}) == 3
        if is_mixed and (was[at] in new or old & {ours[at], others[at]}):
            return None
    slots = [Slot(at, at, at) for at in range(len(base))]
    return Layout(slots, slots)


def _follow(base: list[Any], items: list[Any], side: Literal["mine", "theirs"]) -> Matching:
    seen = {at: item for at, each in enumerate(base) if (item := view(each, side)) is not ABSENT}
    places, found = list(seen), match(list(seen.values()), items)
    pairs = {places[old]: new for old, new in found.pairs.items()}
    for at, held in enumerate(base):
        if at not in seen and isinstance(held, Held):  # This side removed it, and may put it back.
            forms = (held.base, held.mine, held.theirs)
            spare = sorted(set(range(len(items))) - set(pairs.values()))
            spend(len(items))
            if (back := next((new for new in spare if items[new] in forms), None)) is not None:
                pairs[at] = back
    doubtful, rewritten = ({places[old] for old in it} for it in (found.doubtful, found.rewritten))
    return Matching(pairs, doubtful, rewritten)


def _touched(
    places: set[int],
    base: list[Any],
    found: Matching,
    items: list[Any],
    side: Literal["mine", "theirs"],
) -> frozenset[int]:
    """Those of these items of the base that a side edited or removed."""
    return frozenset(
        at
        for at in places
        if at not in found.pairs or not same(view(base[at], side), items[found.pairs[at]])
    )


def _is_kept(slot: Slot) -> bool:
    return None not in (slot.base, slot.mine, slot.theirs)


def _join_namesakes(
    my_slots: list[Slot], mine: list[Any], their_slots: list[Slot], theirs: list[Any]
) -> None:
    """An id that both sides added is one item, which stands where they put it."""

    def added(slots: list[Slot], items: list[Any]) -> dict[str, int]:
        names = [item.get("id") if isinstance(item, dict) else item for item in items]
        return {
            name: at
            for at, name in enumerate(names)
            if slots[at].base is None and isinstance(name, str) and names.count(name) == 1
        }

    ours, others = added(my_slots, mine), added(their_slots, theirs)
    for name in ours.keys() & others.keys():
        their_slots[others[name]] = Slot(None, ours[name], others[name])
    joined = {at for name, at in ours.items() if name in others}
    my_slots[:] = [slot for slot in my_slots if slot.mine not in joined]


def _runs(slots: list[Slot]) -> defaultdict[int, list[Slot]]:
    """The items that not both sides kept, by the kept one that they follow."""
    runs, place = defaultdict[int, list[Slot]](list), _START
    for slot in slots:
        if _is_kept(slot):
            place = slot.base or 0
        else:
            runs[place].append(slot)
    runs[_END] = runs.pop(place, [])
    return runs


def _depths(slots: list[Slot], base: list[Any]) -> dict[Slot, float]:
    """How far down the base each item stands. A new one is half way between its neighbours."""
    depths, above, new = dict[Slot, float](), -1, list[Slot]()
    for slot in (*slots, Slot(len(base))):
        if slot.base is None:
            new.append(slot)
        else:
            depths |= dict.fromkeys(new, (above + slot.base) / 2) | {slot: slot.base}
            above, new = slot.base, []
    return depths


def _join_runs(
    my_run: list[Slot],
    mine: list[Any],
    their_run: list[Slot],
    theirs: list[Any],
    depths: dict[Slot, float],
    is_vacated: bool,
) -> list[Slot] | None:
    """An item stands where the one that it replaced did. In one place, theirs come first.

    What both added in one place is added once.
    """
    ours = {slot: text_of(mine[slot.mine or 0]) for slot in my_run if slot.base is None}
    others = {
        slot: text_of(theirs[slot.theirs or 0])
        for slot in their_run
        if slot.base is slot.mine is None
    }
    if (twins := _within(ours, others)) is not None:
        joined = {theirs: Slot(None, my.mine, theirs.theirs) for my, theirs in twins.items()}
        return [joined.get(slot, slot) for slot in their_run] + [s for s in my_run if s not in ours]
    if (twins := _within(others, ours)) is not None:
        joined = {my: Slot(None, my.mine, theirs.theirs) for theirs, my in twins.items()}
        return [s for s in their_run if s not in others] + [joined.get(s, s) for s in my_run]
    if is_vacated or set(ours.values()) & set(others.values()):
        return None
    return list(heapq.merge(their_run, my_run, key=depths.__getitem__))


def _within(few: dict[Slot, str], many: dict[Slot, str]) -> dict[Slot, Slot] | None:
    """The equal of each of `few` among `many`, if all are there in the same order."""
    rest, twins = iter(many), {}
    for slot, text in few.items():
        if (twin := next((other for other in rest if many[other] == text), None)) is None:
            return None
        twins[slot] = twin
    return twins
