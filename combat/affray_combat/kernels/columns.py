"""Entity state, one array for each field, indexed by slot.

An entity's id is its slot in the low bits and the slot's generation above them, so the id of an
entity that is gone matches nothing. 0 is never an id.
"""

from functools import cache
from typing import Annotated, Any, Final, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

SLOT_BITS: Final = 17
MAX_SLOTS: Final = 1 << SLOT_BITS
SLOT_MASK: Final = MAX_SLOTS - 1
GENERATIONS: Final = (1 << 31 - SLOT_BITS) - 1
TRAIL_TICKS: Final = 8

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Longs = NDArray[np.int64]
Ints = NDArray[np.int32]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]


class Bodies(NamedTuple):
    """Who is where. `id` is 0 in a free slot, and `team` is 0 for none."""

    id: Ints
    alive: Flags
    team: Longs
    x: Floats
    z: Floats
    yaw: Floats
    radius: Floats
    y: Floats
    height: Floats
    player: Flags


class Walking(NamedTuple):
    """The held direction, which lapses at `held_until_ms`, and the last requests seen."""

    x: Floats
    z: Floats
    speed: Floats
    held_until_ms: Longs
    move_seq: Longs
    last_seq: Longs
    rooted: Flags
    stunned: Flags


class Vitals(NamedTuple):
    """Health and mana, with copies of the attributes that govern them."""

    health: Floats
    max_health: Floats
    health_regen: Floats
    mana: Floats
    max_mana: Floats
    mana_regen: Floats


class Trails(NamedTuple):
    """Where each body was in the last few ticks, and when its last dodge ends."""

    x: Annotated[Singles, TRAIL_TICKS]
    z: Annotated[Singles, TRAIL_TICKS]
    dodged_until_ms: Longs


class Slots(NamedTuple):
    """`kind` indexes the world's archetypes. `generation` outlives the entity.

    `footing` is 1 plus the kind of tile whose effects the entity has, or 0.
    """

    kind: Ints
    generation: Ints
    footing: Ints


Columns = TypeVar("Columns", bound=tuple[NDArray[Any], ...])


def allocate(group: type[Columns], capacity: int) -> Columns:
    """Zeroed columns. Pages that are never written cost no memory."""
    return group(*(np.zeros((capacity, *width), dtype) for dtype, width in _layout(group)))


@cache
def _layout(group: type) -> list[tuple[Any, list[int]]]:
    """Each column's element type and, if it is annotated with one, the width of its rows."""
    layout = []
    for hint in get_type_hints(group, include_extras=True).values():
        array, *width = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        layout.append((get_args(get_args(array)[-1])[0], width))
    return layout


def enlarge(columns: Columns, capacity: int) -> Columns:
    """A copy with room for `capacity` rows."""
    larger = allocate(type(columns), capacity)
    for new, old in zip(larger, columns, strict=True):
        new[: len(old)] = old
    return larger
