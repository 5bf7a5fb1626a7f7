"""Who sees whom: what one player's frame might hold in this tick."""

from typing import Final

from affray.protocol.layout import FIRST_PART, HEALTH, PART_COUNT, PLACE, STEP, YAW
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.kernels.compile import kernel, natural
from affray_combat.kernels.grid import Grid, cells_over, spots_in
from affray_services.aoi.kernels.tables import (
    HIT,
    MAX_IN_VIEW,
    NOTABLE,
    UNANNOUNCED,
    VIEW_OVERFLOWS,
    Pairs,
    Parts,
    Posts,
    Routes,
    Scratch,
    Shown,
    Sight,
    Tally,
    Viewers,
)
from affray_services.aoi.kernels.wire import entity_size

FIGHT_TICKS: Final = 100
"""How long two entities count as fighting after an event names both."""

FIGHTING_WEIGHT: Final = 16.0
NOTABLE_WEIGHT: Final = 64.0


@kernel
def route(routes: Routes, shown: Shown, posts: Posts, count: int) -> None:
    """Link each event, in order, to the slots that it names. Writes `routes` and `shown`."""
    routes.first_named[:count] = 0
    for event in range(len(posts.subject) - 1, -1, -1):
        subject, other = posts.subject[event], posts.other[event]
        if subject == 0:
            continue
        slot = subject & SLOT_MASK
        routes.next_named[2 * event] = routes.first_named[slot]
        routes.first_named[slot] = 2 * event + 1
        if posts.audience[event] == HIT or posts.audience[event] == NOTABLE:
            routes.next_seen[event] = shown.faces[slot]["first_seen"]
            shown.faces[slot]["first_seen"] = event + 1
        if other != 0 and other != subject:
            routes.next_named[2 * event + 1] = routes.first_named[other & SLOT_MASK]
            routes.first_named[other & SLOT_MASK] = 2 * event + 2


@kernel
def named_in(posts: Posts, node: int) -> int:
    """The entity that a node of a `named` list is for."""
    entity: int = posts.other[node >> 1] if node & 1 else posts.subject[node >> 1]
    return entity


@kernel
def _nearness(sight: Sight, squared_distance: float) -> float:
    """From about 1 at the edge of the view to 33 at its centre."""
    return sight.leave_radius**2 / (squared_distance + 0.03 * sight.leave_radius**2)


@kernel
def _offer_events(
    scratch: Scratch,
    count: int,
    posts: Posts,
    routes: Routes,
    me: int,
    entity: int,
    link: int,
    weight: float,
) -> int:
    """Add the events about `entity`, from `link` on, but for those that are the player's own."""
    while link:
        event = link - 1
        if posts.subject[event] == entity and posts.other[event] != me:
            scratch.events[count] = event
            scratch.event_size[count] = posts.ends[event + 1] - posts.ends[event]
            scratch.event_weight[count] = weight * (
                1 if posts.audience[event] == HIT else NOTABLE_WEIGHT
            )
            count += 1
        link = routes.next_seen[event]
    return count


@kernel
def _offer_placed(
    scratch: Scratch, count: int, posts: Posts, sight: Sight, me: int, x: float, z: float
) -> int:
    """Add the events whose path comes within the player's view."""
    for index in range(len(posts.placed)):
        paths = posts.paths
        east, north = x - paths[index, 0], z - paths[index, 1]
        along_x, along_z = paths[index, 2] - paths[index, 0], paths[index, 3] - paths[index, 1]
        # Most paths are nowhere near, and their bounding box shows that without a division.
        beyond_x, beyond_z = (
            abs(2 * east - along_x) - abs(along_x),
            abs(2 * north - along_z) - abs(along_z),
        )
        if max(beyond_x, beyond_z) > 2 * sight.leave_radius:
            continue
        event = posts.placed[index]
        share = (east * along_x + north * along_z) / (along_x**2 + along_z**2 + 1e-12)
        share = min(max(share, 0.0), 1.0)
        squared = (east - along_x * share) ** 2 + (north - along_z * share) ** 2
        if (
            squared <= sight.leave_radius**2
            and me != posts.subject[event]
            and me != posts.other[event]
        ):
            scratch.events[count] = event
            scratch.event_size[count] = posts.ends[event + 1] - posts.ends[event]
            scratch.event_weight[count] = _nearness(sight, squared) * NOTABLE_WEIGHT
            count += 1
    return count


@kernel
def _whole(parts: Parts, slot: int) -> int:
    mask = UNANNOUNCED | PLACE | YAW | HEALTH
    for part in range(PART_COUNT):
        if parts.size[slot * PART_COUNT + part]:
            mask |= FIRST_PART << part
    return mask


@kernel
def look(
    me: int,
    stamp: int,
    sight: Sight,
    grid: Grid,
    shown: Shown,
    parts: Parts,
    viewers: Viewers,
    old: Pairs,
    new: Pairs,
    first: int,
    posts: Posts,
    routes: Routes,
    scratch: Scratch,
) -> Tally:
    """Write the player's view to `new` from `first`, and list in `scratch` what is due."""
    own = me & SLOT_MASK
    faces = shown.faces
    x, z = faces[own]["x"], faces[own]["z"]
    faces[own]["seen_stamp"] = stamp
    link = routes.first_named[own]
    while link:
        foe = named_in(posts, link - 1 ^ 1)
        if foe:
            faces[foe & SLOT_MASK]["foe_stamp"] = stamp
        link = routes.next_named[link - 1]

    # Those already in view stay until they pass the margin.
    end, leaving, due, events = first, 0, 0, 0
    begin = natural(viewers.first_pair[own])
    for index in range(begin, begin + viewers.pair_count[own]):
        entity, mask = old.id[index], old.mask[index]
        slot = entity & SLOT_MASK
        face, end, due = faces[slot], natural(end), natural(due)
        squared = (face["x"] - x) ** 2 + (face["z"] - z) ** 2
        announced = not mask & UNANNOUNCED
        if announced and face["first_seen"]:
            link, nearness = face["first_seen"], _nearness(sight, squared)
            events = _offer_events(scratch, events, posts, routes, me, entity, link, nearness)
        if face["id"] != entity or squared > sight.leave_radius**2:
            if announced:
                scratch.leaving[leaving] = slot
                leaving += 1
            continue
        face["seen_stamp"] = stamp
        fighting = max(old.fighting_ticks[index] - 1, FIGHT_TICKS * (face["foe_stamp"] == stamp))
        # A step is from the last tick's position, which a player who is behind has missed.
        behind, mask = mask != 0, mask | face["mask"]
        mask = mask & ~STEP | PLACE if behind & (mask & STEP != 0) else mask
        waited = old.waited_ticks[index] * behind + 1
        new.id[end], new.mask[end] = entity, mask
        new.waited_ticks[end], new.fighting_ticks[end] = waited, fighting
        near = (fighting > 0) | (squared <= sight.near_radius**2)
        if (mask != 0) & (near | (not announced) | (waited >= sight.far_ticks)):
            scratch.due[due] = end
            scratch.due_size[due] = (
                entity_size(shown, parts, entity, mask) if behind else face["size"]
            )
            weight = waited * _nearness(sight, squared)
            scratch.due_weight[due] = weight * FIGHTING_WEIGHT if fighting else weight
            due += 1
        end += 1
    events = known_events = _offer_placed(scratch, events, posts, sight, me, x, z)

    # The rest enter at the view radius.
    radius = sight.enter_radius
    block = cells_over(grid, x - radius, z - radius, x + radius, z + radius)
    for row in range(block[0], block[1]):
        for index in spots_in(grid, block, row):
            slot = grid.spots[index]["slot"]
            face = faces[slot]
            squared = (face["x"] - x) ** 2 + (face["z"] - z) ** 2
            # One branch, which is seldom taken, instead of two that are hard to predict.
            if not (squared <= radius * radius) & (face["seen_stamp"] != stamp):
                continue
            entity, link = face["id"], face["first_seen"]
            if entity == 0:
                continue
            if end - first == MAX_IN_VIEW:
                scratch.counters[VIEW_OVERFLOWS] += 1
                return Tally(end - first, leaving, due, events, known_events)
            mask, nearness = _whole(parts, slot), _nearness(sight, squared)
            fighting = FIGHT_TICKS if face["foe_stamp"] == stamp else 0
            new.id[end], new.mask[end] = entity, mask
            new.waited_ticks[end], new.fighting_ticks[end] = 1, fighting
            scratch.due[due] = end
            scratch.due_size[due] = entity_size(shown, parts, entity, mask)
            scratch.due_weight[due] = nearness * FIGHTING_WEIGHT if fighting else nearness
            events = _offer_events(scratch, events, posts, routes, me, entity, link, nearness)
            due += 1
            end += 1
    return Tally(end - first, leaving, due, events, known_events)
