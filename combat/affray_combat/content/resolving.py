"""Works out and checks the entries of a source that inherit. `parse_pack` does the rest."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import msgspec
from pydantic import BaseModel, TypeAdapter, ValidationError

from affray_combat.content.base import Id, Model
from affray_combat.content.cleaning import clean
from affray_combat.content.explain import explain
from affray_combat.content.field_types import FieldType, entry_type
from affray_combat.content.inheritance import (
    INHERITING,
    MAX_ANCESTORS,
    Data,
    inherits,
    is_abstract,
    overlay,
    own_fields,
    parent_of,
)
from affray_combat.content.inheritance_record import Inheritance, to_text
from affray_combat.content.pack import SECTIONS, Pack
from affray_combat.content.problems import Problem, suggest


@dataclass
class Resolution:
    data: Data
    """The pack without its templates. An entry that inherits is a model, or left out if broken."""
    inheritance: Inheritance | None = None
    problems: list[Problem] = field(default_factory=list)
    """Their paths lead into the source."""
    unplaced: list[Problem] = field(default_factory=list)
    """Their paths lead into resolved entries."""
    broken: set[tuple[str, str]] = field(default_factory=set)


def resolve(source: Data, earlier: Pack | None = None) -> Resolution:
    """An entry that is written as it is in `earlier`, and whose ancestors are, is taken from it."""
    found, written, parents = Resolution(dict(source)), {}, {}
    for name in INHERITING:
        entries = source.get(name)
        if isinstance(entries, dict) and any(map(_has_keywords, entries.values())):
            section = _Section(name, source, earlier, found)
            found.data[name] = section.resolve()
            written[name], parents[name] = section.texts(True), section.texts(False)
    if any(written.values()):
        found.inheritance = Inheritance.model_construct(
            entries={name: texts for name, texts in written.items() if texts},
            parents={name: texts for name, texts in parents.items() if texts},
        )
    return found


def without_heirs(source: Data) -> Data:
    """The source without the entries that have `extends` or `abstract`."""
    return {
        name: {id: entry for id, entry in entries.items() if not _has_keywords(entry)}
        if name in INHERITING and isinstance(entries, dict)
        else entries
        for name, entries in source.items()
    }


def canonical(section: str, entry: object) -> Data | None:
    """One entry as `source_of` would give it, in plain data. None if that can't be told.

    The fields of an entry that inherits are not checked, since that takes its ancestors.
    """
    if not isinstance(entry, dict) or not inherits(entry):
        return whole(section, own_fields(entry) if isinstance(entry, dict) else entry)
    problems: list[Problem] = []
    own = _canonical_own(entry, (section, ""), problems)
    return None if problems else own


def whole(section: str, entry: object) -> Data | None:
    """A whole entry with its defaults filled in, or None if it isn't valid."""
    if isinstance(entry, SECTIONS[section]):
        return entry.model_dump(mode="json")
    problems: list[Problem] = []
    text = json.dumps(clean(entry, (section, ""), problems))
    try:
        model = SECTIONS[section].model_validate_json(text, strict=True)
    except ValidationError:
        return None
    return None if problems else model.model_dump(mode="json")


def _canonical_own(written: Data, path: tuple[str, str], problems: list[Problem]) -> Data:
    keywords = {"extends": parent_of(written), "abstract": is_abstract(written) or None}
    fields = clean(own_fields(written), path, problems) or {}
    own: Data = with_defaults(fields, entry_type(path[0]))
    given: Data = clean(
        {key: each for key, each in keywords.items() if each is not None}, path, problems
    )
    return given | own


def _has_keywords(entry: object) -> bool:
    return isinstance(entry, dict) and ("extends" in entry or "abstract" in entry)


@dataclass
class _Entry:
    """One that inherits, or that another extends."""

    section: str
    own: Data
    parent: "_Entry | None" = None
    model: BaseModel | None = None
    text: str = ""
    """`own`, as the pack stores it."""
    is_unchanged: bool = False

    @property
    def ancestors(self) -> int:
        return self.parent.ancestors + 1 if self.parent else 0

    @cached_property
    def whole(self) -> Data:
        if not inherits(self.own):
            return self.own
        return overlay(self.parent.whole if self.parent else {}, self.own, self.section)


class _Section:
    def __init__(self, name: str, source: Data, earlier: Pack | None, found: Resolution) -> None:
        self._name, self._source, self._found = name, source, found
        self._entries: Data = source[name]
        self._done: dict[str, _Entry | None] = {}
        self._explained: dict[object, list[Problem]] = {}
        self._suggest = cache(lambda id: suggest(id, map(str, self._entries)))
        self._old_models: Data = getattr(earlier, name) if earlier else {}
        old = (earlier and earlier.inheritance) or Inheritance()
        self._old_texts = old.entries.get(name, {}) | old.parents.get(name, {})

    def resolve(self) -> Data:
        kept = {}
        for id, entry in self._entries.items():
            if not _has_keywords(entry):
                kept[id] = entry
            elif not self._has_good_keywords(id, entry):
                self._found.broken.add((self._name, id))
            elif not inherits(entry):
                kept[id] = own_fields(entry)
            elif (done := self._entry(id)) and done.model:
                kept[id] = done.model
            elif not (done and is_abstract(entry)):
                self._found.broken.add((self._name, id))
        return kept

    def texts(self, inheriting: bool) -> dict[str, str]:
        """Templates first, as in `source_of`, so that the same pack is stored in the same way."""
        done = [(id, entry) for id in self._entries if (entry := self._done.get(id))]
        done.sort(key=lambda pair: not is_abstract(pair[1].own))
        return {id: entry.text for id, entry in done if inherits(entry.own) == inheriting}

    def _has_good_keywords(self, id: str, entry: Data) -> bool:
        before = len(self._found.problems)
        if entry.get("extends") is not None and parent_of(entry) is None:
            self._report(id, "extends", f"must be the id of one entry of `{self._name}`")
        if entry.get("abstract") is not None and not isinstance(entry["abstract"], bool):
            self._report(id, "abstract", "must be true or false")
        return len(self._found.problems) == before

    def _entry(self, id: str) -> _Entry | None:
        """None if its line of ancestors is broken. That is reported once, where it breaks."""
        line: dict[str, None] = {}
        at: str | None = id
        while at is not None and at in self._entries and at not in self._done and at not in line:
            line[at] = None
            at = parent_of(self._entries[at])
        ids = list(line)
        if at in line:
            circle = " -> ".join([*ids[ids.index(at) :][:MAX_ANCESTORS], at])
            self._report(at, "extends", f"goes round in a circle: {circle}")
        elif at is not None and at not in self._entries:
            self._report(ids[-1], "extends", self._unknown(at))
        for each in reversed(ids):
            written, parent = self._entries[each], self._done.get(at) if at is not None else None
            if not inherits(written):
                self._done[each] = self._plain(each, written)
            elif at is None or (parent and parent.ancestors < MAX_ANCESTORS):
                self._done[each] = self._inheriting(each, written, parent)
            else:
                self._done[each] = None
                if parent:
                    self._report(each, "extends", f"has more than {MAX_ANCESTORS} ancestors")
            at = each
        return self._done[id]

    def _unknown(self, id: str) -> str:
        others = ((name, self._source.get(name)) for name in INHERITING if name != self._name)
        homes = [name for name, entries in others if isinstance(entries, dict) and id in entries]
        if homes:
            return f"unknown parent {id!r}; that is in `{homes[0]}`, and must be in `{self._name}`"
        return f"unknown parent {id!r}{self._suggest(id)}"

    def _plain(self, id: str, written: object) -> _Entry | None:
        """Its problems are reported with those of every other entry that doesn't inherit."""
        problems: list[Problem] = []
        found = canonical(self._name, written) or own_fields(written)
        own = clean(found, (self._name, id), problems)
        if problems or not isinstance(written, dict | BaseModel):
            return None
        text = to_text(own)
        return _Entry(self._name, own, text=text, is_unchanged=text == self._old_texts.get(id))

    def _inheriting(self, id: str, written: Data, parent: _Entry | None) -> _Entry | None:
        if (parent is None or parent.is_unchanged) and self._is_as_it_was(id, written):
            model, text = self._old_models.get(id), self._old_texts[id]
            return _Entry(self._name, written, parent, model, text, is_unchanged=True)
        path, problems = (self._name, id), list(self._id_problems(id))
        own = _canonical_own(written, path, problems)
        if problems:
            self._found.problems += problems
            return None
        entry = _Entry(self._name, own, parent, text=to_text(own))
        entry.whole = overlay(parent.whole if parent else {}, own, self._name, problems)
        self._found.problems += (Problem((*path, *it.path), it.message) for it in problems)
        model, problems = self._validate(entry.whole)
        if is_abstract(own):  # What it leaves out is up to those that extend it.
            problems = [each for each in problems if not each.message.startswith("is required")]
        else:
            entry.model = model
        self._found.unplaced += (Problem((*path, *it.path), it.message) for it in problems)
        return entry

    def _is_as_it_was(self, id: str, written: Data) -> bool:
        if id not in self._old_texts or not (id in self._old_models or is_abstract(written)):
            return False
        try:
            return to_text(written) == self._old_texts[id]
        except (TypeError, ValueError, RecursionError):
            return False

    def _id_problems(self, id: object) -> Iterator[Problem]:
        try:
            _ids().validate_python(id)
        except ValidationError:
            message = "an id is 1 to 64 letters, digits, '_' and '-'"
            yield Problem((self._name, str(id).encode(errors="replace").decode()), message)

    def _validate(self, whole: object) -> tuple[Model | None, list[Problem]]:
        model = SECTIONS[self._name]
        try:
            return model.model_validate_json(json.dumps(whole), strict=True), []
        except ValidationError as error:
            # Thousands of entries can inherit one mistake, and explaining it takes a while.
            key = tuple(_gist(each) for each in error.errors(include_url=False))
            if key not in self._explained:
                self._explained[key] = explain(model, error)
            return None, self._explained[key]

    def _report(self, id: str, keyword: str, message: str) -> None:
        self._found.problems.append(Problem((self._name, id, keyword), message))


def _gist(error: Any) -> object:
    return error["loc"], error["type"], error["type"] == "missing" or repr(error["input"])


@cache
def _ids() -> TypeAdapter[str]:
    return TypeAdapter(Id)


def with_defaults(own: Any, kind: FieldType) -> Any:
    """Own fields, with the defaults of each complete item of a list, which inherits nothing."""
    if isinstance(own, dict) and not kind.holds_json:
        return {key: with_defaults(value, kind.at(key)) for key, value in own.items()}
    if not (isinstance(own, list) and kind.item):
        return str(own) if type(own) is int and kind.is_text else own
    inner = kind.at(0)
    return [(_item if isinstance(item, dict) else with_defaults)(item, inner) for item in own]


def _item(item: Data, kind: FieldType) -> Any:
    try:
        parsed = kind.adapter.validate_json(json.dumps(item), strict=True)
    except ValidationError:
        return item
    return clean(msgspec.json.decode(kind.adapter.dump_json(parsed, by_alias=True)), (), [])
