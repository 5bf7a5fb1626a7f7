"""Where the live pack is: behind the admin API or, while `affray dev` starts, in Redis."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Protocol

from affray_cli.errors import CommandError
from affray_combat.content.inheritance import inherits
from affray_combat.content.pack import SECTIONS, Pack
from affray_combat.content.parse import PackError, parse_model
from affray_services.merging.values import ABSENT, same
from affray_services.pack_diff import outline, plain
from affray_services.pack_merge import entry_at, entry_paths, with_entries

_PAGE = 200

Data = dict[str, Any]


@dataclass(frozen=True)
class Live:
    version: int
    published_ms: int
    pack: Data

    def beside(self, files: Data) -> "Live":
        """Ready to be compared with these files."""
        return replace(self, pack=filled(self.pack, files, f"version {self.version}"))


class Server(Protocol):
    """Answers have the admin API's shapes. Methods raise `CommandError`."""

    url: str

    def history(self, limit: int, before: int | None = None) -> list[Data]: ...

    def source(self, version: int) -> Data: ...

    def changes(self, version: int) -> list[Data]: ...

    def publish(self, pack: Data, over: Live, **options: str | bool | None) -> int: ...


def source(pack: Pack) -> Data:
    data: Data = plain(outline(pack))
    return data


def read_live(server: Server) -> Live:
    if not (newest := server.history(1)):
        raise CommandError(f"{server.url} has no content yet; restart it to seed its Redis")
    version = newest[0]["version"]
    return Live(version, newest[0]["published_ms"], server.source(version))


def read_version(server: Server, version: int, files: Data) -> Data:
    return filled(server.source(version), files, f"version {version}")


def versions_after(server: Server, version: int) -> Iterator[Data]:
    """Newest first."""
    before = None
    while page := [each for each in server.history(_PAGE, before) if each["version"] > version]:
        yield from page
        if (before := page[-1]["version"]) == version + 1:
            return


def filled(pack: Data, files: Data, what: str) -> Data:
    """With this build's defaults, so that a field that a release adds is no difference.

    An entry that `files` has too becomes that very object, which a merge passes over.
    """
    entries = {}
    for path in entry_paths(pack):
        entry, known = entry_at(pack, path), entry_at(files, path)
        if known is not ABSENT and same(entry, known):
            entries[path] = known
        elif path[0] not in Pack.model_fields:
            raise CommandError(f"this Affray can't read {what}, which has `{path[0]}`; upgrade it")
        elif isinstance(entry, dict) and not inherits(entry):
            name = str(path[0])
            model: Any = SECTIONS.get(name) or Pack.model_fields[name].annotation
            try:
                entries[path] = plain(parse_model(model, entry))
            except PackError as error:
                where = f"{'.'.join(map(str, path))} in {what}"
                raise CommandError(
                    f"this Affray can't read {where}; upgrade it:\n{error}"
                ) from None
    return with_entries({name: {} for name in SECTIONS} | pack, entries)
