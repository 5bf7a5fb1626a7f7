"""From `hello` to a zone: check the token, claim the session, find the zone's server, attach."""

import asyncio
import logging
from collections import Counter
from time import monotonic

from affray.protocol import CloseCode
from affray.tokens import Claims, TokenError, verify_token
from affray_gateway.connection import Connection
from affray_gateway.limits import MAX_JOINS
from affray_gateway.peer import INTERNAL_ERROR
from affray_gateway.uplink import Uplink
from affray_services.link.client import LinkError
from affray_services.settings import GatewaySettings
from affray_services.store import ClaimRefused, Store, StoreError

# An outage fails every join, and one line says as much as a thousand.
_WARNING_INTERVAL_S = 5.0

_log = logging.getLogger(__name__)


class Admission:
    """Holds one link to each zone server, opened when a player first needs it."""

    def __init__(self, settings: GatewaySettings, store: Store, counters: Counter[str]) -> None:
        self._token_secrets = settings.token_secrets
        self._link_secret = settings.link_secret
        self._store = store
        self._counters = counters
        self._joins: set[asyncio.Task[None]] = set()
        self._uplinks: dict[str, Uplink] = {}
        self._opening: dict[str, asyncio.Task[Uplink]] = {}
        self._quiet_until = 0.0

    def count_links(self) -> int:
        return sum(not uplink.closed for uplink in self._uplinks.values())

    def on_hello(self, connection: Connection, token: str) -> None:
        try:
            claims = verify_token(self._token_secrets, token)
        except TokenError as error:
            connection.refuse("bad_tokens", CloseCode.BAD_TOKEN, str(error))
            return
        if len(self._joins) >= MAX_JOINS:
            connection.refuse("join_overflows", CloseCode.UNAVAILABLE, "too many are joining")
        elif not connection.sockets.admit(connection):
            connection.refuse("socket_overflows", CloseCode.UNAVAILABLE, "the gateway is full")
        else:
            task = asyncio.create_task(self._try_join(connection, claims))
            self._joins.add(task)
            task.add_done_callback(self._joins.discard)

    async def close(self) -> None:
        tasks = [*self._joins, *self._opening.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(*(uplink.close() for uplink in self._uplinks.values()))

    async def _try_join(self, connection: Connection, claims: Claims) -> None:
        try:
            await self._join(connection, claims)
        except ClaimRefused as error:
            if error.bad_token:
                connection.refuse("bad_tokens", CloseCode.BAD_TOKEN, str(error))
            else:
                connection.refuse("joins_failed", CloseCode.UNAVAILABLE, str(error))
        except (StoreError, LinkError) as error:
            if monotonic() >= self._quiet_until:
                self._quiet_until = monotonic() + _WARNING_INTERVAL_S
                _log.warning("a player could not join: %s", error)
            # The cause names private addresses, so it stays in the log.
            connection.refuse("joins_failed", CloseCode.UNAVAILABLE, "the zone is unavailable")
        except Exception:
            _log.exception("joining %r failed", claims.sub)
            connection.refuse("joins_failed", INTERNAL_ERROR, "internal error")

    async def _join(self, connection: Connection, claims: Claims) -> None:
        claim = await self._store.characters.claim(
            claims.sub,
            name=claims.name,
            archetype=claims.archetype,
            team=claims.team,
            zone=claims.zone,
        )
        lease = await self._store.leases.find(claim.zone)
        if lease is None:
            raise ClaimRefused(f"no server runs zone {claim.zone!r}", bad_token=False)
        for other in self._uplinks.values():
            other.drop_older(lease.zone, lease.epoch)
        uplink = await self._uplink_to(lease.address)
        if uplink.closed:
            raise LinkError(f"the zone server at {lease.address} hung up")
        if not connection.closing:
            self._counters["joins"] += 1
            uplink.attach(connection, claim.zone, claims.sub, claim.session)

    async def _uplink_to(self, address: str) -> Uplink:
        uplink = self._uplinks.get(address)
        if uplink is not None and not uplink.closed:
            return uplink
        if address not in self._opening:
            self._opening[address] = asyncio.create_task(self._open(address))
        return await self._opening[address]

    async def _open(self, address: str) -> Uplink:
        uplink = Uplink(address, self._counters)
        try:
            await uplink.open(self._link_secret)
        finally:
            del self._opening[address]
        live = {known: link for known, link in self._uplinks.items() if not link.closed}
        self._uplinks = live | {address: uplink}
        return uplink
