"""Tests of this pack. Run them with `pytest`, and add your own: they need no server."""

from pathlib import Path

import pytest

from affray_combat.testing import Fight, Refused, load

PACK = load(Path(__file__).parent)


def test_backstab_works_only_from_behind():
    fight = Fight(PACK)
    rogue = fight.player("rogue", level=10)
    dummy = fight.monster("dummy", rogue.ahead(2), facing=rogue)

    with pytest.raises(Refused, match="condition"):
        rogue.cast("backstab", dummy)

    dummy.set(facing=rogue.ahead(10))
    rogue.cast("backstab", dummy).finish()
    assert rogue.gauge("energy") < 100


def test_a_rogue_beats_a_boar_of_its_own_level():
    fight = Fight(PACK)
    rogue = fight.player("rogue", level=8)
    boar = fight.monster("boar", rogue.ahead(2), level=8)

    rogue.auto_attack(boar)
    fight.advance_until(lambda: boar.dead or rogue.dead)

    assert boar.dead
