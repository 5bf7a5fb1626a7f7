"""A zone going on in another server, and what happens around that."""

import asyncio

import pytest
from redis import Redis

from affray.protocol import Damage, Frame, Move, Result, SkillAttack
from affray_combat import snapshot
from affray_combat.abilities import requests
from affray_combat.core.records import Transfer
from affray_combat.world import World
from affray_gateway.feed import Feed
from affray_services.replay import build
from affray_services.store import Deposed, StoreError
from affray_services.store.leases import zone_key
from affray_services.zone import incremental_snapshot, journal, journal_schedule, shutdown


@pytest.fixture
def rig(rig):
    zones = rig.pack["zones"]
    rig.pack["zones"] = {name: zones[name] for name in ("training", "field")}
    rig.pack["areas"].pop("portal_to_siege")
    slow = {"cooldown_ms": 60_000, "cost_mana": 7, "blocking": False, "windup_ms": 1500}
    rig.pack["skills"]["jab"] |= slow
    return rig


async def crash(server, zone="training"):
    """Stop as a frozen process would: nothing more is written, and the heartbeat lapses."""
    leasing = server._leasing
    leasing._closing, leasing.membership.beat = True, lambda **_: asyncio.sleep(0)
    running = leasing.roster.zones.pop(zone)
    running.stop()
    await running.journal.close()
    for session in running.sessions.values():
        session.task.cancel()
    return running


async def successor(rig, zone="training", **settings):
    server = await rig.stack.enter_async_context(rig.server(zones=[zone], **settings))
    await rig.until(lambda: zone in server.zones)
    return server, await rig.gateway(server)


def events(socket, kind):
    found = (event for frame in socket.messages(Frame) for event in frame.events)
    return [event for event in found if isinstance(event, kind)]


def told_ms(socket):
    return socket.messages(Frame)[-1].time_ms


async def test_a_successor_replays_to_the_state_that_players_last_saw(rig):
    gateway = await rig.start(lease_ms=500)
    ada = await gateway.join("ada")
    ada.send(Move(1, 1, 0, 90))
    await rig.calls.spawn("training", "dummy", 50, 50)
    await ada.cast(2, "shell")
    old = rig.running.zones["training"]
    await old.next_tick()
    old.stop()
    await old.journal.confirm()
    await crash(rig.running)
    found = await rig.restored(old.host)
    assert found.world.projectile_count == 1
    assert snapshot.state_hash(found.world) == snapshot.state_hash(old.world)


async def test_a_cast_and_its_cooldown_go_on_and_resent_requests_run_once(rig):
    gateway = await rig.start(lease_ms=500)
    ada = await gateway.join("ada")
    me = ada.welcome.self
    dummy = await rig.calls.spawn("training", "dummy", me.x + 1, me.z)
    first = await ada.cast(1, "jab")
    await crash(rig.running)

    _, gateway = await successor(rig)
    back = await gateway.resume(ada, told_ms(ada))
    back.send(SkillAttack(1, "jab"), age_ms=3000)
    assert (back.welcome.entity, back.welcome.self.mana) == (ada.welcome.entity, 93)
    assert back.welcome.self.cooldowns["jab"] == first.ready_at_ms
    (hit,) = await rig.until(lambda: events(back, Damage))
    assert (hit.target, hit.time_ms) == (dummy.id, first.time_ms + 1900)
    assert not events(back, Result)


async def test_a_result_that_was_stored_but_not_delivered_comes_after_the_welcome(rig):
    gateway = await rig.start(lease_ms=500)
    ada = await gateway.join("ada")
    await ada.cast(1, "whirlwind")
    before_ms = told_ms(ada)
    missed = await ada.cast(2, "jab")
    await crash(rig.running)
    _, gateway = await successor(rig)
    back = await gateway.resume(ada, before_ms)
    await back.cast(3, "bash")
    assert events(back, Result)[:-1] == [missed]


async def test_a_socket_that_had_only_degraded_frames_gets_only_the_results_it_asks_for(rig):
    """Its own join was rolled back, so the zone can't tell it from the socket before it."""
    ada = await (await rig.start(lease_ms=500)).join("ada")
    await ada.cast(1, "whirlwind")
    asked_again = await ada.cast(2, "jab")
    await crash(rig.running)
    _, gateway = await successor(rig)
    back = await gateway.resume(ada)
    back.send(SkillAttack(2, "jab"), age_ms=5000)
    await back.cast(3, "bash")
    assert events(back, Result)[:-1] == [asked_again]


async def test_a_character_whose_socket_never_comes_back_lingers_and_is_saved(rig):
    gateway = await rig.start(lease_ms=500)
    await (await gateway.join("ada")).cast(1, "jab")
    await crash(rig.running)
    await successor(rig, linger_ms=100)
    await rig.released("ada")
    assert (await rig.saved("ada")).mana == 93


async def test_an_owner_that_was_frozen_writes_nothing(rig):
    gateway = await rig.start(lease_ms=500)
    ada = await gateway.join("ada")
    frozen = await crash(rig.running)
    _, gateway = await successor(rig)
    await (await gateway.resume(ada, told_ms(ada))).cast(1, "jab")

    save = frozen.sessions["ada"].to_save()
    assert await rig.store.locks.save(save.lock, save.state, release=True) is None
    with pytest.raises(Deposed):
        await frozen.journal.seal()
    found = await rig.restored(frozen.host)
    assert found.world.vitals.mana.max() == 93


async def test_a_drain_ends_on_a_snapshot_that_another_build_can_use(rig, monkeypatch):
    await rig.publish()
    async with rig.server(zones=["training"]) as leaving:
        ada = await (await rig.gateway(leaving)).join("ada")
        await ada.cast(1, "jab")
        standby = await rig.stack.enter_async_context(rig.server(zones=["training"]))
        builds = iter(["the old build"])
        monkeypatch.setattr(build, "build_fingerprint", lambda: next(builds, "the new build"))
    assert await ada.closed() == "redirect"
    back = await (await rig.gateway(standby)).resume(ada, told_ms(ada))
    assert (back.welcome.entity, back.welcome.self.mana) == (ada.welcome.entity, 93)
    assert not standby.metrics.counters["journal_ticks_lost"]


async def test_another_builds_journal_is_not_replayed_and_the_loss_is_reported(rig, monkeypatch):
    gateway = await rig.start(lease_ms=500)
    ada = await gateway.join("ada")
    await ada.cast(1, "jab")
    await crash(rig.running)
    monkeypatch.setattr(build, "build_fingerprint", lambda: "another")
    server, gateway = await successor(rig)
    assert server.metrics.counters["journal_ticks_lost"] > 0
    assert (await gateway.resume(ada, told_ms(ada))).welcome.self.mana == 100


async def test_a_request_that_crashes_the_step_is_answered_and_crashes_nobody_else(
    rig, monkeypatch
):
    real = requests._start

    def start(world, action):
        if getattr(action, "skill_id", "") == "bash":
            raise RuntimeError("a bug")
        real(world, action)

    monkeypatch.setattr(requests, "_start", start)
    gateway = await rig.start(zones=["training"])
    ada = await gateway.join("ada")
    await ada.cast(1, "jab")
    ada.send(SkillAttack(2, "bash"))
    assert await ada.closed() == "redirect"
    await rig.until(lambda: rig.running.metrics.counters["zones_restored"] and rig.running.zones)
    back = gateway.attach("ada", "training", ada.session, resumed=True, told_ms=told_ms(ada))
    back.send(SkillAttack(2, "bash"))
    assert (await back.result(2)).reason == "expired"
    assert (back.messages(Frame)[-1].ack, (await back.welcomed()).welcome.self.mana) == (2, 93)
    assert rig.running.metrics.counters["zone_failures"] == 1


async def test_a_world_that_fails_every_step_is_given_up_and_its_characters_kept(rig, monkeypatch):
    gateway = await rig.start(zones=["training"])
    ada = await gateway.join("ada")
    await ada.cast(1, "jab")
    cursed, real = rig.running.zones["training"].world, World.step
    run, last_tick = cursed.run, cursed.tick

    def step(world, *arguments):
        if world.run == run and world.tick >= last_tick:
            raise RuntimeError("a bug")
        return real(world, *arguments)

    monkeypatch.setattr(World, "step", step)
    await rig.until(lambda: rig.running.metrics.counters["worlds_lost"])
    assert (await gateway.resume(ada)).welcome.self.mana == 93


async def test_without_redis_frames_are_degraded_until_it_is_back(rig, monkeypatch):
    gateway = await rig.start()
    ada = await gateway.join("ada")

    async def away(*_, **__):
        raise StoreError("away")

    with monkeypatch.context() as outage:
        outage.setattr(rig.running._host.store.connection, "run", away)
        await ada.cast(1, "jab")
        assert ada.messages(Frame)[-1].degraded
    await rig.until(lambda: not ada.messages(Frame)[-1].degraded)
    found = await rig.restored(rig.running._host)
    assert found.world.vitals.mana.max() == 93


async def test_an_emptied_redis_gets_content_zones_and_characters_back(rig):
    gateway = await rig.start(zones=["training"])
    standby = await rig.stack.enter_async_context(rig.server(zones=["training"]))
    ada = await gateway.join("ada", team="red")
    instance = await rig.store.placement.open_private("training")
    await rig.until(lambda: instance in (*rig.running.zones, *standby.zones))
    await ada.cast(1, "jab")
    epoch = rig.running.zones["training"].lease.epoch
    with Redis.from_url(rig.url) as redis:
        await asyncio.to_thread(redis.flushall)

    await rig.until(rig.store.content.version)
    [restored] = await rig.store.content.history(1)
    assert restored.version > 1 and restored.note.changed and "Put back" in restored.note.comment
    record = await rig.until(lambda: rig.store.characters.get("ada"))
    assert (record.holder, record.session, b'"red"' in record.profile) == ("training", 1, True)
    assert instance in await rig.until(rig.store.placement.instances)
    assert (await ada.cast(2, "whirlwind")).mana == 91
    assert (await rig.store.leases.find("training")).epoch == epoch
    assert (await rig.restored(standby._host)).world.vitals.mana.max() == 91


async def test_snapshots_trim_the_journal(rig, monkeypatch):
    monkeypatch.setattr(journal_schedule, "MAX_ENTRIES", 5)
    await (await rig.start(zones=["training"])).join("ada")
    await rig.until(lambda: rig.running.metrics.counters["snapshots"] >= 5)
    stored, entries = await rig.store.journals.load("training")
    assert stored.tick >= 18
    assert len(entries) <= 14


async def test_a_large_snapshot_is_stored_in_pieces_and_a_successor_goes_on_from_it(
    rig, monkeypatch
):
    monkeypatch.setattr(journal_schedule, "MAX_ENTRIES", 5)
    monkeypatch.setattr(journal, "LARGEST_WHOLE_BYTES", 0)
    monkeypatch.setattr(incremental_snapshot, "PIECE_BYTES", 100)
    ada = await (await rig.start(zones=["training"])).join("ada")
    ada.send(Move(1, 1, 0, 90))
    await ada.cast(2, "shell")
    await rig.until(lambda: rig.running.metrics.counters["snapshots"] >= 4)
    old = rig.running.zones["training"]
    old.stop()
    await old.journal.confirm()
    await crash(rig.running)
    with Redis.from_url(rig.url) as redis:
        assert int(redis.hget(zone_key("training", "snapshot"), "pieces")) > 1
    found = await rig.restored(old.host)
    assert snapshot.state_hash(found.world) == snapshot.state_hash(old.world)


async def test_a_draft_that_redis_loses_is_made_up_for_by_a_whole_snapshot(rig, monkeypatch):
    monkeypatch.setattr(journal, "LARGEST_WHOLE_BYTES", 0)
    await (await rig.start(zones=["training"])).join("ada")
    journals, first = (
        rig.running._host.store.journals,
        (await rig.store.journals.load("training"))[0],
    )

    async def lost(*_):
        return True

    async def is_renewed():
        return (await rig.store.journals.load("training"))[0].tick > first.tick

    monkeypatch.setattr(journals, "add_to_draft", lost)
    monkeypatch.setattr(journal_schedule, "MAX_ENTRIES", 5)
    await rig.until(is_renewed)
    assert not rig.running.metrics.counters["zone_failures"]


def add_portal(rig):
    steps = [{"do": "travel", "zone": "field", "x": 7, "z": 8}]
    rig.pack["areas"]["door"] = {"shape": {"kind": "circle", "radius": 1}, "on_enter": steps}
    rig.pack["zones"]["training"]["triggers"] = [{"area": "door", "x": 5, "z": 5}]


async def test_a_portal_moves_a_character_with_its_state(rig):
    add_portal(rig)
    gateway = await rig.start()
    ada = await gateway.join("ada")
    await ada.cast(1, "jab")
    await rig.calls.edit("training", ada.welcome.entity, x=5, z=5)
    assert await ada.closed() == "redirect"
    there = (await gateway.resume(ada)).welcome
    assert (there.zone, there.self.x, there.self.z, there.self.mana) == ("field", 7, 8, 93)
    assert there.self.cooldowns["jab"] - there.time_ms > 30_000


@pytest.mark.parametrize("same_socket", [False, True])
async def test_a_result_that_was_missed_follows_a_traveller(rig, same_socket):
    add_portal(rig)
    gateway = await rig.start()
    ada = await gateway.join("ada")
    await ada.cast(1, "whirlwind")
    before_ms = told_ms(ada)
    await ada.cast(2, "jab")
    await rig.calls.edit("training", ada.welcome.entity, x=5, z=5)
    await ada.closed()
    there = await (gateway.resume(ada, left_ms=before_ms) if same_socket else gateway.join("ada"))
    if not same_socket:
        there.send(SkillAttack(2, "jab"))
    await there.cast(3, "bash")
    (again, _) = events(there, Result)
    assert (again.seq, again.ok, again.mana) == (2, True, 91)
    assert again.ready_at_ms == there.welcome.self.cooldowns["jab"]


@pytest.mark.parametrize("answered", [False, True])
async def test_a_resend_from_a_new_socket_is_answered_once_across_travel(rig, answered):
    add_portal(rig)
    gateway = await rig.start()
    await (await gateway.join("ada")).cast(1, "jab")
    ada = await gateway.join("ada")
    if answered:
        await ada.cast(1, "jab")
    await rig.calls.edit("training", ada.welcome.entity, x=5, z=5)
    await ada.closed()
    there = await gateway.resume(ada, left_ms=told_ms(ada))
    there.send(SkillAttack(1, "jab"), age_ms=3000)
    await there.cast(2, "bash")
    assert [result.seq for result in events(there, Result)] == ([2] if answered else [1, 2])


async def test_a_socket_that_comes_as_its_character_sets_off_follows_it(rig):
    gateway = await rig.start()
    ada = await gateway.join("ada")
    zone = rig.running.zones["training"]

    class Joining(list):
        def append(self, session):
            zone.world.transfers["ada"] = Transfer("field", None)
            super().append(session)

    zone.joining = Joining()
    assert await (await gateway.hello("ada")).closed() == "redirect"
    await ada.closed()
    assert await rig.store.characters.route("ada") == "field"
    assert not zone.world.players


async def test_a_gateway_keeps_the_requests_of_a_traveller_whose_save_is_slow(rig, monkeypatch):
    add_portal(rig)
    gateway = await rig.start()
    ada, bob = await gateway.join("ada"), await gateway.join("bob")
    locks, may_save = rig.running._host.store.locks, asyncio.Event()
    save = locks.save

    async def slow_save(*arguments, **options):
        await may_save.wait()
        return await save(*arguments, **options)

    monkeypatch.setattr(locks, "save", slow_save)
    await rig.calls.edit("training", ada.welcome.entity, x=5, z=5)
    await rig.until(lambda: gateway.frames.unheard_ms > 200)
    feed = Feed(rig.running.zones["training"].lease)
    feed.hear(gateway.frames)
    assert feed.settled_s < feed.confirmed_s - 0.2
    heard_ms = gateway.frames.heard_ms
    await bob.cast(1, "jab")
    assert gateway.frames.heard_ms == heard_ms
    may_save.set()
    await ada.closed()
    await bob.cast(2, "bash")
    assert gateway.frames.unheard_ms == 0
    assert gateway.frames.heard_ms > heard_ms


@pytest.mark.parametrize("saved", [False, True])
async def test_a_crash_during_travel_leaves_the_character_in_one_zone(rig, monkeypatch, saved):
    add_portal(rig)
    gateway = await rig.start(lease_ms=500, zones=["training"])
    field, far_gateway = await successor(rig, "field")
    ada = await gateway.join("ada")
    await ada.cast(1, "jab")
    if not saved:
        monkeypatch.setattr(rig.running._host.store.locks, "save", lambda *a, **k: asyncio.Future())
    await rig.calls.edit("training", ada.welcome.entity, x=5, z=5)
    old = rig.running.zones["training"]
    await rig.until(lambda: not old.world.players)
    await old.journal.confirm()
    if saved:
        await ada.closed()
        await (await far_gateway.resume(ada)).cast(2, "whirlwind")
    await crash(rig.running)

    training, _ = await successor(rig)
    await rig.until(lambda: not training.zones["training"].sessions)
    assert (await far_gateway.resume(ada)).welcome.self.mana == (91 if saved else 93)
    assert not training.zones["training"].world.players
    assert list(field.zones["field"].world.players) == ["ada"]


async def test_a_full_zone_opens_instances_up_to_its_limit(rig):
    rig.pack["zones"]["training"] |= {"max_players": 1, "copies": 2}
    gateway = await rig.start()
    await gateway.join("ada")
    bob = await gateway.hello("bob")
    assert await bob.closed() == "redirect"
    assert (await gateway.resume(bob)).welcome.zone == "training"
    assert list(rig.running.zones["training~2"].world.players) == ["bob"]
    cyd = await gateway.hello("cyd")
    await cyd.closed()
    assert await (await gateway.hello("cyd")).closed() == 1013


async def test_closing_a_private_instance_sends_its_players_home_and_leaves_nothing(rig):
    gateway = await rig.start()
    instance = await rig.store.placement.open_private("field")
    await rig.until(lambda: instance in rig.running.zones)
    ada = await gateway.join("ada", zone=instance)
    await ada.cast(1, "jab")
    await rig.store.placement.close(instance)
    assert await ada.closed() == "redirect"
    home = (await gateway.resume(ada)).welcome
    assert (home.zone, home.self.mana) == ("training", 93)
    await rig.until(lambda: instance not in rig.running.zones)
    assert await rig.store.journals.load(instance) is None
    assert not await rig.store.placement.instances(closing_too=True)


async def test_servers_share_out_the_zones_and_one_too_many_stands_by(rig):
    await rig.start()
    servers = [rig.running] + [await rig.stack.enter_async_context(rig.server()) for _ in range(2)]
    await rig.until(lambda: sorted(len(server.zones) for server in servers) == [0, 1, 1])
    await rig.until(lambda: all(server.ready for server in servers))


async def test_an_overloaded_server_sheds_far_updates_and_refuses_only_newcomers(rig, monkeypatch):
    gateway = await rig.start()
    await gateway.join("ada")
    host = rig.running._host
    host.ticked(1.0)
    assert not host.overloaded
    real = host.ticked
    monkeypatch.setattr(host, "ticked", lambda _: real(0.05))
    await rig.until(lambda: rig.running.zones["training"].replicator.shedding)
    assert await (await gateway.hello("bob")).closed() == 1013
    await gateway.join("ada")
    monkeypatch.setattr(host, "ticked", lambda _: real(0.001))
    await rig.until(lambda: not host.overloaded)
    await gateway.join("bob")


async def test_a_stop_with_redis_away_and_no_successor_reports_the_loss(rig, monkeypatch):
    monkeypatch.setattr(shutdown, "FINAL_SAVE_TIMEOUT_S", 0.3)
    await rig.publish()

    async def away(*_, **__):
        raise StoreError("away")

    with pytest.raises(Exception, match="last save of 1 characters"):
        async with rig.server() as server:
            await (await rig.gateway(server)).join("ada")
            monkeypatch.setattr(server._host.store.connection, "run", away)
