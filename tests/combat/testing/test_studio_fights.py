"""The tests that a studio writes first, on the default pack."""

import pytest

from affray_combat.content.loader import default_pack_dir
from affray_combat.testing import Fight, FightError, load


@pytest.fixture(scope="module")
def pack():
    return load(default_pack_dir())


def test_a_burn_ticks_four_times(pack):
    fight = Fight(pack)
    mage = fight.player("mage")
    dummy = fight.monster("dummy", mage.ahead(10))
    mage.cast("ember_bolt", dummy).finish()
    assert [tick["amount"] for tick in fight.events("damage", effect_id="smoulder")] == [2] * 4
    assert fight.damage(skill_id="ember_bolt") == fight.damage(target=dummy) - 8


def test_each_silence_lasts_half_as_long_until_the_victim_is_immune(pack):
    fight = Fight(pack)
    victim = fight.player("guardian")
    for lasts_ms in (2000, 1000, 500):
        victim.give("tongue_tied")
        assert fight.advance_until(lambda: not victim.effect("tongue_tied")) == lasts_ms - 50
    with pytest.raises(FightError, match="immune"):
        victim.give("tongue_tied")
    fight.player("mage", victim.ahead(5)).cast("forked_lightning", victim).finish()
    assert fight.events("immune", target=victim, to="tongue_tied")


def test_a_spark_misses_a_runner(pack):
    fight = Fight(pack)
    mage = fight.player("mage")
    ranger = fight.player("ranger", mage.ahead(18))
    ranger.walk(90)
    assert "missed: too far" in mage.attack(ranger).finish().why()
    assert fight.events("impact", hit="expired") and not fight.events("impact", hit="entity")


def test_the_tyrant_calls_bats_in_its_first_phase(pack):
    fight = Fight(pack)
    tyrant = fight.monster("ash_tyrant", fight.player("guardian").ahead(5))
    tyrant.set(health=0.69 * tyrant.attribute("max_health"))
    fight.advance_until(lambda: fight.events("phase_changed", entity=tyrant, phase=1))
    assert len(fight.find("ash_bat")) == 4


def test_a_player_jumps_in_the_keep_and_lands_where_it_stood(pack):
    fight = Fight(pack, "keep")
    hero = fight.player("guardian")
    floor = hero.position[1]
    hero.jump()
    fight.advance(300)
    assert hero.position[1] > floor + 1
    fight.advance_until(lambda: fight.events("landed", entity=hero))
    assert hero.position[1] == pytest.approx(floor)
    assert not fight.events("door_changed", door="gate", open=True)
    assert not fight.events("wave_warning", spawner="castellan")


@pytest.mark.parametrize(
    ("type", "field", "value", "meant"),
    [
        ("impact", "hit", "entiti", "entity"),
        ("cast_ended", "reason", "interupted", "interrupted"),
        ("immune", "to", "stunn", "stun"),
        ("door_changed", "door", "gaet", "gate"),
        ("wave_warning", "spawner", "kenel", "kennel"),
    ],
)
def test_a_misspelt_word_in_a_filter_fails(pack, type, field, value, meant):
    with pytest.raises(FightError, match=f"did you mean '{meant}'"):
        Fight(pack, "keep").events(type, **{field: value})
