"""The floor: a picows server that only reads, and writes so many bytes to each socket each tick.

Usage: python -m bench.servers.bare PORT FRAME_BYTES
"""

import asyncio
import itertools
import sys
import time

from picows import (
    WSFrame,
    WSListener,
    WSMsgType,
    WSTransport,
    WSUpgradeRequest,
    WSUpgradeResponse,
    WSUpgradeResponseWithListener,
    ws_create_server,
)

from affray.protocol import (
    BINARY_SUBPROTOCOL,
    ComboInfo,
    OwnState,
    SkillInfo,
    Welcome,
    ZoneInfo,
    encode_message,
    layout,
)
from affray.protocol.records import Writer
from affray_gateway.file_limit import raise_file_limit
from affray_services.runtime import run
from bench.processes import HOST

TICK_MS = 50

# Tells the bots of one attack and one skill, so that they send what they send to a real zone.
_WELCOME = Welcome(
    entity=1,
    zone="field",
    time_ms=0,
    tick_ms=TICK_MS,
    last_seq=0,
    content_version=1,
    self=OwnState(),
    skills=[SkillInfo("whirlwind", 2, 5000, True, "whirlwind")],
    combo=[ComboInfo("swing", 500, 1000)],
    zone_info=ZoneInfo(150, 150, 18, True),
    early_ms=200,
)


class _Player(WSListener):
    def __init__(self, sockets: set[WSTransport]) -> None:
        self._sockets = sockets

    def on_ws_connected(self, transport: WSTransport) -> None:
        transport.send(WSMsgType.BINARY, encode_message(_WELCOME))
        self._sockets.add(transport)

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        frame.get_payload_as_bytes()

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._sockets.discard(transport)


def _frame(tick: int, size: int) -> bytes:
    """An empty frame, padded. A bot that skims reads no further than the header."""
    writer = Writer()
    for value in (layout.FRAME_TAG, 0, tick, 0):
        writer.unsigned(value)
    return bytes(writer.out).ljust(size, b"\0")


async def serve(port: int, frame_bytes: int) -> None:
    sockets: set[WSTransport] = set()

    def accept(request: WSUpgradeRequest) -> WSUpgradeResponseWithListener:
        headers = {"Sec-WebSocket-Protocol": BINARY_SUBPROTOCOL}
        response = WSUpgradeResponse.create_101_response(headers)
        return WSUpgradeResponseWithListener(response, _Player(sockets))

    binary = WSMsgType.BINARY
    async with await ws_create_server(accept, HOST, port, backlog=1024):
        started = time.monotonic()
        for tick in itertools.count(1):
            await asyncio.sleep(max(started + tick * TICK_MS / 1000 - time.monotonic(), 0))
            frame = _frame(tick, frame_bytes)
            for transport in sockets:
                transport.send(binary, frame)


if __name__ == "__main__":
    raise_file_limit(65_536)
    run(serve(int(sys.argv[1]), int(sys.argv[2])))
