"""Watches the pack's folder for saves."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import watchfiles

from affray_cli.content.sync import Link
from affray_cli.dev.saves import Saves
from affray_combat.content.pack import Pack

# An editor may empty a file before it writes it, and a checkout writes many.
QUIET_MS = 200
RETRY_MS = 1000


@contextmanager
def publishing_saves(link: Link, pack: Pack) -> Iterator[None]:
    """`pack` is what the files said at the start."""
    saves, stop = Saves(link, pack), threading.Event()
    thread = threading.Thread(target=_watch, args=(saves, stop), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(10)


def _watch(saves: Saves, stop: threading.Event) -> None:
    folder, polls = saves.link.folder, None
    while not stop.is_set():
        try:
            identity = folder.stat().st_ino
            for saved in watchfiles.watch(
                folder,
                watch_filter=lambda _, path: saves.is_content(Path(path)),
                step=QUIET_MS,
                stop_event=stop,
                rust_timeout=RETRY_MS,
                yield_on_timeout=True,
                force_polling=polls,
                ignore_permission_denied=True,
            ):
                if saved or saves.is_due():
                    saves.look(is_save=bool(saved))
                if folder.stat().st_ino != identity:
                    break
        except FileNotFoundError:
            stop.wait(RETRY_MS / 1000)  # A checkout may take the folder away and bring it back.
        except (OSError, RuntimeError):
            polls = True  # The system has no more watches to give.
            stop.wait(RETRY_MS / 1000)
        saves.expect_changes()
