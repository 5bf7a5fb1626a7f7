"""Two players face to face, with content written inline as YAML."""

import json
from functools import cache

from ruamel.yaml import YAML

from affray_combat.content.parse import parse_pack
from affray_combat.core import inputs
from affray_combat.core.events import Damage
from affray_combat.core.notices import Departed
from tests.support.audience import WatchedFight
from tests.support.fight import Fight, default_pack, pack_with


def sections(text):
    return YAML(typ="safe", pure=True).load(text) or {}


@cache
def plain_pack():
    """Only the reference content, so that a test's names never merge with the default game's."""
    whole = json.loads(default_pack().to_json())
    kept = {
        "archetypes": ("recruit", "dummy"),
        "skills": ("whirlwind",),
        "zones": ("training",),
    }
    pack = {section: {name: whole[section][name] for name in kept[section]} for section in kept}
    for entries in pack.values():
        for entry in entries.values():
            del entry["name"], entry["description"]
    pack["archetypes"]["recruit"]["skills"] = ["whirlwind"]
    return parse_pack(pack | {"defaults": {"zone": "training", "archetype": "recruit"}})


class Duel(Fight):
    """`me` (red) faces `foe` (blue) from 1.5 m, and both know every skill.

    Each effect in the text gets a free, instant skill `give_<effect>` that applies it to anyone.
    """

    def __init__(self, text="", *, empty=False, **options):
        self.text = text
        content = sections(text)
        for effect in content.get("effects", {}):
            content.setdefault("skills", {})[f"give_{effect}"] = {
                "aim": {"kind": "entity", "who": "any"},
                "blocking": False,
                "on_global_cooldown": False,
                "steps": [{"do": "apply", "effect": effect}],
            }
        content.setdefault("zones", {}).setdefault("training", {})["free_for_all"] = False
        self.skills = list(pack_with(plain_pack(), **content).skills)
        super().__init__(base=plain_pack(), **content, **options)
        if not empty:
            self.me = self.player(100, 100, "red", sub="me")
            self.foe = self.player(100, 101.5, "blue", sub="foe", yaw=180)
        self.began = self.now

    def player(self, x, z, team, **fields):
        return self.join(x, z, team=team, skills=self.skills, **fields)

    def at(self, ms):
        """Advance to this long after the duel began."""
        self.advance_to(self.began + ms)

    def use(self, entity, skill_id, **fields):
        return self.result(self.cast(entity, skill_id, **fields))

    def give(self, effect, to=None, by=None):
        assert self.use(by or self.me, f"give_{effect}", target=to or self.foe).ok

    def retune(self, text):
        self.tune(**sections(text))

    def stacks(self, entity):
        return [(effect.id, effect.stacks) for effect in self[entity].effects]

    def effects(self, entity):
        return [effect.id for effect in self[entity].effects]

    def ends(self, entity):
        """When each of its effects ends, counted from the start of the duel."""
        return [self.now - self.began + effect.remaining_ms for effect in self[entity].effects]

    def times(self, kind, **fields):
        return [event.time_ms - self.began for event in self.events(kind, **fields)]

    def hits(self, **fields):
        return [hit.amount for hit in self.events(Damage, **fields)]

    def relog(self, away_ms, text=None):
        """`me` leaves, and comes back in a new world whose duel begins as it joins."""
        self.send(inputs.Leave("me"))
        left_ms = self.now
        self.step()
        other = type(self)(self.text if text is None else text, empty=True)
        other.advance(350)
        other.began, other._numbers = other.now, self._numbers
        state = self.events(Departed)[-1].state.shifted(other.now - left_ms - away_ms)
        other.me = other.player(0, 0, "red", sub="me", state=state)
        return other


class WatchedDuel(Duel, WatchedFight):
    """A duel whose players have clients."""
