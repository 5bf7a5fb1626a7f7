"""Colyseus under measurement, and bots that speak as much of its protocol as they must."""

import asyncio
import json
import shutil
import subprocess
from functools import partial
from pathlib import Path

import httpx
from picows import WSFrame, WSMsgType, WSTransport

from affray.protocol import Request, encode_request
from bench.crowd import Crowd, Sparrer
from bench.load import Places, Server, check_mirror
from bench.processes import HOST, BenchError, Group, free_port, listening
from bench.scene import Scene

FOLDER = Path(__file__).parents[1] / "colyseus"

# Its protocol's codes, and then the room's own types of message.
_JOIN_ROOM, _ROOM_STATE, _ROOM_STATE_PATCH, _ROOM_DATA_BYTES = 10, 14, 15, 17
_MOVE, _CENSUS = 1, 2
_CENSUS_TIMEOUT_S = 30


class _Walker(Sparrer):
    """Its token is its name. It is told of no attack or skill, and so only moves."""

    census: "asyncio.Future[Places]"

    @property
    def name(self) -> str:
        return self._token

    def ask_census(self) -> "asyncio.Future[Places]":
        self.census = asyncio.get_running_loop().create_future()
        self._transport.send(WSMsgType.BINARY, bytes((_ROOM_DATA_BYTES, _CENSUS)))
        return self.census

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type != WSMsgType.BINARY:
            super().on_ws_frame(transport, frame)
            return
        data, tally = frame.get_payload_as_bytes(), self._crowd.tally
        tally.bytes_received += len(data)
        tally.frames += data[0] == _ROOM_STATE_PATCH
        if data[0] in (_ROOM_STATE, _ROOM_STATE_PATCH) and self.heard is not None:
            self.heard.append(data)
        if data[0] == _JOIN_ROOM:
            transport.send(WSMsgType.BINARY, bytes((_JOIN_ROOM,)))
        elif data[0] == _ROOM_STATE:
            self.playing = True
            self.joined.set_result(True)
        elif data[0] == _ROOM_DATA_BYTES:
            self.census.set_result(json.loads(data[2:]))

    def _send(self, request: Request) -> None:
        data = bytes((_ROOM_DATA_BYTES, _MOVE)) + encode_request(request)
        self._transport.send(WSMsgType.BINARY, data)


class _Walkers(Crowd):
    def _new_sparrer(self, token: str) -> Sparrer:
        return _Walker(self, token, self._random)

    async def _address(self, token: str) -> str:
        url = f"http://{self._url}/matchmake/joinOrCreate/field"
        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=None) as http:
            seat = (await http.post(url, json={"name": token})).json()
        return "ws://{}/{processId}/{roomId}?sessionId={sessionId}".format(self._url, **seat)


class Colyseus(Server):
    def __init__(self, group: Group, scene: Scene) -> None:
        port = free_port()
        group.env["NODE_ENV"] = "production"
        server = group.start("colyseus", install(), FOLDER / "server.ts", port, scene.side)
        server.wait_until(partial(listening, port))
        self.programs = [server]
        self.crowd = _Walkers(f"{HOST}:{port}", [f"Bot {n + 1}" for n in range(scene.players)])

    async def audit(self) -> list[str]:
        witnesses = [bot for bot in self.crowd.witnesses if isinstance(bot, _Walker)]
        truth = await asyncio.wait_for(witnesses[0].ask_census(), _CENSUS_TIMEOUT_S)
        problems = []
        for witness in witnesses:
            heard = "\n".join(data.hex() for data in witness.heard or ())
            mirror = json.loads(_run("node", "mirror.ts", given=heard))
            problems += check_mirror(witness.name, mirror, truth)
        return problems


def install() -> str:
    """Fetch its packages if they are missing or stale. Returns Node's path."""
    stamp, lock = FOLDER / "node_modules" / ".installed", FOLDER / "package-lock.json"
    if not stamp.exists() or stamp.read_bytes() != lock.read_bytes():
        _run("npm", "ci")
        shutil.copy(lock, stamp)
    return _find("node")


def _find(program: str) -> str:
    if (path := shutil.which(program)) is None:
        raise BenchError(f"Colyseus needs {program} on the PATH, of Node 22.18 or newer")
    return path


def _run(program: str, *arguments: str, given: str = "") -> str:
    command = [_find(program), *arguments]
    done = subprocess.run(command, cwd=FOLDER, input=given, capture_output=True, text=True)
    if done.returncode:
        raise BenchError(f"{program} {' '.join(arguments)} failed:\n{done.stderr[-2000:]}")
    return done.stdout
