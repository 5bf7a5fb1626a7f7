"""Which server runs which zone. Each new holder of a zone gets a higher epoch."""

from msgspec import Struct

from affray_services.store.connection import FORMAT, Connection, Script, read_record, tag

# KEYS: the lease, which expires, and the epoch, which doesn't.
_ACQUIRE = Script("""
local format, owner, address, lease_ms = unpack(ARGV)
local holder = redis.call('HGET', KEYS[1], 'owner')
if holder and holder ~= owner then return 0 end
if not holder then
  redis.call('HSET', KEYS[2], 'format', format)
  local epoch = redis.call('HINCRBY', KEYS[2], 'epoch', 1)
  redis.call('HSET', KEYS[1], 'format', format, 'owner', owner, 'address', address, 'epoch', epoch)
end
redis.call('PEXPIRE', KEYS[1], lease_ms)
return redis.call('HGET', KEYS[1], 'epoch')
""")

_RENEW = Script("""
local format, owner, address, epoch, lease_ms = unpack(ARGV)
local holder = redis.call('HGET', KEYS[1], 'owner')
if holder and holder ~= owner then return 0 end
if tonumber(redis.call('HGET', KEYS[2], 'epoch') or 0) > tonumber(epoch) then return 0 end
if redis.call('HGET', KEYS[2], 'released') == epoch then return 0 end
redis.call('HSET', KEYS[2], 'format', format, 'epoch', epoch)
redis.call('HSET', KEYS[1], 'format', format, 'owner', owner, 'address', address, 'epoch', epoch)
redis.call('PEXPIRE', KEYS[1], lease_ms)
return 1
""")

_RELEASE = Script("""
local held = redis.call('HMGET', KEYS[1], 'owner', 'epoch')
if held[1] == ARGV[1] and held[2] == ARGV[2] then
  redis.call('DEL', KEYS[1])
  redis.call('HSET', KEYS[2], 'released', ARGV[2])
end
return 1
""")


class Lease(Struct, frozen=True):
    """`address` is the `host:port` of the owner's link."""

    zone: str
    epoch: int
    owner: str
    address: str


def _keys(zone: str) -> list[str]:
    return [f"affray:zone:{tag(zone)}:lease", f"affray:zone:{tag(zone)}:epoch"]


class Leases:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def find(self, zone: str) -> Lease | None:
        """Who runs `zone` now, if anybody."""
        flat = await self._connection.command("HGETALL", _keys(zone)[0])
        record = read_record(flat, f"the lease of zone {zone!r}")
        if not record:
            return None
        owner, address = record["owner"].decode(), record["address"].decode()
        return Lease(zone, int(record["epoch"]), owner, address)

    async def acquire(self, zone: str, owner: str, address: str, lease_ms: int) -> Lease | None:
        """Take `zone`, unless another owner has it. `owner` must be unique to this run."""
        arguments = (FORMAT, owner, address, lease_ms)
        epoch = int(await self._connection.run(_ACQUIRE, _keys(zone), *arguments))
        return Lease(zone, epoch, owner, address) if epoch else None

    async def renew(self, lease: Lease, lease_ms: int) -> bool:
        """Extend the lease, even a lapsed one if nobody took the zone. False means deposed."""
        arguments = (FORMAT, lease.owner, lease.address, lease.epoch, lease_ms)
        return bool(await self._connection.run(_RENEW, _keys(lease.zone), *arguments))

    async def release(self, lease: Lease) -> None:
        await self._connection.run(_RELEASE, _keys(lease.zone), lease.owner, lease.epoch)
