"""Small changes to an input. Most keep its structure, since random bytes get past no decoder."""

import copy
import json
import math
import struct
from contextlib import suppress

import msgspec

INTEGERS = [0, 1, -1, 2, 8, 9, 63, 64, 127, 128, 255, 256, 65_535, 2**17 - 1, 2**17, 2**18 - 1]
INTEGERS += [2**31 - 1, -(2**31), 2**32 - 1, 2**32, 2**53, 2**63 - 1, -(2**63), 2**64 - 1]
FLOATS = [0.0, -0.0, -1.0, 0.5, 360.0, -1e-20, 5e-324, 1e6, 1e15, 3e38, 1.7e308, -1.7e308]
FLOATS += [math.inf, -math.inf, math.nan, math.nan]
TEXTS = ["", "nothing", "\0", "é𝄞", "\x1b[2J", "@", "x" * 255, "x" * 300, "frame", "whirlwind"]
_CELLS = [("<B", INTEGERS), ("<i", INTEGERS), ("<q", INTEGERS), ("<f", FLOATS), ("<d", FLOATS)]
_NESTS = [b"\x91" * 3000, b"[" * 3000, b"\xff" * 9 + b"\x01", b"\xdd\xff\xff\xff\xff", b"\\ud800"]


def raw(data, dice):
    """Overwrite, cut, repeat or insert."""
    at, roll = dice.randrange(len(data) + 1), dice.random()
    if roll < 0.35:
        return data[:at] + dice.randbytes(1) + data[at + 1 :]
    if roll < 0.7:
        return _overwrite(data, dice, aligned=False)
    if roll < 0.85:
        return data[:at] + data[at + dice.choice([1, 4, len(data)]) :]
    if roll < 0.95:
        return data[:at] + data[max(at - dice.randrange(1, 16), 0) :]
    return data[:at] + dice.choice(_NESTS) + data[at:]


def _overwrite(data, dice, *, aligned):
    form, values = dice.choice(_CELLS)
    size = struct.calcsize(form)
    at = dice.randrange(max(len(data) - size + 1, 1))
    at -= at % size if aligned else 0
    try:
        return data[:at] + struct.pack(form, dice.choice(values)) + data[at + size :]
    except (struct.error, OverflowError):
        return data[:at] + b"\xff" * size + data[at + size :]


def document(data, dice):
    """Change one value in MessagePack or JSON, or in another document that it holds as bytes."""
    if dice.random() > 0.05:
        with suppress(ValueError, TypeError, OverflowError, RecursionError, msgspec.DecodeError):
            if data.startswith(b'{"'):
                return json.dumps(_value(json.loads(data), dice)).encode()
            if isinstance(tree := msgspec.msgpack.decode(data), list | dict):
                return msgspec.msgpack.encode(_value(tree, dice))
    return _overwrite(data, dice, aligned=True) if dice.random() < 0.8 else raw(data, dice)


def some_bytes(data, dice):
    """For a MessagePack list of binary messages: damage one."""
    with suppress(msgspec.DecodeError, IndexError, RecursionError):
        messages = msgspec.msgpack.decode(data, type=list[bytes])
        at = dice.choice(range(len(messages)))
        messages[at] = raw(messages[at], dice)
        return msgspec.msgpack.encode(messages)
    return raw(data, dice)


def _value(value, dice):
    if dice.random() < 0.02:
        return dice.choice([None, True, [], {}, 1, 1.5, "x"])
    match value:
        case list() | dict() if value:
            return _container(value, dice)
        case bytes():
            return document(value, dice)
        case bool():
            return not value
        case int():
            return dice.choice([dice.choice(INTEGERS), value + dice.choice([-1, 1, 50, 2**17])])
        case float():
            return dice.choice([*FLOATS, -value, value * 2, value + 1])
        case str():
            at = dice.randrange(len(value) + 1)
            return dice.choice([dice.choice(TEXTS), value[:at], value[:at] + "?" + value[at + 1 :]])
    return dice.choice([*INTEGERS, *FLOATS, *TEXTS, [1.0, math.nan], [1e300, 1.0]])


def _container(items, dice):
    keys = list(items) if isinstance(items, dict) else range(len(items))
    (key,) = dice.choices(keys, [_weight(items[key]) for key in keys])
    roll = dice.random()
    if roll < 0.03:
        del items[key]
    elif roll < 0.06:
        items[dice.choice(keys)] = copy.deepcopy(items[key])
    elif roll < 0.09 and isinstance(items, dict):
        items[_value(key, dice)] = items.pop(key)
    elif roll < 0.09:
        items.insert(key, copy.deepcopy(items[key]))
    else:
        items[key] = _value(items[key], dice)
    return items


def _weight(value):
    if isinstance(value, bytes):
        return min(2 + len(value) // 1000, 60)
    return 1 + 2 * len(value) if isinstance(value, list | dict) else 1
