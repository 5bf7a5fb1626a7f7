"""Writing numbers and entities in the frame's layout. Each writer returns the next offset."""

from affray.protocol.layout import (
    FIRST_PART,
    HEALTH,
    PART_COUNT,
    PLACE,
    POSITION_SCALE,
    STEP,
    YAW,
    YAW_SCALE,
)
from affray.protocol.records import SCALE
from affray_combat.kernels.columns import SLOT_MASK, Bodies, Bytes, Floats
from affray_combat.kernels.compile import kernel
from affray_services.aoi.kernels.tables import UNANNOUNCED, Parts, Shown


@kernel
def scaled(value: float, scale: int) -> int:
    """A value that is not negative, in the wire's units."""
    return int(value * scale + 0.5)


@kernel
def varint_size(value: int) -> int:
    size = 1
    while value > 0x7F:
        value >>= 7
        size += 1
    return size


@kernel
def put_varint(out: Bytes, at: int, value: int) -> int:
    while value > 0x7F:
        out[at] = value & 0x7F | 0x80
        value >>= 7
        at += 1
    out[at] = value
    return at + 1


@kernel
def put_bytes(out: Bytes, at: int, data: Bytes, start: int, size: int) -> int:
    for index in range(size):
        out[at + index] = data[start + index]
    return at + size


@kernel
def entity_size(shown: Shown, parts: Parts, entity: int, mask: int) -> int:
    """The bytes that `put_entity` would write."""
    slot = entity & SLOT_MASK
    size = varint_size(entity if mask & UNANNOUNCED else slot) + 1
    if mask & STEP:
        size += 2
    if mask & PLACE:
        size += varint_size(shown.x[slot]) + varint_size(shown.z[slot])
    if mask & YAW:
        size += 2
    if mask & HEALTH:
        size += varint_size(2 * shown.health[slot])
    for part in range(PART_COUNT):
        if mask & FIRST_PART << part:
            size += parts.size[slot * PART_COUNT + part]
    return size


@kernel
def put_entity(out: Bytes, at: int, shown: Shown, parts: Parts, entity: int, mask: int) -> int:
    """One entry of `enter`, if the mask has UNANNOUNCED, or of `update`."""
    slot = entity & SLOT_MASK
    at = put_varint(out, at, entity if mask & UNANNOUNCED else slot)
    out[at] = mask & 0xFF
    at += 1
    if mask & STEP:
        out[at] = shown.step_x[slot] & 0xFF
        out[at + 1] = shown.step_z[slot] & 0xFF
        at += 2
    if mask & PLACE:
        at = put_varint(out, put_varint(out, at, shown.x[slot]), shown.z[slot])
    if mask & YAW:
        out[at] = shown.yaw[slot] & 0xFF
        out[at + 1] = shown.yaw[slot] >> 8
        at += 2
    if mask & HEALTH:
        at = put_varint(out, at, 2 * shown.health[slot])
    if mask >= FIRST_PART:
        for part in range(PART_COUNT):
            if mask & FIRST_PART << part:
                index = slot * PART_COUNT + part
                at = put_bytes(out, at, parts.data, parts.start[index], parts.size[index])
    return at


@kernel
def observe(shown: Shown, parts: Parts, bodies: Bodies, healths: Floats, count: int) -> None:
    """Find what changed since the last tick. Writes `shown`, and clears `parts.fresh`."""
    for slot in range(count):
        entity = shown.id[slot] = bodies.id[slot]
        if entity == 0:
            continue
        x, z = scaled(bodies.x[slot], POSITION_SCALE), scaled(bodies.z[slot], POSITION_SCALE)
        yaw = scaled(bodies.yaw[slot], YAW_SCALE) % (360 * YAW_SCALE)
        health = scaled(healths[slot], SCALE)
        step_x, step_z = x - shown.x[slot], z - shown.z[slot]
        mask = parts.fresh[slot]
        if step_x != 0 or step_z != 0:
            mask |= STEP if abs(step_x) < 128 and abs(step_z) < 128 else PLACE
        if yaw != shown.yaw[slot]:
            mask |= YAW
        if health != shown.health[slot]:
            mask |= HEALTH
        parts.fresh[slot] = 0
        shown.x[slot], shown.z[slot] = x, z
        shown.step_x[slot], shown.step_z[slot] = step_x, step_z
        shown.yaw[slot], shown.health[slot], shown.mask[slot] = yaw, health, mask
        shown.size[slot] = entity_size(shown, parts, entity, mask) if mask else 0
