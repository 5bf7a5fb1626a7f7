import pytest

from affray import protocol as p
from affray_gateway import uplink
from affray_services.link.messages import Close, Detach, Inputs
from tests.support.gateway import BINARY, frame, until


async def test_each_binary_client_gets_its_own_bytes_untouched(edge):
    ada, bob = await edge.raw_player("ada"), await edge.raw_player("bob")
    edge.zone.send((bob.number, b"one"), (99, b"gone"), (ada.number, b"two"), (bob.number, b"3"))
    assert await ada.receive() == (BINARY, b"two")
    assert [await bob.receive(), await bob.receive()] == [(BINARY, b"one"), (BINARY, b"3")]


async def test_requests_travel_in_bounded_batches(edge, monkeypatch):
    monkeypatch.setattr(uplink, "MAX_BATCH_REQUESTS", 4)
    client = await edge.raw_player()
    for seq in range(1, 11):
        client.send(BINARY, p.encode_request(p.Cancel(seq)))
    await until(lambda: edge.zone.requests == [p.Cancel(seq) for seq in range(1, 11)])
    batches = edge.zone.heard(Inputs)
    assert max(len(batch.requests) for batch in batches) == 4
    assert all(at <= batch.sent_ms for batch in batches for _, at, _ in batch.requests)


@pytest.mark.parametrize("code", [4002, 4004, 1012, 1013])
async def test_the_zone_closes_a_socket_after_its_last_frame(edge, code):
    client = await edge.join()
    edge.zone.send((client.number, frame(3)))
    edge.zone.links[0].send(Close(client.number, code, "why"))
    assert (await client.receive()).tick == 3
    close = await client.closed()
    assert (close.code, close.reason) == (code, "why")
    await edge.join("bob")
    assert not edge.zone.heard(Detach)


async def test_moves_travel_packed_unless_they_would_overtake_a_request(edge, monkeypatch):
    monkeypatch.setattr(uplink, "FLUSH_INTERVAL_S", 60)
    monkeypatch.setattr(uplink, "MAX_BATCH_REQUESTS", 4)
    client = await edge.raw_player()
    sent = [p.Move(1, 1, 0, 90), p.Move(2, 0, 1, 0, 77), p.Cancel(3)]
    sent += [p.Move(seq, 0, 0, 0) for seq in range(4, 9)]
    for request in sent:
        client.send(BINARY, p.encode_request(request))
    await until(lambda: edge.zone.requests == sent)
    unpacked = [[request for *_, request in batch.requests] for batch in edge.zone.heard(Inputs)]
    assert unpacked == [sent[2:4], []]


@pytest.mark.parametrize(("now_ms", "wait_ms"), [(1000, 34), (1040, 7), (1048, 36), (90_040, 7)])
def test_a_batch_waits_until_just_before_the_zones_tick(now_ms, wait_ms):
    assert uplink.flush_wait_s((1000, 50), now_ms / 1000) == pytest.approx(wait_ms / 1000)


async def test_the_zones_beat_replaces_the_usual_wait(edge, monkeypatch):
    monkeypatch.setattr(uplink, "FLUSH_INTERVAL_S", 600)
    client = await edge.raw_player()
    edge.zone.send((client.number, b"tick"), beat=(0, 50))
    await client.receive()
    client.send(BINARY, p.encode_request(p.Cancel(1)))
    await until(lambda: edge.zone.requests == [p.Cancel(1)])
