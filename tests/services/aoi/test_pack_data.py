"""The `data` of a pack's entries, as clients get it."""

import pytest

from affray.protocol import Welcome
from affray_combat.content import entry_data
from affray_combat.content.parse import PackError
from affray_services.aoi import pack_data
from tests.support.audience import WatchedFight
from tests.support.fight import pack_with

BOTH = pytest.mark.parametrize("takes_changes", [False, True])


def effects(count, size, mark="x"):
    return {f"shown{number}": {"data": {"text": mark * size}} for number in range(count)}


@BOTH
def test_a_client_has_the_data_of_the_live_version(takes_changes):
    fight = WatchedFight(effects=effects(2, 3), zones={"training": {"data": {"music": "calm"}}})
    fight.takes_changes = takes_changes
    watcher = fight.watchers[fight.join()]
    assert watcher.mirror.pack_data("effects", "shown1") == {"text": "xxx"}
    assert watcher.mirror.pack_data("zones", "training") == {"music": "calm"}

    fight.tune(effects={"shown0": {"data": {"icon": 1}}, "shown1": None})
    assert watcher.mirror.pack_data("effects", "shown0") == {"text": "xxx", "icon": 1}
    assert not watcher.mirror.pack_data("effects", "shown1")
    fight.tune(effects={"shown0": {"data": {"icon": True}}})
    assert watcher.mirror.pack_data("effects", "shown0")["icon"] is True
    fight.tune(effects={"shown0": {"description": "Nothing that a client is told."}})
    assert watcher.mirror.pack_data("zones", "training") == {"music": "calm"}


def test_a_publish_sends_only_the_entries_that_changed():
    fight = WatchedFight(effects=effects(100, 1000))
    fight.takes_changes = True
    watcher = fight.watchers[fight.join()]
    watcher.forget()
    fight.tune(effects={"shown7": {"data": {"text": "new"}}})
    fight.advance(200)
    assert watcher.mirror.pack_data("effects", "shown7") == {"text": "new"}
    assert sum(map(len, watcher.raw)) < 200


@BOTH
def test_what_a_crowd_is_owed_is_spread_over_ticks(takes_changes, monkeypatch):
    monkeypatch.setattr(pack_data, "MAX_BYTES_PER_TICK", 3 * entry_data.MAX_BYTES)
    fight = WatchedFight(effects=effects(30, 4000))
    fight.takes_changes = takes_changes
    for _ in range(8):
        fight.join()
    watchers = fight.watchers.values()

    def count(mark):
        told = (each.mirror.pack_data("effects", "shown0") for each in watchers)
        return sum(data == {"text": mark * 4000} for data in told)

    fight.tune(effects=effects(30, 4000, "y"))
    assert 2 <= count("y") <= 3
    fight.tune(effects=effects(30, 4000, "z"))
    fight.advance(200)
    assert count("z") == 8

    for connection, entity in enumerate(fight.watchers):
        fight.replicator.watch(entity, connection % 2, connection, takes_changes=takes_changes)
    fight.step()
    assert all(len(each.of(Welcome)) == 2 for each in watchers) and count("z") == 3
    fight.advance(200)
    assert count("z") == 8
    assert fight.replicator.counters["pack_data_deferred"] > 0


def test_data_is_limited_in_each_entry_and_in_all():
    with pytest.raises(PackError, match=r"effects.shown0.data: .*over the limit of 4096"):
        pack_with(effects=effects(1, 5000))
    with pytest.raises(PackError, match=r"effects.big.data: .* over the limit of 131,072"):
        pack_with(effects=effects(50, 3000) | {"big": {"data": {"text": "x" * 4000}}})


def test_an_entry_with_no_data_is_stored_as_before():
    assert "data" not in pack_with(effects={"plain": {"data": {}}}).effects["plain"].model_dump()
