"""A zone's hold on a character, which is the only right to write that character's state."""

import secrets
from collections.abc import Sequence

from msgspec import Struct

from affray_services.store.characters import Character, character_key, read_character
from affray_services.store.connection import FORMAT, Argument, Connection, Script
from affray_services.store.leases import Lease

# The fence makes a late copy of an old call fail. The random `hold` tells a repeat from a rival,
# and a character from a deleted one of the same name, whose fence started from 0 too.
_HOLD = Script("""
local fence, hold, zone, epoch = unpack(ARGV)
if redis.call('EXISTS', KEYS[1]) == 0 then return {} end
local found = redis.call('HMGET', KEYS[1], 'fence', 'hold', 'holder', 'holder_epoch')
if found[2] ~= hold then
  if found[3] == zone and tonumber(found[4]) > tonumber(epoch) then return {} end
  if (found[1] or '0') ~= fence then return {} end
  redis.call('HINCRBY', KEYS[1], 'fence', 1)
  redis.call('HSET', KEYS[1], 'hold', hold, 'holder', zone, 'holder_epoch', epoch, 'saves', 0)
end
return redis.call('HGETALL', KEYS[1])
""")

# A zone's next owner takes over the hold, and so fences out the last one.
_INHERIT = Script("""
local hold, epoch = unpack(ARGV)
local found = redis.call('HMGET', KEYS[1], 'hold', 'holder_epoch')
if found[1] == hold and found[2] and tonumber(found[2]) < tonumber(epoch) then
  redis.call('HSET', KEYS[1], 'holder_epoch', epoch, 'saves', 0)
end
return redis.call('HGETALL', KEYS[1])
""")

_SAVE = Script("""
local hold, epoch, number, state, release, zone = unpack(ARGV)
local found = redis.call('HMGET', KEYS[1], 'hold', 'saves', 'revision', 'holder_epoch')
if found[1] ~= hold or (found[4] and found[4] ~= epoch) then return 0 end
if found[4] and tonumber(number) > tonumber(found[2]) then
  redis.call('HSET', KEYS[1], 'saves', number)
  if state ~= '' then redis.call('HSET', KEYS[1], 'state', state) end
  if release == '1' then redis.call('HDEL', KEYS[1], 'holder', 'holder_epoch') end
  if zone ~= '' then
    redis.call('HSET', KEYS[1], 'zone', zone)
    return redis.call('HINCRBY', KEYS[1], 'revision', 1)
  end
end
return found[3]
""")

# Only a record from before the hold, or none, is replaced. Sessions never go down.
_PUT_BACK = Script("""
local hold, fence, session, epoch = unpack(ARGV, 1, 4)
local found = redis.call('HMGET', KEYS[1], 'fence', 'session', 'hold', 'holder_epoch')
if found[3] == hold then
  if found[4] and tonumber(found[4]) < tonumber(epoch) then
    redis.call('HSET', KEYS[1], 'holder_epoch', epoch, 'saves', 0)
  end
elseif tonumber(found[1] or 0) < tonumber(fence) then
  redis.call('HSET', KEYS[1], 'hold', hold, 'fence', fence, 'holder_epoch', epoch, 'saves', 0)
  redis.call('HSET', KEYS[1], unpack(ARGV, 5))
  redis.call('HSETNX', KEYS[1], 'created', hold)
else
  return 0
end
redis.call('HSET', KEYS[1], 'session', math.max(tonumber(found[2] or 0), tonumber(session)))
return 1
""")


class Hold(Struct):
    """A zone's right to write one character's state."""

    sub: str
    id: str
    epoch: int
    saves: int = 0


class Holds:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def take(self, seen: Character, lease: Lease) -> tuple[Hold, Character] | None:
        """Take the character for a zone. None if anybody has taken it since it was `seen`."""
        hold = Hold(seen.sub, secrets.token_hex(8), lease.epoch)
        arguments = (seen.fence, hold.id, lease.zone, lease.epoch)
        character = read_character(
            seen.sub, await self._connection.run(_HOLD, [character_key(seen.sub)], *arguments)
        )
        return None if character is None else (hold, character)

    async def inherit(self, hold: Hold) -> Character | None:
        """Make a hold of the zone's last owner this one's, if it stands. Returns the record."""
        flat = await self._connection.run(_INHERIT, [character_key(hold.sub)], hold.id, hold.epoch)
        return read_character(hold.sub, flat)

    async def put_back(self, seen: Character, hold: Hold) -> None:
        """Write a held character's record again, as it was `seen`, if Redis has lost it."""
        fields: dict[str, Argument] = {"format": FORMAT, "holder": seen.holder or ""}
        fields |= {
            name: getattr(seen, name) for name in ("profile", "revision", "zone", "token_name")
        }
        fields |= {"state": seen.state} if seen.state else {}
        flat = [part for pair in fields.items() for part in pair]
        arguments = (hold.id, seen.fence, seen.session, hold.epoch, *flat)
        await self._connection.run(_PUT_BACK, [character_key(hold.sub)], *arguments)

    async def save(
        self, hold: Hold, state: bytes | None, *, release: bool = False, zone: str | None = None
    ) -> int | None:
        """Write the state and the `zone` to go to, if given, and return the profile's revision.

        None means that the character was deleted or taken, and nothing was written.
        """
        arguments = _next_save(hold, state, release, zone)
        return int(await self._connection.run(_SAVE, [character_key(hold.sub)], *arguments)) or None

    async def save_each(self, states: Sequence[tuple[Hold, bytes]]) -> list[int | None]:
        """`save` for many characters, in one round trip."""
        calls = [
            (character_key(hold.sub), *_next_save(hold, state, False, None))
            for hold, state in states
        ]
        return [int(reply) or None for reply in await self._connection.run_each(_SAVE, calls)]


def _next_save(
    hold: Hold, state: bytes | None, release: bool, zone: str | None
) -> tuple[Argument, ...]:
    """Saves are numbered, so that one which arrives late can't undo a newer one."""
    hold.saves += 1
    return hold.id, hold.epoch, hold.saves, state or b"", int(release), zone or ""
