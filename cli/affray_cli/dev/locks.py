"""A lock on a file. The system lets go of it however its holder ends."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from affray_cli.errors import CommandError


@contextmanager
def locked(path: Path, refusal: str, wait_s: float = 0) -> Iterator[None]:
    give_up_at = time.monotonic() + wait_s
    with path.open("ab") as file:
        while not _try_lock(file.fileno()):
            if time.monotonic() >= give_up_at:
                raise CommandError(refusal)
            time.sleep(0.1)
        yield


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
