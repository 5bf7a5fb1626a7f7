"""A player has the text that it needs, as the live version has it, and no other."""

import pytest

from affray.protocol import TextChange, Welcome
from affray_combat.core.character import Profile
from affray_combat.core.inputs import SetProfile
from affray_services.aoi import text_streams
from tests.support.duel import WatchedDuel

PACK = """
format: 2
tooltips: [skills, talents, effects]
schools: {fire: {name: Flame}}
effects:
  burn: {name: Burning, description: "For {duration_ms:seconds} s", duration_ms: 1500}
  veil: {name: Veiled, grants: [hidden]}
skills:
  jab:
    name: Jab
    description: "{steps.damage.amount} at rank {rank}, every {cooldown_ms}"
    cooldown_ms: 100
    values: {hit: 5}
    ranks: [{values: {hit: 8}}]
    aim: {kind: entity}
    steps: [{do: damage, amount: "2 * values.hit"}]
  unreleased: {name: Secret}
talents:
  quick:
    {skill: jab, max_rank: 3, cooldown_percent: -10, description: "{rank}: {skill.cooldown_ms}"}
archetypes:
  ogre: {name: Ogre, description: A private note.}
"""


@pytest.fixture(params=[False, True], ids=["whole", "changes"])
def duel(request):
    duel = WatchedDuel(PACK, empty=True)
    duel.takes_changes = request.param
    duel.skills.remove("unreleased")
    duel.me = duel.player(100, 100, "red", sub="me")
    duel.foe = duel.join(100, 102, team="blue", skills=[], sub="foe")
    return duel


def text(duel, player, section, name):
    found = duel.watchers[player].mirror.text(section, name)
    return found.name, found.description


def news(duel, player):
    return [each.id for change in duel.watchers[player].of(TextChange) for each in change.texts]


def test_an_entry_is_told_when_it_comes_into_play(duel):
    welcomed = [each.id for each in duel.watchers[duel.me].of(Welcome)[0].texts]
    assert welcomed == ["jab", "quick", "fire"]
    duel.spawn(90, 90, "ogre")
    duel.give("burn")
    duel.use(duel.me, "jab", target=duel.foe)
    assert news(duel, duel.foe) == ["ogre", "burn", "jab"]
    assert text(duel, duel.foe, "effects", "burn") == ("Burning", "For 1.5 s")
    late = duel.join(90, 100, skills=[], sub="late")
    assert text(duel, late, "archetypes", "ogre") == ("Ogre", "")
    sent = b"".join(data for watcher in duel.watchers.values() for data in watcher.raw)
    assert b"Secret" not in sent
    assert b"private note" not in sent


def test_a_publish_sends_only_the_text_that_changed(duel):
    duel.retune("skills: {unreleased: {name: Other}, jab: {cost_mana: 1}}")
    assert news(duel, duel.me) == []
    duel.retune("skills: {jab: {values: {hit: 6}}}")
    assert (news(duel, duel.me), news(duel, duel.foe)) == (["jab"], [])
    assert text(duel, duel.me, "skills", "jab") == ("Jab", "12 at rank 1, every 100")
    duel.retune("tooltips: null\nschools: {fire: null}")
    assert text(duel, duel.me, "skills", "jab") == ("Jab", "")
    assert text(duel, duel.me, "schools", "fire") == text(duel, duel.me, "talents", "quick")


def test_a_players_own_ranks_and_talents_count_for_it_alone(duel):
    grown = {"team": "red", "ranks": {"jab": 2}, "talents": {"quick": 2}}
    duel.send(SetProfile(Profile("me", "me", "recruit", skills=["jab"], **grown)))
    duel.step()
    duel.use(duel.me, "jab", target=duel.foe)
    duel.retune("skills: {jab: {cooldown_ms: 200}}")
    assert text(duel, duel.me, "skills", "jab")[1] == "16 at rank 2, every 160"
    assert text(duel, duel.me, "talents", "quick")[1] == "2: 160"
    assert text(duel, duel.foe, "skills", "jab")[1] == "10 at rank 1, every 200"
    duel.send(SetProfile(Profile("me", "me", "recruit", skills=[], **grown)))
    duel.step()
    assert text(duel, duel.me, "skills", "jab") == text(duel, duel.foe, "skills", "jab")
    assert text(duel, duel.me, "talents", "quick") == ("", "")


def test_what_the_hidden_carry_is_told_only_to_those_who_see_them(duel):
    duel.give("veil", to=duel.me)
    friend = duel.join(90, 100, team="red", skills=[], sub="friend")
    duel.advance(50 * text_streams.LOOK_EVERY_TICKS)
    seen = [text(duel, each, "effects", "veil")[0] for each in (duel.me, friend, duel.foe)]
    assert seen == ["Veiled", "Veiled", ""]


def test_the_first_name_in_a_pack_reaches_those_who_see_its_entry():
    duel = WatchedDuel()
    duel.spawn(90, 90)
    assert not duel.watchers[duel.me].of(Welcome)[0].texts
    duel.retune("archetypes: {dummy: {name: Straw Man}}")
    assert text(duel, duel.me, "archetypes", "dummy")[0] == "Straw Man"


def test_much_text_is_spread_over_ticks_and_none_is_lost(duel, monkeypatch):
    monkeypatch.setattr(text_streams, "MAX_MESSAGE_BYTES", 100)
    monkeypatch.setattr(text_streams, "MAX_BYTES_PER_TICK", 50)
    names = {f"kind_{n}": {"name": f"Kind of weather {n}"} for n in range(20)}
    duel.tune(weathers=names)
    late = duel.join(90, 100, sub="late")
    duel.advance(2000)
    for player in (duel.me, duel.foe, late):
        assert {id: {"name": text(duel, player, "weathers", id)[0]} for id in names} == names
        assert max(len(change.texts) for change in duel.watchers[player].of(TextChange)) <= 3
    assert duel.replicator.counters["texts_deferred"] > 0


def test_a_player_that_falls_behind_skips_to_the_newest_text(duel, monkeypatch):
    monkeypatch.setattr(text_streams, "MAX_MESSAGE_BYTES", 30)
    monkeypatch.setattr(text_streams, "MAX_WAITING_BYTES", 600)
    for version in range(20):
        duel.tune(weathers={f"w{n}": {"name": f"Weather {n} of {version}"} for n in range(10)})
    duel.advance(50 * 40)
    names = [text(duel, duel.foe, "weathers", f"w{n}")[0] for n in range(10)]
    assert names == [f"Weather {n} of 19" for n in range(10)]


def test_text_that_has_been_sent_takes_no_more_work(duel, monkeypatch):
    def fight():
        duel.give("burn")
        duel.advance(200)
        assert duel.use(duel.me, "jab", target=duel.foe).ok
        duel.advance(2000)

    fight()
    monkeypatch.delattr(text_streams.TextStreams, "_show")
    fight()


def test_a_hidden_monster_is_not_named_until_it_is_seen(duel):
    duel.retune("archetypes: {lurker: {name: Lurker, passives: [veil]}}")
    duel.spawn(101, 110, "lurker")
    duel.retune("archetypes: {lurker: {name: Lurker Below}}")
    late = duel.join(90, 100, sub="late")
    duel.advance(50 * text_streams.LOOK_EVERY_TICKS)
    assert b"Lurker" not in b"".join(data for it in duel.watchers.values() for data in it.raw)
    duel.retune("effects: {veil: {grants: []}}")
    duel.advance(100)
    assert text(duel, late, "archetypes", "lurker")[0] == "Lurker Below"


def test_text_that_is_no_longer_in_play_is_withdrawn_in_the_end(monkeypatch):
    monkeypatch.setattr(text_streams, "MAX_IDLE", 5)
    duel = WatchedDuel(PACK)
    duel.give("burn")
    duel.advance(2000)
    duel.spawn(90, 90, "ogre")
    duel.use(duel.me, "jab", target=duel.foe)
    duel.use(duel.me, "unreleased")
    duel.advance(100)
    assert text(duel, duel.foe, "effects", "burn") == ("", "")
    assert text(duel, duel.foe, "archetypes", "ogre")[0] == "Ogre"
    assert text(duel, duel.foe, "skills", "jab")[0] == "Jab"
    duel.give("burn")
    assert text(duel, duel.foe, "effects", "burn")[0] == "Burning"
