"""Who sees whom: what one player's frame might hold in this tick."""

from typing import Any, Final

from affray.protocol.layout import FIRST_PART, HEALTH, PART_COUNT, PLACE, STEP, YAW
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.kernels.compile import kernel, natural
from affray_combat.kernels.grid import Grid, cells_over, spots_in
from affray_services.aoi.kernels.tables import (
    EVENTS_DROPPED,
    FIGHTING_SHIFT,
    HIT,
    ID_SHIFT,
    MAX_IN_VIEW,
    MOST_FIGHTING,
    MOST_WAITED,
    NOTABLE,
    PAIR_MASK,
    UNANNOUNCED,
    UPDATES_DEFERRED,
    VIEW_OVERFLOWS,
    WAITED_SHIFT,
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

FIGHTING_WEIGHT: Final = 16
NOTABLE_WEIGHT: Final = 64.0


@kernel
def _loudness(posts: Posts, event: int) -> float:
    return 1.0 if posts.audience[event] == HIT else NOTABLE_WEIGHT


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
            face = shown.faces[slot]
            routes.next_seen[event], face["first_seen"] = face["first_seen"], event + 1
            face["loudness"] = max(face["loudness"], _loudness(posts, event))
            face["events"] += 1
        if other != 0 and other != subject:
            routes.next_named[2 * event + 1] = routes.first_named[other & SLOT_MASK]
            routes.first_named[other & SLOT_MASK] = 2 * event + 2


@kernel
def named_in(posts: Posts, node: int) -> int:
    """The entity that a node of a `named` list is for."""
    entity: int = posts.other[node >> 1] if node & 1 else posts.subject[node >> 1]
    return entity


@kernel
def _apart(face: Any, x: float, z: float) -> float:
    """The square of the distance."""
    squared: float = (face["x"] - x) ** 2 + (face["z"] - z) ** 2
    return squared


@kernel
def _nearness(sight: Sight, squared_distance: float) -> float:
    """From about 1 at the edge of the view to 33 at its centre."""
    return sight.leave_radius**2 / (squared_distance + 0.03 * sight.leave_radius**2)


@kernel
def _reaches(sight: Sight, squared_distance: float, times: float, floor: float) -> bool:
    """Whether so many times its nearness is at least `floor`, found without a division."""
    return times * sight.leave_radius**2 >= floor * (
        squared_distance + 0.03 * sight.leave_radius**2
    )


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
        event, count = natural(link - 1), natural(count)
        if posts.subject[event] == entity and posts.other[event] != me:
            scratch.events[count] = event
            scratch.event_size[count] = posts.ends[event + 1] - posts.ends[event]
            scratch.event_weight[count] = weight * _loudness(posts, event)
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
def _pair(entity: int, waited: int, fighting: int, mask: int) -> int:
    return entity << ID_SHIFT | waited << WAITED_SHIFT | fighting << FIGHTING_SHIFT | mask


@kernel
def _urgency(waited: int, fighting: int) -> float:
    return waited * (1 + (FIGHTING_WEIGHT - 1) * (fighting > 0))


@kernel
def weigh(me: int, sight: Sight, shown: Shown, pairs: Pairs, scratch: Scratch, due: int) -> None:
    """Write how much each update that is due matters, for a frame that can't hold them all."""
    own = shown.faces[me & SLOT_MASK]
    for index in range(due):
        pair = pairs[natural(scratch.due[index])]
        face = shown.faces[pair >> ID_SHIFT & SLOT_MASK]
        squared = _apart(face, own["x"], own["z"])
        urgency = _urgency(
            pair >> WAITED_SHIFT & MOST_WAITED, pair >> FIGHTING_SHIFT & MOST_FIGHTING
        )
        scratch.due_weight[index] = urgency * _nearness(sight, squared)


@kernel
def _review(
    own: int,
    stamp: int,
    sight: Sight,
    shown: Shown,
    viewers: Viewers,
    old: Pairs,
    new: Pairs,
    end: int,
    scratch: Scratch,
) -> tuple[int, int, int, int, int]:
    """Carry over those in view until they pass the margin, listing the leaving, due and noisy.

    Returns the end of `new`, the three counts, and every bit that was left untold. It runs for
    each pair, so it has sums in place of branches, which could not be predicted.
    """
    x, z = shown.faces[own]["x"], shown.faces[own]["z"]
    update_floor, event_floor = viewers.update_floor[own], viewers.event_floor[own]
    leaving = due = noisy = deferred = unheard = passed_over = 0
    begin = natural(viewers.first_pair[own])
    for index in range(begin, begin + viewers.pair_count[own]):
        pair = old[index]
        entity, untold = pair >> ID_SHIFT, pair & PAIR_MASK
        face = shown.faces[entity & SLOT_MASK]
        squared, announced = _apart(face, x, z), untold < UNANNOUNCED
        heard = announced
        if event_floor:
            heard &= _reaches(sight, squared, face["loudness"], event_floor)
            unheard += face["events"] * (announced & (not heard))
        scratch.noisy[natural(noisy)] = entity
        noisy += heard & (face["events"] != 0)
        if (face["id"] != entity) | (squared > sight.leave_radius**2):
            scratch.leaving[leaving] = entity & SLOT_MASK
            leaving += announced
            continue
        face["seen_stamp"] = stamp
        fighting = (pair >> FIGHTING_SHIFT & MOST_FIGHTING) - 1
        fighting = max(fighting, FIGHT_TICKS * (face["foe_stamp"] == stamp))
        # A step is from the last tick's position, which a player who is behind has missed.
        behind, mask = untold != 0, untold | face["mask"]
        missed = mask & STEP * behind
        mask = mask - missed | missed * (PLACE // STEP)
        waited = min((pair >> WAITED_SHIFT & MOST_WAITED) * behind + 1, MOST_WAITED)
        near = (fighting > 0) | (squared <= sight.near_radius**2) | (not announced)
        is_due = (mask != 0) & (near | (waited >= sight.far_ticks))
        if update_floor:
            urgent = _reaches(sight, squared, _urgency(waited, fighting), update_floor)
            passed_over += is_due & (not urgent)
            is_due &= urgent
        new[natural(end)], scratch.due[natural(due)] = _pair(entity, waited, fighting, mask), end
        scratch.due_size[natural(due)] = face["size"]
        due += is_due
        deferred |= untold
        end += 1
    scratch.counters[EVENTS_DROPPED] += unheard
    scratch.counters[UPDATES_DEFERRED] += passed_over
    return end, leaving, due, noisy, deferred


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

    end, leaving, due, noisy, deferred = _review(
        own, stamp, sight, shown, viewers, old, new, first, scratch
    )
    first_entering = 0 if deferred & UNANNOUNCED else due
    for index in range(due if deferred else 0):
        pair = new[natural(scratch.due[index])]
        if pair >> WAITED_SHIFT & MOST_WAITED > 1:
            scratch.due_size[index] = entity_size(shown, parts, pair >> ID_SHIFT, pair & PAIR_MASK)
    events = 0
    for index in range(noisy):
        entity = scratch.noisy[index]
        face = faces[entity & SLOT_MASK]
        link, nearness = face["first_seen"], _nearness(sight, _apart(face, x, z))
        events = _offer_events(scratch, events, posts, routes, me, entity, link, nearness)
    events = known_events = _offer_placed(scratch, events, posts, sight, me, x, z)

    # The rest enter at the view radius.
    radius = sight.enter_radius
    block = cells_over(grid, x - radius, z - radius, x + radius, z + radius)
    for row in range(block[0], block[1]):
        for index in spots_in(grid, block, row):
            slot = grid.spots[index]["slot"]
            face = faces[slot]
            squared = _apart(face, x, z)
            # One branch, which is seldom taken, instead of two that are hard to predict.
            if not (squared <= radius * radius) & (face["seen_stamp"] != stamp):
                continue
            entity, link = face["id"], face["first_seen"]
            if entity == 0:
                continue
            if end - first == MAX_IN_VIEW:
                scratch.counters[VIEW_OVERFLOWS] += 1
                return Tally(end - first, leaving, due, first_entering, events, known_events)
            mask, nearness = _whole(parts, slot), _nearness(sight, squared)
            fighting = FIGHT_TICKS if face["foe_stamp"] == stamp else 0
            new[end] = _pair(entity, 1, fighting, mask)
            scratch.due[due] = end
            scratch.due_size[due] = entity_size(shown, parts, entity, mask)
            events = _offer_events(scratch, events, posts, routes, me, entity, link, nearness)
            due += 1
            end += 1
    return Tally(end - first, leaving, due, first_entering, events, known_events)
