from affray_gateway import peer
from affray_gateway.round_trip import RoundTripMeter
from affray_services.link.messages import Detach, Inputs
from tests.support.gateway import CLOSE, PONG, until


def test_one_late_pong_and_jitter_are_no_news_but_a_lasting_change_is():
    meter = RoundTripMeter()
    samples = [80, 900, 82, 79, 81, 80, 200, 200, 200]
    assert [meter.add(ms) for ms in samples] == [80, *[None] * 7, 200]


def test_a_late_first_pong_is_put_right_by_the_second():
    meter = RoundTripMeter()
    assert [meter.add(ms) for ms in (900, 0, 1)] == [900, 0, None]


async def test_pings_follow_a_welcome_and_the_zone_is_told_only_changes(edge, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(peer, "monotonic", lambda: now[0])
    await edge.start(heartbeat_interval_ms=600_000)
    client = await edge.raw_player()
    for round_trip_s in (0.120, 0.121, 0.030):
        _, payload = await client.receive(ping=True)
        now[0] += round_trip_s
        client.send(PONG, payload)
    client.send(CLOSE)
    await until(lambda: edge.zone.heard(Detach))
    told = [batch.round_trips for batch in edge.zone.heard(Inputs)]
    assert told == [{client.number: 120}]
    assert not edge.counters["requests_forwarded"]
