"""Which item of a list became which item of its edited copy.

Steps have no ids, so this goes by the evidence, strongest first: an item is unchanged, has the
same id, alone names the same things, or has the same kind and the same neighbours. Where another
reading is as likely, the item is marked as doubtful, and a merge will not guess about it.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import Any

from affray_combat.content.problems import Path
from affray_services.merging.effort import spend
from affray_services.merging.values import kind_of, text_of

MAX_MATCHED_ITEMS = 256
"""Longer lists are compared place by place. A list of steps is no longer."""

_GAP_COST = 8
"""Of adding or removing an item. Changing one costs 1 for each number, and more for a name."""
_NAME_COST = 3
_GRID = "rows"
_WORK_OF_A_PAIR = 16
"""To weigh two items at all takes about as long as to compare this many of their values."""

Pairs = dict[int, int]


@dataclass
class Matching:
    """All are by position in the old list.

    A `rewritten` item keeps none of its numbers, so it may be another that took the same place.
    """

    pairs: Pairs
    doubtful: set[int] = field(default_factory=set)
    rewritten: set[int] = field(default_factory=set)


def has_identities(key: str | int, *lists: list[Any]) -> bool:
    """Whether the items are things in their own right, as steps and ids are.

    Otherwise an item is known by its place, as a coordinate or a row of a map is.
    """
    items = [item for each in lists for item in each]
    if any(len(each) > MAX_MATCHED_ITEMS for each in lists):
        return False
    if all(isinstance(item, str) for item in items):
        return key != _GRID
    return all(isinstance(item, dict | str) for item in items)


def match(old: Sequence[Any], new: Sequence[Any]) -> Matching:
    return _Matcher([_Item(each) for each in old], [_Item(each) for each in new]).match()


def differ_only_in_numbers(one: Any, two: Any) -> bool:
    """Whether two items are of one kind and name the same things."""
    return _Item(one).names == _Item(two).names


def in_order(pairs: Pairs) -> Pairs:
    """The most pairs that kept their order. The others were moved."""
    ends: list[int] = []
    runs: list[list[int]] = [[]]
    for old in sorted(pairs):
        at = bisect_left(ends, pairs[old])
        ends[at : at + 1] = [pairs[old]]
        runs[at + 1 : at + 2] = [[*runs[at], old]]
    return {old: pairs[old] for old in runs[-1]}


class _Item:
    def __init__(self, value: Any) -> None:
        self.text = text_of(value)
        is_mapping = isinstance(value, dict)
        self.id = text_of(value["id"]) if is_mapping and "id" in value else None
        self.kind = (kind_of(value), self.id) if is_mapping else self.text
        self.leaves = dict(_leaves(value, ()))
        spend(_WORK_OF_A_PAIR + 4 * len(self.leaves))
        names = (each for each in self.leaves.items() if each[1].startswith('"'))
        self.names = (self.kind, frozenset(names))

    def is_unlike(self, other: "_Item") -> bool:
        numbers = {each for each in self.leaves.items() if each[1].lstrip("-")[:1].isdigit()}
        return self.id is None and len(numbers) > 1 and numbers.isdisjoint(other.leaves.items())


def _leaves(value: Any, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(member, (*path, key))
    else:
        yield path, text_of(value)


class _Matcher:
    def __init__(self, old: list[_Item], new: list[_Item]) -> None:
        self._old, self._new = old, new
        self._cost = cache(self._edit_cost)

    def match(self) -> Matching:
        olds, news = list(range(len(self._old))), list(range(len(self._new)))
        pairs = self._unchanged(olds, news)
        if len(pairs) == len(olds):
            return Matching(pairs)
        # Of equal neighbours, it can't be told which one was removed.
        doubtful = pairs.keys() ^ self._unchanged(olds[::-1], news[::-1]).keys()
        if len(pairs) == len(news):
            return Matching(pairs, doubtful)
        pairs |= self._alone(pairs, lambda item: item.id and item.kind)
        named = self._alone(pairs, lambda item: item.names)
        for gap in self._gaps(pairs | named):
            pairs |= self._align(*gap)
            doubtful |= self._unevenly_matched(*gap)
        pairs |= named
        doubtful |= self._perhaps_replaced(pairs, named)
        # 10, 20, 30 to 20, 30, 40 is three edits, or else a removal and an addition.
        plainer = self._align(olds, news)
        if self._total(plainer) < self._total(pairs):
            doubtful |= {old for old in olds if pairs.get(old) != plainer.get(old)}
            pairs = plainer
        rewritten = {old for old, new in pairs.items() if self._old[old].is_unlike(self._new[new])}
        return Matching(pairs, doubtful | self._more_like_others(pairs), rewritten)

    def _unchanged(self, olds: list[int], news: list[int]) -> Pairs:
        aligned = self._align(olds, news, bonus=2 * _GAP_COST * (len(olds) + len(news)))
        pairs = {old: new for old, new in aligned.items() if self._cost(old, new) == 0}
        spare, taken = defaultdict[str, list[int]](list), set(pairs.values())
        for new in news:
            if new not in taken:
                spare[self._new[new].text].append(new)
        for old in olds:
            if old not in pairs and (moved := spare[self._old[old].text]):
                pairs[old] = moved.pop(0)
        return pairs

    def _left(self, pairs: Pairs) -> tuple[list[int], list[int]]:
        taken = set(pairs.values())
        olds = [old for old in range(len(self._old)) if old not in pairs]
        return olds, [new for new in range(len(self._new)) if new not in taken]

    def _alone(self, pairs: Pairs, trait: Callable[[_Item], Hashable]) -> Pairs:
        """Unmatched items that share a trait with each other, and with no third."""
        groups = defaultdict[Hashable, tuple[list[int], list[int]]](lambda: ([], []))
        for side, left in enumerate(self._left(pairs)):
            for index in left:
                groups[trait((self._old, self._new)[side][index])][side].append(index)
        return {a[0]: b[0] for key, (a, b) in groups.items() if key and len(a) == len(b) == 1}

    def _gaps(self, pairs: Pairs) -> Iterator[tuple[list[int], list[int]]]:
        """The unmatched items between each two that stayed in order."""
        olds, news = self._left(pairs)
        start = (-1, -1)
        for end in [*in_order(pairs).items(), (len(self._old), len(self._new))]:
            yield (
                [old for old in olds if start[0] < old < end[0]],
                [new for new in news if start[1] < new < end[1]],
            )
            start = end

    def _unevenly_matched(self, olds: list[int], news: list[int]) -> set[int]:
        """Where one hit became two other hits, either may be the one that was edited."""
        had = Counter(self._old[old].kind for old in olds)
        has = Counter(self._new[new].kind for new in news)
        return {
            old for old in olds if has[self._old[old].kind] not in (0, had[self._old[old].kind])
        }

    def _perhaps_replaced(self, pairs: Pairs, named: Pairs) -> set[int]:
        """Items that were moved and edited, or else removed while a like one was added."""
        olds, news = self._left(pairs)
        added = {self._new[new].names for new in news}
        kinds, stayed = Counter(item.kind for item in self._old), in_order(pairs)
        moved = {old for old in named if old not in stayed and kinds[self._old[old].kind] > 1}
        return moved | {old for old in olds if self._old[old].names in added}

    def _more_like_others(self, pairs: Pairs) -> set[int]:
        """Edited items that are more like each other than like what they are paired with."""
        olds, news = self._left(
            {old: new for old, new in pairs.items() if not self._cost(old, new)}
        )
        origins, found = {new: old for old, new in pairs.items()}, set[int]()
        for old, new in product(olds, news):
            rivals = [(old, pairs[old])] if old in pairs else []
            rivals += [(origins[new], new)] if new in origins else []
            cost = self._cost(old, new)
            if cost and rivals and all(cost < (self._cost(*rival) or 0) for rival in rivals):
                found |= {old, origins.get(new, old)}
        return found

    def _edit_cost(self, old: int, new: int) -> int | None:
        """None if the one can't have become the other."""
        one, two = self._old[old], self._new[new]
        spend(_WORK_OF_A_PAIR)
        if one.text == two.text:
            return 0
        if one.kind != two.kind:
            return None
        spend(len(one.leaves) + len(two.leaves))
        costs = dict[Path, int]()
        for path, text in one.leaves.items() ^ two.leaves.items():
            costs[path] = max(costs.get(path, 0), _NAME_COST if text.startswith('"') else 1)
        return min(max(sum(costs.values()), 1), 2 * _GAP_COST - 1)

    def _total(self, pairs: Pairs) -> int:
        edits = sum(self._cost(old, new) or 0 for old, new in pairs.items())
        gaps = len(self._old) + len(self._new) - 2 * len(pairs)
        moved = pairs.items() - in_order(pairs).items()
        return edits + gaps * _GAP_COST + sum(_GAP_COST if self._cost(*it) else 1 for it in moved)

    def _align(self, olds: list[int], news: list[int], bonus: int = 0) -> Pairs:
        """The cheapest pairs that keep their order. `bonus` favours unchanged items."""
        start, shorter = 0, min(len(olds), len(news))
        while start < shorter and self._cost(olds[start], news[start]) == 0:
            start += 1
        pairs = dict(zip(olds[:start], news[:start], strict=True))
        olds, news = olds[start:], news[start:]
        while olds and news and self._cost(olds[-1], news[-1]) == 0:
            pairs[olds.pop()] = news.pop()

        def gain(row: int, column: int) -> int:
            cost = self._cost(olds[row], news[column])
            return -1 if cost is None else 2 * _GAP_COST - cost + bonus * (cost == 0)

        best = [[0] * (len(news) + 1) for _ in range(len(olds) + 1)]
        for row in reversed(range(len(olds))):
            here, below = best[row], best[row + 1]
            for column in reversed(range(len(news))):
                paired = below[column + 1] + gain(row, column)
                here[column] = max(paired, below[column], here[column + 1])
        row = column = 0
        while row < len(olds) and column < len(news):
            if best[row][column] == best[row + 1][column + 1] + gain(row, column):
                pairs[olds[row]] = news[column]
                row, column = row + 1, column + 1
            elif best[row][column] == best[row + 1][column]:
                row += 1
            else:
                column += 1
        return pairs
