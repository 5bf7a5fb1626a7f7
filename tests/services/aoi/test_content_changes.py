"""A client that takes changes ends with what any other is sent whole, for far fewer bytes."""

import json

import pytest

from affray.protocol import AttackStarted, CastStarted, Content, Frame, Welcome
from affray_combat.content import interning
from affray_combat.content.parse import parse_pack
from affray_combat.core.inputs import UseContent
from affray_services.aoi import names, pack_config, whole_telegraphs, zone_config
from bench import big_pack
from tests.support.audience import WatchedFight
from tests.support.duel import WatchedDuel

PICK = "[{do: pick, shape: {kind: circle, radius: %d}}]"


def told(watcher):
    """The last content, with its telegraphs in no order."""
    last = watcher.of(Welcome | Content)[-1]
    fields = {name: getattr(last, name) for name in Content.__struct_fields__}
    return fields | {"telegraphs": sorted(map(repr, last.telegraphs))}


@pytest.mark.parametrize(
    "edit",
    [
        "skills: {whirlwind: {cost_mana: 1}}",
        f"skills: {{slam: {{steps: {PICK % 7}}}}}",
        "skills: {slam: {steps: []}}",
        f"skills: {{quake: {{steps: {PICK % 3}}}}}",
        "archetypes: {recruit: {skills: [slam, whirlwind], global_cooldown_ms: 70}}",
        "archetypes: {recruit: {skills: [], combo: [], tags: [brave]}}",
        "zones: {training: {view_radius: 33}}",
    ],
)
def test_changes_add_up_to_the_whole_content(edit):
    duel = WatchedDuel(f"skills: {{slam: {{steps: {PICK % 2}}}}}", empty=True)
    whole = duel.watchers[duel.join(100, 100, sub="old")]
    duel.takes_changes = True
    changes = duel.watchers[duel.join(101, 100, sub="new")]
    before = told(changes)
    duel.retune(edit)
    assert told(changes) == told(whole) != before | {"content_version": duel.world.version}


class Crowded(WatchedFight):
    """A pack with more telegraphs and names than a client is sent at once."""

    takes_changes = True

    def __init__(self):
        self.data = big_pack.content(skills=40, archetypes=40, zones=1)
        self.data["zones"] = {"training": {"width": 200, "depth": 200}}
        self.data["defaults"]["zone"] = "training"
        super().__init__(base=parse_pack(self.data))
        self.me = self.join(100, 100, archetype="hero", skills=["skill_0"], sub="me")
        self.other = self.join(101, 100, archetype="hero", skills=list(self.data["skills"]))
        self.watcher = self.watchers[self.me]

    def tune(self, skill, **fields):
        """Returns the size of the message that tells of it."""
        self.data["skills"][skill] |= fields
        pack = interning.read(json.dumps(self.data).encode())
        before = len(self.watcher.raw)
        self.send(UseContent.of(self.world.version + 1, pack))
        self.step()
        [sent] = [data for data in self.watcher.raw[before:] if data[0] == 7]
        return len(sent)

    def use(self, entity, skill_id):
        assert self.result(self.cast(entity, skill_id)).ok

    def radii(self):
        last = self.watcher.of(Welcome | Content)[-1]
        return {each.skill_id: each.hits[0].shape.radius for each in last.telegraphs}


def started_with_telegraphs(watcher, most):
    """What it saw start. It must have had the telegraph of each by then."""
    had, started = set(), []
    for message in watcher.messages:
        if isinstance(message, Welcome | Content):
            had = {each.skill_id or (each.archetype, each.combo) for each in message.telegraphs}
            assert len(had) <= most
        for event in message.events if isinstance(message, Frame) else ():
            if isinstance(event, CastStarted | AttackStarted):
                started.append(getattr(event, "skill_id", ("hero", 0)))
                assert started[-1] in had
    return started


@pytest.fixture
def crowded(monkeypatch):
    for module in (pack_config, zone_config):
        monkeypatch.setattr(module, "MAX_TELEGRAPHS", 3)
    monkeypatch.setattr(names, "MAX_NAMES", 80)
    return Crowded()


def test_a_change_is_about_as_large_as_what_changed_for_the_player(crowded):
    assert crowded.tune("skill_30", cost_mana=9) < 8
    assert crowded.watcher.of(Content)[-1].content_version == crowded.world.version
    assert crowded.tune("skill_0", cost_mana=9) < 60
    assert [skill.cost_mana for skill in crowded.watcher.of(Content)[-1].skills] == [9]


def test_every_telegraph_of_a_large_pack_comes_before_its_event(crowded):
    assert crowded.radii() == {}
    for number in (39, 38, 37, 36, 39):
        crowded.use(crowded.other, f"skill_{number}")
        crowded.advance(1500)
    crowded.attack(crowded.other)
    crowded.step()
    assert len(started_with_telegraphs(crowded.watcher, 3)) == 6


def test_a_used_telegraph_follows_tuning_and_reaches_newcomers(crowded, monkeypatch):
    crowded.use(crowded.other, "skill_30")
    wider = [{"do": "pick", "shape": {"kind": "circle", "radius": 11}}]
    crowded.tune("skill_30", steps=wider)
    assert crowded.radii() == {"skill_30": 11}
    late = crowded.watchers[crowded.join(99, 100, archetype="hero", sub="late")]
    assert late.of(Welcome)[0].telegraphs == crowded.watcher.of(Content)[-1].telegraphs

    monkeypatch.setattr(pack_config, "MAX_TELEGRAPHS", 1000)
    crowded.tune("skill_30", steps=[])
    assert set(crowded.radii()) == {None, *crowded.data["skills"]} - {"skill_30"}


def test_a_client_that_takes_no_changes_has_every_telegraph_in_time(crowded, monkeypatch):
    monkeypatch.setattr(whole_telegraphs, "MAX_FORESEEN", 4)
    crowded.takes_changes = False
    old = crowded.watchers[crowded.join(99, 100, archetype="hero", sub="old")]
    assert len(old.of(Welcome)[0].telegraphs) == 4
    numbers = (39, 38, 37, 36, 35, 39)
    for number in numbers:
        crowded.use(crowded.other, f"skill_{number}")
        crowded.advance(1500)
    assert started_with_telegraphs(old, 4) == [f"skill_{number}" for number in numbers]


def test_it_is_sent_the_swings_of_the_zones_monsters_at_once(crowded):
    crowded.takes_changes = False
    monsters = [name for name in crowded.data["archetypes"] if name != "hero"][-10:]
    old = crowded.watchers[crowded.join(99, 100, archetype="hero", sub="old")]
    for index, name in enumerate(monsters):
        crowded.spawn(10, 10 + 3 * index, name)
    crowded.use(crowded.other, "skill_39")
    crowded.step()
    [content] = old.of(Content)
    assert {each.archetype for each in content.telegraphs} >= set(monsters)


@pytest.mark.parametrize("most_telegraphs", [3, 1024])
def test_a_large_content_is_not_repeated_for_a_version_number(monkeypatch, most_telegraphs):
    monkeypatch.setattr(pack_config, "MAX_TELEGRAPHS", most_telegraphs)
    monkeypatch.setattr(zone_config, "MAX_REPEATED_BYTES", 100)
    fight = Crowded()
    fight.takes_changes = False
    old = fight.watchers[fight.join(99, 100, archetype="hero", skills=["skill_0"], sub="old")]
    fight.tune("skill_31", cost_mana=9)
    assert old.of(Content) == []
    fight.tune("skill_0", cost_mana=9)
    fight.tune("skill_1", steps=[{"do": "pick", "shape": {"kind": "circle", "radius": 11}}])
    own, shape = old.of(Content)
    assert own.skills[0].cost_mana == 9
    assert [it.hits[0].shape.radius for it in shape.telegraphs if it.skill_id == "skill_1"] == [11]


def test_every_hit_of_a_long_skill_is_told():
    steps = ", ".join(["{do: pick, shape: {kind: circle, radius: 2}}, {do: wait, ms: 50}"] * 40)
    duel = WatchedDuel(f"skills: {{flurry: {{steps: [{steps}]}}}}")
    [welcome] = duel.watchers[duel.me].of(Welcome)
    assert [len(it.hits) for it in welcome.telegraphs if it.skill_id == "flurry"] == [40]
