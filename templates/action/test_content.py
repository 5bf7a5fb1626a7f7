"""Tests of this pack. Run them with `pytest`, and add your own: they need no server."""

from pathlib import Path

import pytest

from affray_combat.testing import Fight, Refused, load

PACK = load(Path(__file__).parent)


def test_a_longer_draw_deals_more():
    def dealt(held_ms):
        fight = Fight(PACK)
        archer = fight.player("archer")
        dummy = fight.monster("dummy", archer.ahead(10))
        shot = archer.cast("drawn_shot", dummy)
        fight.advance(held_ms)
        archer.release("drawn_shot")
        shot.finish()
        return fight.damage(target=dummy)

    assert 0 < dealt(300) < dealt(1200)


def test_a_shove_needs_stamina():
    archer = Fight(PACK).player("archer")
    archer.set(gauges={"stamina": 0})

    with pytest.raises(Refused, match="no_resource"):
        archer.cast("shove")
