"""What rebuilds a pack gives the same fights with templates as with every entry written out."""

import json

from affray_cli.simulate import reading
from affray_combat.content.parse import parse_pack
from affray_services.admin.simulations import _job
from affray_services.pack_diff import outline, plain
from tests.support.balance import dummies, report_of
from tests.support.beasts import PICK, beasts
from tests.support.fight import merged
from tests.support.recorded_fight import RecordedFight

BEASTS = beasts(archetypes={"brawler": {"extends": "boar", "team": None}})
STEPS = BEASTS["skills"]["strike"]["steps"]
RUN = {"scenarios": [dummies("brawler")], "runs": 2}


def written_out(pack):
    return parse_pack(json.loads(pack.to_json()) | {"inheritance": None})


def test_a_simulation_feels_a_change_to_a_template():
    live = parse_pack(BEASTS)
    draft = reading.draft(live, None, ["skills.strike.cooldown_ms=2000"])
    assert draft.skills["maul"].cooldown_ms == 2000
    fight, patch = dummies("brawler", seconds=4), {"skills": {"strike": {"cooldown_ms": 2000}}}
    job = _job({"scenarios": [fight], "runs": 2, "patch": patch}, live, 1)
    assert job.packs[-1].skills == draft.skills
    reports = [report_of(fight, live=pack, runs=2) for pack in (live, written_out(live), draft)]
    assert reports[0].scenarios == reports[1].scenarios != reports[2].scenarios


def test_a_simulated_draft_is_renumbered_as_a_published_one_would_be():
    patch = {"skills": {"strike": {"steps": [{"do": "wait", "ms": 50}, PICK, {"do": "damage"}]}}}
    job = _job(RUN | {"patch": patch}, parse_pack(BEASTS), 1)
    assert job.packs[-1].skills["maul"].steps[2].amount == 40


def test_a_recording_replays_through_a_change_to_a_template():
    fight = RecordedFight(**{name: BEASTS[name] for name in ("skills", "archetypes")})
    brawler, dummy = fight.join(archetype="brawler", sub="ada"), fight.spawn(100, 102)
    fight.tune(skills={"strike": {"abstract": True, "cooldown_ms": 100, "steps": STEPS}})
    for _ in range(2):
        fight.cast(brawler, "maul")
        fight.advance(200)
    assert fight[dummy].health == 920
    assert fight.report().mismatch is None
    patch = {"skills": {"maul": {"steps": {"1": {"amount": 1}}}}}
    softer = parse_pack(merged(plain(outline(fight.world.pack)), patch))
    assert fight.report(softer).comparison.first_difference
