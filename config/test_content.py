"""Tests of this pack. Run them with `pytest`, and add your own: they need no server."""

from pathlib import Path

import pytest

from affray_combat.testing import Fight, Refused, load

PACK = load(Path(__file__).parent)


def test_whirlwind_hits_only_those_who_are_near():
    fight = Fight(PACK)
    recruit = fight.player("recruit")
    near = fight.monster("dummy", recruit.ahead(2))
    far = fight.monster("dummy", recruit.ahead(10))

    whirlwind = recruit.cast("whirlwind").finish()

    assert fight.damage(target=near) > 0, whirlwind.why()
    assert fight.damage(target=far) == 0, whirlwind.why()


def test_nobody_attacks_just_after_a_bash():
    fight = Fight(PACK)
    recruit = fight.player("recruit")
    rival = fight.player("recruit", recruit.ahead(1.5))

    recruit.cast("bash", rival).finish()

    with pytest.raises(Refused, match="stunned"):
        rival.attack(recruit)
