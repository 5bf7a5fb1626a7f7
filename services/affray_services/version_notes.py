"""What the history says of a version that no request published."""

from affray_combat.content.pack import SECTIONS, Pack
from affray_services.pack_diff import changed_entries, diff, outline
from affray_services.store import Note

MAX_ENTRIES_NOTED = 50
STARTING_PACK = "The starting pack"


def note_of(before: Pack | None, pack: Pack, comment: str, author: str | None = None) -> Note:
    """With nothing `before`, every entry is new. Call it off the event loop."""
    source = outline(pack)
    if before is None:
        entries = [f"{section}.{id}" for section in SECTIONS for id in source[section]]
    else:
        entries = changed_entries(diff(outline(before), source))
    return Note(author, None, comment, None, entries[:MAX_ENTRIES_NOTED], len(entries))
