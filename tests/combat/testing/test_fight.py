"""`affray_combat.testing`, used as a studio would: only through its public names."""

import json
import shutil
from functools import cache
from pathlib import Path

import pytest

from affray_combat.content.loader import template_dirs
from affray_combat.testing import Fight, FightError, Refused, load
from tests.support.beasts import beasts

EXAMPLES = Path(__file__).parents[3] / "examples"


@cache
def pack(name="default"):
    return load(template_dirs()[name])


def small(**sections):
    hero = {"attributes": {"max_health": 100, "move_speed": 5}, "skills": [*sections["skills"]]}
    base = {"format": 2, "defaults": {"zone": "yard", "archetype": "hero"}}
    yard = {"zones": {"yard": {"width": 50, "depth": 50}}, "archetypes": {"hero": hero}}
    return base | yard | sections


@pytest.fixture
def fight():
    return Fight(pack())


@pytest.fixture
def recruit(fight):
    return fight.player("recruit")


@pytest.fixture
def dummy(fight, recruit):
    return fight.monster("dummy", recruit.ahead(1.5))


def test_a_cast_costs_hurts_and_cools_down_by_the_packs_numbers(fight, recruit, dummy):
    began = fight.time_ms
    recruit.cast("whirlwind")
    assert (recruit.mana, recruit.cooldown_ms("whirlwind"), dummy.health) == (98, 4950, 1000)
    assert fight.advance_until(lambda: dummy.health < 1000) == 350
    [hit] = fight.events("damage", source=recruit, skill_id="whirlwind")
    assert (hit["time_ms"] - began, hit["target"], hit["amount"]) == (400, dummy.id, 20)
    assert (fight.damage(target=dummy), fight.damage(target=recruit)) == (20, 0)


def test_a_skill_is_refused_until_the_very_tick_that_it_is_ready(fight, recruit):
    recruit.cast("whirlwind")
    fight.advance(recruit.cooldown_ms("whirlwind") - 50)
    with pytest.raises(Refused, match=r"recruit can't cast whirlwind: .* ready in 50 ms") as caught:
        recruit.cast("whirlwind")
    assert caught.value.reason == "cooldown"
    recruit.cast("whirlwind")


def test_a_refusal_gives_the_numbers_that_decided_it(fight, recruit):
    recruit.set(mana=1)
    with pytest.raises(Refused, match=r"too little mana \(no_mana\); it has 1, and needs 5"):
        recruit.cast("bash")
    vale = Fight(pack("tab-target"))
    rogue = vale.player("rogue", team="dawn")
    with pytest.raises(Refused, match=r"too far away .*; it is 9 m off, and the range is 3"):
        rogue.cast("slash", vale.monster("dummy", rogue.ahead(9)))
    with pytest.raises(Refused, match=r"bad_target.*aims_at enemies.*target_team dawn"):
        rogue.cast("slash", vale.player("rogue", rogue.ahead(1), team="dawn"))
    with pytest.raises(Refused, match=r"`target.health < 0.25 .*`, with target.health 1000"):
        rogue.cast("execute", vale.monster("dummy", rogue.ahead(2)))
    with pytest.raises(Refused, match="window is closed"):
        fight.player("guardian").cast("rising_strike")
    with pytest.raises(Refused, match=r"no_resource.*has_combo 0, needs_combo 1"):
        rogue.cast("flourish", vale.find("dummy")[0])


@pytest.mark.parametrize(
    "mistake, said",
    [
        ("Fight(pack(), 'trianing')", "unknown zone 'trianing'; did you mean 'training'?"),
        ("Fight('my-game')", "a fight needs what `load` returns, not a str"),
        ("fight.player('recriut')", "unknown archetype 'recriut'; did you mean 'recruit'?"),
        ("fight.player('recruit', skills=['bsah'])", "did you mean 'bash'?"),
        ("fight.player('recruit', ranks={'bsah': 1})", "did you mean 'bash'?"),
        ("fight.player('recruit', talents={'x': 1})", "unknown talent 'x'"),
        ("fight.player('recruit', level=3)", "the pack has no `level`"),
        ("fight.player('recruit', attributes={'armor': 3})", "did you mean 'armour'?"),
        ("fight.player('recruit', attributes={'max_health': -3})", "the attribute max_health: "),
        ("fight.player('recruit', (-1, 5))", "can't place recruit: x must be from 0 to 1000"),
        ("fight.player('recruit', facing=dummy)", "needs `at`"),
        ("fight.monster('dummy', 5)", "a place is (x, z) or (x, y, z), not 5"),
        ("fight.monster('dummy', recruit.ahead(900))", "can't place dummy: z must be from"),
        ("fight.find('dumy')", "did you mean 'dummy'?"),
        ("fight.events('damaged')", "did you mean 'damage'?"),
        ("fight.damage(skill='bash')", "did you mean 'skill_id'?"),
        ("fight.damage(skill_id='bsah')", "did you mean 'bash'?"),
        ("fight.damage(target='dummy')", "target must be an entity, not 'dummy'"),
        ("fight.damage(target=Fight(pack()).player('mage'))", "not an entity of this fight"),
        ("fight.advance(-1)", "a time must be from 0 to 3,600,000 ms"),
        ("fight.advance_until(dummy.dead)", "must be a function"),
        ("fight.advance_until(lambda: dummy.dead, 100)", "<recruit: 100 of 100 health>, <dummy"),
        ("fight.encounter", "bare arena has no encounter"),
        ("recruit.cast('whirlwnd')", "did you mean 'whirlwind'?"),
        ("recruit.cooldown_ms('whirlwnd')", "did you mean 'whirlwind'?"),
        ("recruit.cast('shell', pitch=100)", "a pitch must be from -90 to 90"),
        ("recruit.send('sya')", "did you mean 'say'?"),
        ("dummy.effect('stunn')", "did you mean 'stun'?"),
        ("dummy.give('stunn')", "did you mean 'stun'?"),
        ("dummy.attribute('armor')", "did you mean 'armour'?"),
        ("dummy.gauge('nothing')", "unknown gauge 'nothing'"),
        ("dummy.set(health=2000, mana=0)", "health must be from 0 to 1000, not 2000"),
        ("load('nowhere')", "nowhere: no such folder"),
        ("load({'skils': {}})", "did you mean 'skills'?"),
        ("load({}, plugins=['no_such_module'])", "cannot load plug-in 'no_such_module'"),
    ],
)
def test_a_mistake_is_named_is_no_refusal_and_changes_nothing(fight, recruit, dummy, mistake, said):
    before = recruit.view, dummy.view
    with pytest.raises(FightError) as caught:
        eval(mistake, globals() | {"fight": fight, "recruit": recruit, "dummy": dummy})
    assert said in str(caught.value)
    assert not isinstance(caught.value, Refused)
    assert (recruit.view, dummy.view) == before
    assert (fight.find("recruit"), fight.find("dummy")) == ([recruit], [dummy])


def test_why_tells_whom_each_of_two_overlapping_actions_missed(fight, recruit):
    fight.monster("dummy", recruit.ahead(-1.5))
    swing, spin = recruit.attack(), recruit.cast("whirlwind")
    assert "still under way" in swing.why()
    assert "missed: outside the angle" in swing.finish().why()
    assert "takes 20 physical damage" in spin.finish().why()
    assert "takes" not in swing.why()


def test_finish_waits_for_a_projectile_and_for_an_effects_ticks(fight, recruit):
    far = fight.monster("dummy", recruit.ahead(0, right=15))
    shell = recruit.cast("shell", far, pitch=10).finish()
    assert far.health == 950, shell.why()
    vale = Fight(pack("tab-target"))
    rogue = vale.player("rogue")
    venom = rogue.cast("envenom", vale.monster("dummy", rogue.ahead(2)))
    with pytest.raises(FightError, match="rogue's envenom is still under way after 1,000 ms"):
        venom.finish(1000)
    venom.finish()
    assert len(vale.events("damage", effect_id="venom")) == 6


def test_a_build_reaches_the_formulas_and_starts_whole():
    fight = Fight(pack("tab-target"))
    plain = fight.player("rogue", level=1)
    grown = fight.player("rogue", plain.ahead(2), level=20, attributes={"dodge": 0})
    boar = fight.monster("boar", plain.ahead(50), level=20)
    assert (grown.attribute("agility"), grown.attribute("dodge")) == (50, 0)
    assert plain.health < grown.health == grown.attribute("max_health")
    assert (boar.attribute("level"), boar.health) == (20, boar.attribute("max_health"))
    assert (plain.view.sub, grown.view.sub, grown.view.yaw) == ("rogue", "rogue2", 180)


def test_ranks_talents_and_gauges_change_a_cast():
    fight = Fight(pack("tab-target"))
    rogue = fight.player("rogue", ranks={"slash": 3}, talents={"second_wind": 1})
    dummy = fight.monster("dummy", rogue.ahead(2))
    rogue.cast("slash", dummy)
    assert rogue.gauge("energy") == pytest.approx(70.5)
    fight.advance(1000)
    rogue.set(gauges={"energy": 30, "combo": 4})
    rogue.cast("flourish", dummy)
    assert (rogue.gauge("combo"), rogue.gauge("energy")) == (0, pytest.approx(26))
    with pytest.raises(FightError, match="the archetype dummy has no gauge 'combo'"):
        dummy.gauge("combo")


def test_the_seed_decides_the_rolls():
    def rolls(seed):
        fight = Fight(pack("tab-target"), seed=seed)
        rogue = fight.player("rogue")
        rogue.auto_attack(fight.monster("dummy", rogue.ahead(2)))
        fight.advance(6000)
        return fight.events("damage")

    assert rolls(1) == rolls(1) != rolls(2)


def test_the_dead_stay_readable_as_dead(fight, recruit):
    wolf = fight.monster("snow_wolf", recruit.ahead(1.5))
    wolf.set(health=1)
    recruit.attack(wolf).finish()
    assert fight.events("death", entity=wolf, killer=recruit)
    fight.advance_until(lambda: repr(wolf).endswith("dead>"))
    assert (wolf.dead, wolf.health, fight.find("snow_wolf")) == (True, 0, [])
    with pytest.raises(FightError, match="has died, and its body is gone"):
        wolf.effect("stun")


def test_an_effect_runs_out(fight, dummy):
    dummy.give("stun")
    assert (dummy.effect("stun").remaining_ms, dummy.view.tags) == (1450, ["stunned"])
    assert fight.advance_until(lambda: not dummy.effect("stun")) == 1450


@pytest.mark.parametrize("movement", ["simulated", "reported"])
def test_a_player_walks_until_it_stops(movement):
    yard = {"yard": {"width": 50, "depth": 50, "movement": movement}}
    fight = Fight(load(small(skills={}, zones=yard)), "yard")
    hero = fight.player("hero", (5, 5))
    hero.walk((40, 5))
    fight.advance(2950)
    hero.stop()
    fight.advance(1000)
    assert hero.position == pytest.approx((20, 0, 5))


def test_a_skill_is_aimed_at_a_place_and_can_be_cancelled():
    blast = [{"do": "pick", "at": "point", "shape": {"kind": "circle", "radius": 1}}]
    meteor = {"aim": {"kind": "point"}, "windup_ms": 500}
    meteor["steps"] = [*blast, {"do": "damage", "amount": 7}]
    fight = Fight(load(small(skills={"meteor": meteor})))
    hero = fight.player("hero")
    dummy = fight.monster("dummy", hero.ahead(10))
    hero.cast("meteor", hero.ahead(10.5)).finish()
    hero.cast("meteor", dummy).finish()
    stopped = hero.cast("meteor", dummy)
    hero.cancel()
    assert (dummy.health, "stopped: cancelled" in stopped.finish().why()) == (986, True)


def test_a_zone_has_its_spawners_and_an_interaction_emits():
    fight = Fight(pack("tab-target"), "vale")
    rogue = fight.player("rogue")
    assert (len(fight.find("boar")), rogue.view.team) == (6, "dawn")
    rogue.interact(fight.monster("strongbox", rogue.ahead(1))).finish()
    assert fight.emitted("loot") == [{"table": "bandit_camp"}]


def test_a_zone_has_its_level():
    fight = Fight(pack(), "keep")
    mage = fight.player("mage")
    floor = mage.position[1]
    mage.set(at=mage.ahead(1))
    assert mage.view.y == pytest.approx(floor, abs=0.5)
    assert fight.encounter.status


def test_a_zone_script_plays_its_mode(own_registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(template_dirs()["action"], "game")
    shutil.copy(EXAMPLES / "capture_the_flag.yaml", "game")
    shutil.copy(EXAMPLES / "capture_the_flag.py", tmp_path)
    fight = Fight(load("game", plugins=["capture_the_flag"]), "flags")
    red, _ = fight.player("archer", team="red"), fight.player("archer", team="blue")
    fight.advance_until(lambda: fight.encounter.stage == "battle")
    for team in ("blue", "red"):
        [flag] = [each for each in fight.find("flag") if each.view.data["team"] == team]
        red.set(at=flag.ahead(1))
        red.interact(flag).finish()
        fight.advance(500)
    assert fight.emitted("flag_captured") == [{"flag": "blue"}]
    assert fight.encounter.scores["red"] == 1
    assert fight.events("message", name="flags")[-1]["data"]["blue"]["status"] == "home"
    red.send("drop_flag")


def test_a_python_step_that_raises_fails_the_test(own_registry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.py").write_text(
        "from affray_combat.plugins import Step, register\n"
        "@register('oops')\nclass Oops(Step):\n    def run(self, scene): 1 / 0\n"
    )
    data = small(skills={"odd": {"steps": [{"do": "custom", "name": "oops"}]}})
    hero = Fight(load(data, plugins=["broken"])).player("hero")
    with pytest.raises(FightError, match=r"(?s)plug-in 'oops' failed.*ZeroDivisionError"):
        hero.cast("odd")


def test_a_folder_is_read_with_its_templates_and_sheets(tmp_path):
    (tmp_path / "pack.yaml").write_text(json.dumps(beasts() | {"sheets": ["skills.csv"]}))
    (tmp_path / "skills.csv").write_text("id,steps.1.amount\nmaul,55\n")
    fight = Fight(load(tmp_path))
    boar = fight.player("boar")
    dummy = fight.monster("dummy", boar.ahead(1))
    boar.cast("maul").finish()
    assert (boar.health, dummy.health) == (100, 945)
    with pytest.raises(FightError, match="the archetype 'beast' is abstract"):
        fight.monster("beast", boar.ahead(2))
