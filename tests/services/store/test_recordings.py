from affray_services.store import Lease, recordings
from affray_services.store.recordings import MAX_RECORDINGS, Recordings

LEASE = Lease("town", 3, "owner", "address")


async def test_parts_are_kept_once_and_in_order_until_they_are_deleted(store, raw):
    kept = Recordings(store)
    assert await kept.create("a", LEASE, 60)
    assert await kept.append("a", 0, b"\xffstart", 0) and await kept.append("a", 1, b"more", 20)
    assert not await kept.append("a", 3, b"after a gap", 20)
    await kept.end("a", "stopped")
    (found,) = await kept.all()
    assert (found.zone, found.epoch, found.ended) == ("town", 3, "stopped")
    assert (found.parts, found.ticks, found.bytes) == (2, 20, 10)
    assert await kept.part("a", 0) == b"\xffstart" and await kept.get("a:parts") is None
    for key in recordings._keys("a")[1:]:
        assert 0 < await raw.command("PTTL", key) <= recordings.KEPT_MS + 1000

    await kept.delete("a")
    assert not await kept.append("a", 2, b"late", 20)
    await kept.end("a", "stopped")
    assert await raw.command("EXISTS", *recordings._keys("a")) == 0


async def test_there_is_room_for_only_so_many_until_one_expires(store, monkeypatch):
    kept = Recordings(store)
    made = [await kept.create(str(number), LEASE, 1) for number in range(MAX_RECORDINGS + 1)]
    assert made == [True] * MAX_RECORDINGS + [False]
    later_ms = recordings._now_ms() + recordings.KEPT_MS + 1
    monkeypatch.setattr(recordings, "_now_ms", lambda: later_ms)
    assert await kept.create("new", LEASE, 1)
    assert [each.id for each in await kept.all()] == ["new"]
