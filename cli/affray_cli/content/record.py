"""Remembers, in the pack's folder, what the files and each server last had in common."""

import os
from pathlib import Path

import msgspec

from affray_cli.content.api import Api, Data
from affray_cli.errors import CommandError

FILE_NAME = ".affray-sync.json"
FORMAT = 1
MAX_SERVERS = 8


class Step(msgspec.Struct):
    """A server is known by when it published a version, since addresses change and are reused."""

    url: str
    version: int
    published_ms: int
    pack: Data


class _Stored(msgspec.Struct):
    format: int
    steps: msgspec.Raw = msgspec.field(default_factory=lambda: msgspec.Raw(b"[]"))


class Record:
    """`last` is when the files were last in step with this server, if they ever were."""

    def __init__(self, folder: Path, api: Api) -> None:
        self._path, self._api = folder / FILE_NAME, api
        self._steps = _read(self._path)
        self.last = next(filter(self._is_this_servers, self._steps), None)

    def save(self, live: Data, pack: Data) -> None:
        """Note that version `live` descends from `pack`, and so do the files."""
        new = Step(self._api.url, live["version"], live["published_ms"], pack)
        if new == self.last:
            return
        steps = [new, *(step for step in self._steps if step is not self.last)][:MAX_SERVERS]
        draft = self._path.with_suffix(f".{os.getpid()}.new")
        try:
            draft.write_bytes(msgspec.json.encode({"format": FORMAT, "steps": steps}))
            draft.replace(self._path)
        finally:
            if draft.exists():
                draft.unlink()
        self._steps, self.last = steps, new

    def _is_this_servers(self, step: Step) -> bool:
        found = self._api.history(1, step.version + 1)
        if not found:  # It has dropped out of the history.
            return step.url == self._api.url
        return (found[0]["version"], found[0]["published_ms"]) == (step.version, step.published_ms)


def _read(path: Path) -> list[Step]:
    try:
        stored = msgspec.json.decode(path.read_bytes(), type=_Stored)
        if stored.format != FORMAT:
            raise CommandError(f"{path} has format {stored.format}, and this build reads {FORMAT}")
        return msgspec.json.decode(stored.steps, type=list[Step])
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (msgspec.DecodeError, UnicodeError) as error:
        raise CommandError(f"{path} is damaged ({error}): delete it") from None
