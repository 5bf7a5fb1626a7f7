import time

import pytest
from msgspec.structs import replace

from affray_services.store import Copy, Server, TooManyCopies, placement


async def test_a_copy_opens_closes_and_is_forgotten(store, catalog):
    places, catalog = store.placement, replace(catalog, private_only=["cave"])
    private = await places.open_private("cave")
    assert await places.open("town~2") and await places.open("gone~2")
    assert await places.running_zones(catalog) == ["town", private, "town~2"]
    for zone in ("town", "cave", private, "town~2", "town~3", "gone~2", "format"):
        assert await places.exists(zone, catalog) == (zone in ("town", private, "town~2"))

    assert await places.close(private)
    assert not await places.open(private) and not await places.exists(private, catalog)
    assert await places.exists(private, catalog, closing_too=True)
    assert private not in await places.copies()
    assert (await places.copies(closing_too=True))[private] == Copy(private=True, closing=True)
    await places.forget(private)
    assert not await places.close(private)
    assert list(await places.copies(closing_too=True)) == ["gone~2", "town~2"]


async def test_copies_are_limited(store, monkeypatch):
    monkeypatch.setattr(placement, "MAX_COPIES", 2)
    first, _ = [await store.placement.open_private("cave") for _ in range(2)]
    with pytest.raises(TooManyCopies):
        await store.placement.open_private("cave")
    await store.placement.forget(first)
    await store.placement.open_private("cave")


async def test_a_survey_has_the_other_servers_that_still_count(store, raw):
    alive = Server(1, ["cave"], time.time_ns() // 1_000_000 + 600_000)
    await store.placement.open("town~2")
    assert await store.placement.survey("a", alive) == ([], {"town~2": Copy(private=False)})
    assert (await store.placement.survey("b", Server(0, [], 0)))[0] == [alive]
    assert (await store.placement.survey("a", alive))[0] == []
    assert not await raw.command("HEXISTS", "affray:{placement}:servers", ":b")
    assert alive.may_run("cave~p1") and not alive.may_run("town")
