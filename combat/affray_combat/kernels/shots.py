"""The columns of projectiles, of their paths in one tick, and of their impacts."""

from typing import Annotated, Final, NamedTuple

from affray_combat.kernels.columns import Flags, Floats, Ints, Longs
from affray_combat.kernels.compile import kernel
from affray_combat.kernels.overlap import Side
from affray_combat.kernels.vectors import Vector, put

# What a projectile met. All but PIERCED end it.
OUTCOMES: Final = (
    "flying",
    "entity",
    "entity",
    "wall",
    "ground",
    "projectile",
    "expired",
    "outside",
)
FLYING: Final = 0
PIERCED: Final = 1
BODY: Final = 2
WALL: Final = 3
GROUND: Final = 4
SHOT_DOWN: Final = 5
EXPIRED: Final = 6
OUTSIDE: Final = 7

STRUCK_WIDTH: Final = 8


class Shots(NamedTuple):
    """The first `count` rows are in flight, in no order. A position is as of `at_ms`."""

    id: Longs
    owner: Ints
    team: Longs
    who: Ints
    target: Ints
    at_ms: Longs
    ends_ms: Longs
    position: Annotated[Floats, 3]
    velocity: Annotated[Floats, 3]
    gravity: Floats
    turn_rate: Floats
    radius: Floats
    pierce: Ints
    struck: Annotated[Ints, STRUCK_WIDTH]
    intercepts: Flags
    interceptable: Flags


Traits = tuple[float, float, float, int, bool, bool]
"""gravity, turn_rate, radius, pierce, intercepts, interceptable."""


@kernel
def put_shot(
    shots: Shots,
    row: int,
    serial: int,
    side: Side,
    target: int,
    life_ms: tuple[int, int],
    position: Vector,
    velocity: Vector,
    traits: Traits,
) -> None:
    """Write every column of a row."""
    shots.id[row], shots.target[row] = serial, target
    shots.who[row], shots.owner[row], shots.team[row] = side
    shots.at_ms[row], shots.ends_ms[row] = life_ms
    put(shots.position, row, position)
    put(shots.velocity, row, velocity)
    shots.gravity[row], shots.turn_rate[row], shots.radius[row], shots.pierce[row] = traits[:4]
    shots.intercepts[row], shots.interceptable[row] = traits[4:]
    shots.struck[row] = 0


class Legs(NamedTuple):
    """Each projectile's path in this tick, which `outcome` ends at the share `cut`.

    For shooting down: `stop` is the share at which it would end otherwise, and an interceptor
    first touches the row `foe` at `meets_ms`.
    """

    step: Annotated[Floats, 3]
    span_ms: Floats
    cut: Floats
    outcome: Ints
    normal: Annotated[Floats, 3]
    stop: Floats
    foe: Longs
    meets_ms: Floats


class Impacts(NamedTuple):
    id: Longs
    outcome: Ints
    victim: Ints
    time_ms: Longs
    position: Annotated[Floats, 3]
    normal: Annotated[Floats, 3]
