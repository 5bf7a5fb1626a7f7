"""The Redis that `affray dev` keeps in its data folder."""

import os
import shutil
import socket
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from affray_cli.dev.locks import locked
from affray_cli.errors import CommandError

PROGRAMS = ("redis-server", "valkey-server")
REAL_FILE = "redis.rdb"
EMBEDDED_FILE = "embedded.msgpack"
START_TIMEOUT_S = 60
SAVE_TIMEOUT_S = 15


def choose_program(data: Path) -> tuple[str | None, str]:
    """The program to run, or None for the embedded Redis, and a phrase that says which and why."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    # Neither kind reads the other's file, so a folder stays with the kind that it began with.
    if program is not None and (data / EMBEDDED_FILE).exists():
        return None, f"embedded, as on earlier starts; saved in {data} on stopping"
    if program is not None:
        return str(Path(program).absolute()), f"a private {Path(program).stem}, saved in {data}"
    if (data / REAL_FILE).exists():
        raise CommandError(
            f"{data} was saved by redis-server or valkey-server, and neither is installed now: "
            "install one, or name another folder with --data"
        )
    why = "as neither redis-server nor valkey-server is installed"
    return None, f"embedded, {why}; saved in {data} on stopping"


def keep_redis(
    data: Path, program: str | None, on_ready: Callable[[int], None], stop: threading.Event
) -> None:
    """Serve on the port given to `on_ready` until `stop` is set, and then save."""
    # After `affray dev` was killed, its Redis may still be saving.
    with locked(data / "redis.lock", f"an earlier Redis is still using {data}", START_TIMEOUT_S):
        if program is not None:
            _keep_real(data, program, on_ready, stop)
            return
        from affray_services.store.embedded import EmbeddedRedis

        with EmbeddedRedis(data / EMBEDDED_FILE) as server:
            on_ready(server.port)
            while not stop.wait(0.1):
                pass


def _keep_real(
    data: Path, program: str, on_ready: Callable[[int], None], stop: threading.Event
) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log_path = data / "redis.log"
    name = Path(program).stem
    flags = ["--bind", "127.0.0.1", "--port", str(port), "--dbfilename", REAL_FILE]
    with log_path.open("wb") as log:
        process = subprocess.Popen(
            [program, *flags, "--save", "10", "1"],
            cwd=data,
            # Newer ones refuse to start under a locale that is not installed.
            env=os.environ | {"LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        give_up_at = time.monotonic() + START_TIMEOUT_S
        while _ask(port, b"PING") != b"+PONG\r\n":
            if process.poll() is not None or time.monotonic() > give_up_at:
                raise CommandError(f"{name} did not start: see {log_path}")
            time.sleep(0.02)
        on_ready(port)
        while not stop.wait(0.1):
            if process.poll() is not None:
                raise CommandError(f"{name} stopped by itself: see {log_path}")
        # Not a signal, which on Windows would end it unsaved.
        _ask(port, b"SHUTDOWN SAVE")
        with suppress(subprocess.TimeoutExpired):
            process.wait(SAVE_TIMEOUT_S)
        if process.poll() != 0:
            raise CommandError(f"{name} could not save: see {log_path}")
    finally:
        process.kill()
        process.wait()


def _ask(port: int, command: bytes) -> bytes:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1) as connection:
        connection.sendall(command + b"\r\n")
        return connection.recv(64)
    return b""
