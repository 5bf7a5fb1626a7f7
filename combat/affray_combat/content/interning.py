"""One parsed copy of each pack in a process, and of each entry that its versions have in common.

An entry is known by its JSON, so reading a new version parses only what changed. Nothing outlives
the last pack that uses it. Any thread may call these, and no call holds the interpreter's lock for
much longer than one entry takes.
"""

import ctypes
import gc
import hashlib
import threading
import weakref
from dataclasses import dataclass, is_dataclass
from typing import NamedTuple

import msgspec

from affray_combat.content.base import Model
from affray_combat.content.formulas.fields import has_formulas
from affray_combat.content.inheritance_record import Inheritance
from affray_combat.content.pack import SECTIONS, Pack


@dataclass(slots=True, weakref_slot=True, eq=False)
class _Entry:
    member: bytes
    """Its id and its value, as they stand in the section's JSON."""
    model: Model
    has_formulas: bool


class _Source(NamedTuple):
    digest: str
    sections: dict[str, bytes | list[_Entry]]


_members = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_entries = {section: weakref.WeakValueDictionary[bytes, _Entry]() for section in SECTIONS}
_packs = weakref.WeakValueDictionary[str, Pack]()
_sources: dict[int, _Source] = {}  # By the pack's `id`, since a pack has no hash.
_reading = threading.Lock()
_untrack = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyObject_GC_UnTrack", ctypes.pythonapi))


def read(text: bytes) -> Pack:
    """Like `Pack.from_json`, but the result is shared. Raises `ValueError`."""
    if (pack := _packs.get(digest := _digest(text))) is not None:
        return pack
    with _reading:
        if (pack := _packs.get(digest)) is not None:
            return pack
        try:
            pack, sections = _parse(text)
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            Pack.from_json(text)  # Its error says where in the pack the fault is.
            raise ValueError(str(error)) from None
        if (compact := _join(sections)) != text:
            digest = _digest(compact)
        if (shared := _packs.get(digest)) is not None:
            return shared
        _sources[id(pack)] = _Source(digest, sections)
        weakref.finalize(pack, _sources.pop, id(pack))
        _packs[digest] = pack
        return pack


def text_of(pack: Pack) -> bytes:
    """The JSON that `read` turns into this pack."""
    source = _sources.get(id(pack))
    return _join(source.sections) if source else pack.to_json()


def digest_of(pack: Pack) -> str:
    """The pack's name in any process. It costs nothing for a pack that came from `read`."""
    source = _sources.get(id(pack))
    return source.digest if source else _digest(pack.to_json())


def _digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()


def _parse(text: bytes) -> tuple[Pack, dict[str, bytes | list[_Entry]]]:
    sections: dict[str, bytes | list[_Entry]] = {}
    fields: dict[str, object] = {}
    for name, raw in _members(text).items():
        if name in SECTIONS:
            entries = {key: _entry(name, key, value) for key, value in _members(raw).items()}
            sections[name] = list(entries.values())
            fields[name] = {key: entry.model for key, entry in entries.items()}
        elif name == "inheritance":
            sections[name], fields[name] = bytes(raw), Inheritance.from_json(raw)
        else:
            sections[name], fields[name] = bytes(raw), msgspec.json.decode(raw)
    pack = Pack.model_validate(fields)
    kept = (entry for each in sections.values() if isinstance(each, list) for entry in each)
    vars(pack)["has_formulas"] = has_formulas(pack.combat) or any(e.has_formulas for e in kept)
    return pack, sections


def _entry(section: str, key: str, value: msgspec.Raw) -> _Entry:
    member, known = b"".join((msgspec.json.encode(key), b":", value)), _entries[section]
    if (entry := known.get(member)) is None:
        model = SECTIONS[section].model_validate_json(bytes(value))
        entry = known[member] = _Entry(member, model, has_formulas(model))
        _hide_from_collector(entry.model)
    return entry


def _hide_from_collector(value: object) -> None:
    """An entry has no cycles, and a full collection over a large pack would take several ticks.

    `gc.freeze` would also hide the worlds of the moment, whose memory would never come back.
    """
    if (
        type(value) in (dict, tuple, list, set)
        or isinstance(value, Model)
        or is_dataclass(type(value))
    ):
        for member in filter(gc.is_tracked, gc.get_referents(value)):
            _hide_from_collector(member)
        _untrack(value)


def _join(sections: dict[str, bytes | list[_Entry]]) -> bytes:
    """In one `join`, which copies a large text without holding the interpreter's lock."""
    pieces = [b"{"]
    for place, (name, value) in enumerate(sections.items()):
        pieces.append(b'%b"%b":' % (b"," * bool(place), name.encode()))
        if isinstance(value, list):
            members = [piece for entry in value for piece in (b",", entry.member)]
            pieces += (b"{", *members[1:], b"}")
        else:
            pieces.append(value)
    return b"".join((*pieces, b"}"))
