"""The audit log: a hash of entries by a random name, and a sorted set that numbers them."""

import secrets

import msgspec
from msgspec import Struct

from affray_services.store.connection import FORMAT, PAST_MAXMEMORY, Connection, Script, StoreError

MAX_AUDIT_ENTRIES = 50_000

_KEYS = ("affray:{audit}:entries", "affray:{audit}:order")

_APPEND = Script(f"""
local format, name, entry, limit, even_if_full = unpack(ARGV)
if even_if_full == '1' then {PAST_MAXMEMORY} end
if redis.call('ZSCORE', KEYS[2], name) then return 0 end
redis.call('HSETNX', KEYS[1], 'format', format)
redis.call('ZADD', KEYS[2], redis.call('HINCRBY', KEYS[1], 'count', 1), name)
redis.call('HSET', KEYS[1], name, entry)
if redis.call('ZCARD', KEYS[2]) <= tonumber(limit) then return 0 end
redis.call('HDEL', KEYS[1], redis.call('ZPOPMIN', KEYS[2])[1])
return 1
""")

_AMEND = Script(f"""{PAST_MAXMEMORY}
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then redis.call('HSET', KEYS[1], unpack(ARGV)) end
return 1
""")


class AuditEntry(Struct):
    """`token` is a name, never the secret. `status` is None until the request is answered.

    `subject` names what the path only numbers, such as an entity. The `comment` is also in the
    path, where it is encoded, and may be cut short.
    """

    time_ms: int
    token: str
    role: str
    method: str
    path: str
    body: str = ""
    status: int | None = None
    version: int | None = None
    subject: str = ""
    comment: str = ""


class Audit:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def append(self, entry: AuditEntry, even_if_full: bool = False, name: str = "") -> str:
        """Add an entry, in place of the oldest if the log is full. Returns a name for `amend`.

        With `even_if_full` it is added past Redis's `maxmemory`. A `name` is added only once.
        """
        name = name or secrets.token_hex(8)
        arguments = (FORMAT, name, msgspec.json.encode(entry), MAX_AUDIT_ENTRIES, int(even_if_full))
        dropped = await self._connection.run(_APPEND, _KEYS, *arguments)
        self._connection.counters["audit_entries_dropped"] += dropped
        return name

    async def amend(self, name: str, entry: AuditEntry) -> None:
        await self._connection.run(_AMEND, _KEYS[:1], name, msgspec.json.encode(entry))

    async def read(self, limit: int, before: int | None = None) -> list[tuple[int, AuditEntry]]:
        """The newest entries whose number is below `before`, with their numbers."""
        command, top = self._connection.command, "+inf" if before is None else f"({before}"
        flat = await command("ZREVRANGEBYSCORE", _KEYS[1], top, 0, "WITHSCORES", "LIMIT", 0, limit)
        found, *entries = await command("HMGET", _KEYS[0], "format", *flat[::2])
        if found not in (None, b"%d" % FORMAT):
            cause = f"is stored in format {found.decode()}, and this build reads {FORMAT}"
            raise StoreError(f"the audit log {cause}")
        return [
            (int(float(number)), msgspec.json.decode(entry, type=AuditEntry))
            for number, entry in zip(flat[1::2], entries, strict=True)
            if entry is not None
        ]
