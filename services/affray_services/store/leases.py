"""Which server runs which zone. Each new holder of a zone gets a higher epoch."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from affray_services.store.connection import FORMAT, Connection, Script, read_record, tag

# KEYS: the lease, which expires, and the zone's ledger, which doesn't.
_ACQUIRE = Script("""
local format, owner, address, lease_ms, above = unpack(ARGV)
local holder = redis.call('HGET', KEYS[1], 'owner')
if holder and holder ~= owner then return {0, 0} end
if not holder then
  local epoch = math.max(tonumber(redis.call('HGET', KEYS[2], 'epoch') or 0), tonumber(above)) + 1
  redis.call('HSET', KEYS[2], 'format', format, 'epoch', epoch)
  redis.call('HINCRBY', KEYS[2], 'attempts', 1)
  redis.call('HSET', KEYS[1], 'format', format, 'owner', owner, 'address', address, 'epoch', epoch)
end
redis.call('PEXPIRE', KEYS[1], lease_ms)
return {redis.call('HGET', KEYS[1], 'epoch'), redis.call('HGET', KEYS[2], 'attempts') or 0}
""")

FENCE = """
local format, owner, address, epoch, lease_ms = unpack(ARGV, 1, 5)
local held = redis.call('HMGET', KEYS[1], 'owner', 'epoch')
local ledger = redis.call('HMGET', KEYS[2], 'epoch', 'released')
if held[1] and held[1] ~= owner and tonumber(held[2]) >= tonumber(epoch) then return -1 end
if tonumber(ledger[1] or 0) > tonumber(epoch) or ledger[2] == epoch then return -1 end
redis.call('HSET', KEYS[2], 'format', format, 'epoch', epoch)
redis.call('HSET', KEYS[1], 'format', format, 'owner', owner, 'address', address, 'epoch', epoch)
redis.call('PEXPIRE', KEYS[1], lease_ms)
"""
"""The start of every script that writes a zone's keys: it returns -1 to a deposed owner, and
renews the lease of any other, even one that lapsed or that Redis has lost. After such a loss a
lower epoch may hold the lease, and gives way."""

_RENEW = Script(FENCE + "return 1")

_RELEASE = Script("""
local owner, epoch, failed = unpack(ARGV)
local held = redis.call('HMGET', KEYS[1], 'owner', 'epoch')
if held[1] == owner and held[2] == epoch then
  redis.call('DEL', KEYS[1])
  redis.call('HSET', KEYS[2], 'released', epoch)
  if failed == '1' then
    redis.call('HINCRBY', KEYS[2], 'attempts', 1)
  else
    redis.call('HSET', KEYS[2], 'attempts', 0)
  end
end
return 1
""")

_HELD_AT = Script("return redis.call('HGET', KEYS[1], 'epoch') or 0")


class Lease(Struct, frozen=True):
    """`address` is the `host:port` of the owner's link."""

    zone: str
    epoch: int
    owner: str
    address: str


class Acquired(NamedTuple):
    """`attempts` counts the takeovers and failed steps since the zone last ran steadily."""

    lease: Lease
    attempts: int


def zone_key(zone: str, part: str) -> str:
    return f"affray:zone:{tag(zone)}:{part}"


def fence_keys(zone: str) -> list[str]:
    return [zone_key(zone, "lease"), zone_key(zone, "epoch")]


def fence_arguments(lease: Lease, lease_ms: int) -> tuple[int, str, str, int, int]:
    return FORMAT, lease.owner, lease.address, lease.epoch, lease_ms


class Leases:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def find(self, zone: str) -> Lease | None:
        """Who runs `zone` now, if anybody."""
        flat = await self._connection.command("HGETALL", zone_key(zone, "lease"))
        record = read_record(flat, f"the lease of zone {zone!r}")
        if not record:
            return None
        owner, address = record["owner"].decode(), record["address"].decode()
        return Lease(zone, int(record["epoch"]), owner, address)

    async def held_at(self, zones: Sequence[str]) -> list[int]:
        """The epoch of each zone's lease, or 0 if it is free, in one round trip."""
        calls = [(zone_key(zone, "lease"),) for zone in zones]
        return [int(epoch) for epoch in await self._connection.run_each(_HELD_AT, calls)]

    async def last_epoch(self, zone: str) -> int:
        """The epoch of the zone's last holder. It falls only if Redis has lost data."""
        return int(await self._connection.command("HGET", zone_key(zone, "epoch"), "epoch") or 0)

    async def take(
        self, zone: str, owner: str, address: str, lease_ms: int, above: int = 0
    ) -> Acquired | None:
        """Take `zone` at an epoch over `above`, unless it is held. `owner` is unique to a run."""
        arguments = (FORMAT, owner, address, lease_ms, above)
        epoch, attempts = map(
            int, await self._connection.run(_ACQUIRE, fence_keys(zone), *arguments)
        )
        return Acquired(Lease(zone, epoch, owner, address), attempts) if epoch else None

    async def renew(self, lease: Lease, lease_ms: int) -> bool:
        """Extend the lease, even a lapsed one if nobody took the zone. False means deposed."""
        arguments = fence_arguments(lease, lease_ms)
        return bool(await self._connection.run(_RENEW, fence_keys(lease.zone), *arguments) == 1)

    async def release(self, lease: Lease, *, failed: bool = False) -> None:
        keys = fence_keys(lease.zone)
        await self._connection.run(_RELEASE, keys, lease.owner, lease.epoch, int(failed))
