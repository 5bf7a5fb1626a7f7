"""The names and filled-in descriptions of one pack, worked out once for all zones of a process."""

import weakref
from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from affray.protocol import EntryText
from affray_combat.abilities import growth
from affray_combat.content.pack import Pack
from affray_combat.content.text import tooltips
from affray_combat.content.text.lookup import Learned
from affray_combat.core.character import Profile

MAX_LEARNED: Final = 16_384
"""How many texts for particular ranks and talents are cached."""
_COMMON: Final = ("attributes", "schools", "gauges", "teams", "tiles", "weathers")

Key = tuple[str, str]
"""A section and an id."""


class PackTexts:
    def __init__(self, pack: Pack) -> None:
        self._pack: Pack = weakref.proxy(pack)
        self.all = {
            (section, name): EntryText(section, name, *text)
            for section, name, text in tooltips.texts(pack)
        }
        self.common = [key for key in self.all if key[0] in _COMMON]
        """What every player is told."""
        self._talents = defaultdict[str, list[str]](list)
        for name, talent in pack.talents.items():
            self._talents[talent.skill].append(name)
        self._learned: dict[object, EntryText] = {}

    def get(self, key: Key) -> EntryText:
        """It is empty if the entry has no text, or is gone."""
        return self.all.get(key) or EntryText(*key)

    def own(self, known: Iterable[str], who: Profile | None) -> dict[Key, EntryText]:
        """A player's skills, and the talents that they can have, at its ranks."""
        found = {}
        for skill_id in known:
            talents = self._talents.get(skill_id, [])
            build = who and (who.ranks.get(skill_id), *map(who.talents.get, talents))
            for key in (("skills", skill_id), *(("talents", name) for name in talents)):
                if key not in self.all:
                    continue
                if who and build and any(build):
                    found[key] = self._learned.get((key, build)) or self._learn(key, build, who)
                else:
                    found[key] = self.all[key]
        return found

    def _learn(self, key: Key, build: object, who: Profile) -> EntryText:
        if len(self._learned) >= MAX_LEARNED:
            self._learned.clear()
        pack, (section, name) = self._pack, key
        entry, rank = getattr(pack, section)[name], 1
        if section == "talents":
            rank = min(max(who.talents.get(name, 1), 1), entry.max_rank)
        skill_id = entry.skill if section == "talents" else name
        learned = Learned(pack.skills[skill_id], growth.grown(pack, who, skill_id)._asdict(), rank)
        text = EntryText(*key, *tooltips.text_of(pack, section, name, entry, learned))
        self._learned[key, build] = text
        return text
