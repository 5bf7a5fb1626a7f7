"""A Redis inside this process, for machines that have none installed."""

import os
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import msgspec
from fakeredis import FakeRedis, TcpFakeServer
from fakeredis._clients._tcp_server import TCPFakeRequestHandler, encode_reply
from msgspec import Struct
from redis.exceptions import RedisError

from affray_services.errors import StartupError, binding

_FORMAT = 1


class _Hash(Struct):
    fields: dict[bytes, bytes]
    expires_at_ms: int | None


class _Snapshot(Struct):
    """The store keeps only hashes."""

    format: int
    hashes: dict[bytes, _Hash]


class _Handler(TCPFakeRequestHandler):
    """Blocks on its socket. The library's handler polls, and cuts large replies short."""

    disable_nagle_algorithm = True

    def handle(self) -> None:
        client: Any = self.current_client
        self.connection.setblocking(True)
        with suppress(OSError):
            while data := self.connection.recv(65536):
                client.get_socket().sendall(data)
                while client.can_read():
                    try:
                        reply = client.read_response()
                    except RedisError as error:
                        reply = error
                    # `nested` sends text as bulk strings, which hold any bytes.
                    self.connection.sendall(encode_reply(reply, self.protocol_version, nested=True))


class _Server(TcpFakeServer):
    request_queue_size = 128

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port))
        self.RequestHandlerClass = _Handler
        self.sockets: set[socket.socket] = set()

    def process_request(self, request: Any, client_address: Any) -> None:
        self.sockets.add(request)
        super().process_request(request, client_address)

    def shutdown_request(self, request: Any) -> None:
        self.sockets.discard(request)
        super().shutdown_request(request)


class EmbeddedRedis:
    """Serves `url` on loopback from threads while entered.

    With a `path`, entering loads that file and leaving saves to it.
    """

    def __init__(self, path: Path | None = None, port: int = 0) -> None:
        self._path = path
        self.port = port

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self) -> Self:
        saved = self._read_file()
        with binding("the embedded Redis", "127.0.0.1", self.port):
            self._server = _Server(self.port)
        self.port = self._server.server_address[1]
        self._client: Any = FakeRedis(server=self._server.fake_server)
        for key, entry in saved.items():
            self._client.hset(key, items=[part for pair in entry.fields.items() for part in pair])
            if entry.expires_at_ms is not None:
                self._client.pexpireat(key, entry.expires_at_ms)
        threading.Thread(target=self._server.serve_forever, args=(0.1,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        for connection in list(self._server.sockets):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self._server.server_close()
        if self._path is not None:
            self._save(self._path)

    def _read_file(self) -> dict[bytes, _Hash]:
        if self._path is None or not self._path.exists():
            return {}
        try:
            snapshot = msgspec.msgpack.decode(self._path.read_bytes(), type=_Snapshot)
        except (OSError, msgspec.DecodeError) as error:
            raise StartupError(f"cannot load {self._path}: {error}") from None
        if snapshot.format != _FORMAT:
            cause = f"it has format {snapshot.format}, and this build reads {_FORMAT}"
            raise StartupError(f"cannot load {self._path}: {cause}")
        return snapshot.hashes

    def _save(self, path: Path) -> None:
        hashes = {}
        for key in self._client.scan_iter(count=1000, _type="hash"):
            left_ms = self._client.pttl(key)
            if fields := self._client.hgetall(key):
                expires_at_ms = int(time.time() * 1000) + left_ms if left_ms >= 0 else None
                hashes[key] = _Hash(fields, expires_at_ms)
        # Written beside the old file and then swapped in, so that a crash leaves one or the other.
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(path.name + ".partial")
        with partial.open("wb") as file:
            file.write(msgspec.msgpack.encode(_Snapshot(_FORMAT, hashes)))
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
