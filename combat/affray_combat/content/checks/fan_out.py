"""Warnings of content that may multiply until a zone cuts it. They refuse no pack.

How far it multiplies depends on who stands where, so the estimates assume a crowd.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Final, NamedTuple

from affray_combat.content.areas import AreaDef
from affray_combat.content.behaviour import Tactic
from affray_combat.content.checks.walk import Parts, StepList
from affray_combat.content.effects import Trigger
from affray_combat.content.problems import Path, Problem, Problems
from affray_combat.content.shapes import Shape

CROWD: Final = 1000
SQUARE_METRES_EACH: Final = 10
MOST_SPREAD: Final = 8
"""Something may pass itself on to this many at a time without a warning."""
MOST_FAN_OUT: Final = 10_000
MAX_DEPTH: Final = 64


class _Link(NamedTuple):
    """What is at `path` is done `times`, each of which brings `made` into play, if anything."""

    path: Path
    times: int
    made: Path | None


_Links = dict[Path, list[_Link]]


def warnings(parts: Parts) -> list[Problem]:
    links: _Links = defaultdict(list)
    for link in _links(parts):
        # An interaction waits for a player, so making its entity doesn't set it off.
        links[link.path[: 3 if link.path[2] == "interaction" else 2]].append(link)
    links = dict(links)
    return [*_loops(links), *_fan_outs(links), *_feuds(parts)]


def _links(parts: Parts) -> Iterator[_Link]:
    pack = parts.pack
    for name, effect in pack.effects.items():
        if effect.aura:
            yield _Link(("effects", name, "aura"), 1, ("areas", effect.aura))
    for name, area in pack.areas.items():
        yield _Link(("areas", name, "shape"), _inside(area.shape), None)
        for at, held in enumerate(area.effects):
            yield _Link(("areas", name, "effects", at), _inside(area.shape), ("effects", held))
    for name, archetype in pack.archetypes.items():
        for at, held in enumerate(archetype.passives):
            yield _Link(("archetypes", name, "passives", at), 1, ("effects", held))
    for path, tactic in parts.each(Tactic):
        yield _Link(path, 1, ("skills", tactic.skill))
    for step_list in parts.step_lists:
        yield from _links_of(step_list)


def _links_of(step_list: StepList) -> Iterator[_Link]:
    path, owner, steps = step_list
    runs, picked = _inside(owner.shape) if isinstance(owner, AreaDef) else 1, 1
    if splash := getattr(owner, "splash", None):
        picked = _bodies_on(math.pi * splash.radius**2) if path[-1] == "on_impact" else 1
    for at, step in enumerate(steps):
        if step.picks and (shape := getattr(step, "shape", None)):
            picked = min(_inside(shape), getattr(step, "max_targets", None) or CROWD)
        picked += getattr(step, "jumps", 0)
        made = [(f"{kind}s", name) for kind, name in step.starts if kind != "skill"]
        times = runs * (picked if "picked" in step.roles else 1)
        for each in made:
            yield _Link((*path, at), times * getattr(step, "count", 1), each)
        if not made:
            yield _Link((*path, at), times, None)


def _inside(shape: Shape) -> int:
    if shape.kind == "box":
        return _bodies_on(shape.length * shape.width)
    share = shape.angle / 360 if shape.kind == "sector" else 1
    return _bodies_on(math.pi * shape.radius**2 * share)


def _bodies_on(square_metres: float) -> int:
    return min(math.ceil(square_metres / SQUARE_METRES_EACH), CROWD)


def _loops(links: _Links) -> Problems:
    for entry, its_links in links.items():
        for path, times, made in its_links:
            summons = made is not None and made[0] == "archetypes"
            if made and (summons or times > MOST_SPREAD) and (way := _way(links, made, entry)):
                loop = " -> ".join(".".join(map(str, each)) for each in (entry, *way))
                if summons:
                    yield Problem(path, f"summons what can summon it again: {loop}")
                else:
                    yield Problem(path, f"can make itself again {times:,} times over: {loop}")
                break


def _way(links: _Links, start: Path, goal: Path) -> list[Path]:
    """The shortest, with both of its ends. Empty if there is none."""
    ways, waiting = {start: [start]}, [start]
    for entry in waiting:
        if entry == goal:
            return ways[entry]
        for _, _, made in links.get(entry, ()) if len(ways[entry]) < MAX_DEPTH else ():
            if made and made not in ways:
                ways[made] = [*ways[entry], made]
                waiting.append(made)
    return []


def _fan_outs(links: _Links) -> Problems:
    """Only the entry at which the count passes the limit, and not all that lead to it."""
    totals: dict[Path, int] = {}
    found: list[Problem] = []

    def total(entry: Path | None, depth: int) -> int:
        if entry is None or entry not in links or depth > MAX_DEPTH:
            return 0
        if entry not in totals:
            totals[entry] = 0  # A loop has a warning of its own.
            costs = {link: link.times * (1 + total(link.made, depth + 1)) for link in links[entry]}
            if (whole := sum(costs.values())) <= MOST_FAN_OUT:
                totals[entry] = whole
            elif entry[:-1] != ("archetypes",):  # A monster uses its skills one at a time.
                message = (
                    f"fans out: one use can come to about {whole:,} hits, launches or the like"
                )
                found.append(Problem(max(costs, key=costs.__getitem__).path, message))
        return totals[entry]

    for entry in links:
        total(entry, 0)
    yield from found


def _feuds(parts: Parts) -> Problems:
    for step_list in parts.step_lists:
        trigger = step_list.owner
        if not (isinstance(trigger, Trigger) and trigger.indirect and not trigger.cooldown_ms):
            continue
        hurts = {(*step_list.path, at) for at, step in enumerate(trigger.steps) if step.base_damage}
        for path, times, _ in _links_of(step_list):
            if path in hurts and times * trigger.chance > MOST_SPREAD:
                message = f"can set off {times:,} triggers like its own; give it a `cooldown_ms`"
                yield Problem(path, message)
                break
