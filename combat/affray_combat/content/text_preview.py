"""A pack with a draft's edits, for filling in one description. Only what that reads is parsed."""

from collections.abc import Mapping
from typing import Any

from affray_combat.content import inheritance
from affray_combat.content.pack import SECTIONS, Pack
from affray_combat.content.parse import PackError, parse_model


class _Section(dict[str, Any]):
    """An entry that the draft has made invalid reads as it is live, and is in `invalid`."""

    def __init__(self, live: Pack, section: str, edits: Mapping[str, Any]) -> None:
        super().__init__(getattr(live, section))
        self._section, self._edits = section, edits
        whole = inheritance.section_source(live, section) | dict(edits)
        self.source = {id: entry for id, entry in whole.items() if entry is not None}
        self.invalid: set[str] = set()
        self._read: set[str] = set()
        for id in edits:
            if id not in self.source or inheritance.is_abstract(self.source[id]):
                self.pop(id, None)

    def __contains__(self, id: object) -> bool:
        self._parse(str(id))
        return super().__contains__(id)

    def __getitem__(self, id: str) -> Any:
        self._parse(id)
        return super().__getitem__(id)

    def get(self, id: str, default: Any = None) -> Any:
        return self[id] if id in self else default  # noqa: SIM401

    def _parse(self, id: str) -> None:
        source, section = self.source, self._section
        if id in self._read or id not in source or inheritance.is_abstract(source[id]):
            return
        self._read.add(id)
        if not self._edits.keys().isdisjoint(inheritance.lineage(source, id)):
            try:
                resolved = inheritance.resolved({section: source}, section, id)
                self[id] = parse_model(SECTIONS[section], resolved)
            except PackError:
                self.invalid.add(id)


def drafted(live: Pack, edits: Mapping[str, Mapping[str, Any]]) -> Pack:
    """`edits` has entries in source form, by section and id, with None for one that is removed."""
    fields = {name: getattr(live, name) for name in Pack.model_fields}
    fields.update({section: _Section(live, section, each) for section, each in edits.items()})
    return Pack.model_construct(**fields)


def example(pack: Pack, section: str, id: str) -> str | None:
    """The entry itself or, for a template, the first that extends it. None if that isn't valid.

    `pack` must have been drafted with that section among its edits.
    """
    entries: _Section = getattr(pack, section)
    source, found = entries.source, id
    if inheritance.is_abstract(source.get(id)):
        whole = (each for each in source if not inheritance.is_abstract(source[each]))
        found = next((each for each in whole if id in inheritance.lineage(source, each)), id)
    return found if found in entries and found not in entries.invalid else None
