"""A fight on a manual clock, for a studio's own tests. It is public: see docs/reference/testing.md.

The names below are the whole of it. The modules of this package are internal.
"""

from affray_combat.testing.actions import Action
from affray_combat.testing.content import Content, load
from affray_combat.testing.entities import Entity
from affray_combat.testing.errors import FightError, Refused
from affray_combat.testing.fight import Fight
from affray_combat.testing.players import Player

__all__ = ["Action", "Content", "Entity", "Fight", "FightError", "Player", "Refused", "load"]
