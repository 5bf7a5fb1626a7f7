import asyncio

import pytest

from affray_services.store import Conflict, content


async def test_an_empty_store_has_no_content(store):
    assert await store.content.version() == 0
    assert await store.content.get() is None
    assert await store.content.catalog() is None


async def test_each_write_makes_a_version_and_old_ones_stay(store, catalog):
    large = bytes(range(256)) * 4000
    assert await store.content.publish(b"first", catalog, 0) == 1
    assert await store.content.publish(large, catalog, 1) == 2
    assert (await store.content.get()).pack == large
    assert (await store.content.get(1)).pack == b"first"
    assert await store.content.catalog() == catalog


async def test_of_writers_who_saw_the_same_version_one_wins(store, catalog):
    writes = [store.content.publish(b"%d" % number, catalog, 0) for number in range(10)]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert outcomes.count(1) == 1
    assert [each.current for each in outcomes if isinstance(each, Conflict)] == [1] * 9
    assert (await store.content.get()).pack == b"%d" % outcomes.index(1)


async def test_a_version_from_the_future_is_refused(store, catalog):
    with pytest.raises(Conflict):
        await store.content.publish(b"x", catalog, 7)
    assert await store.content.get(8) is None


async def test_the_history_is_bounded(store, catalog, monkeypatch):
    monkeypatch.setattr(content, "MAX_VERSIONS", 2)
    for expected in range(3):
        await store.content.publish(b"x", catalog, expected)
    assert [await store.content.get(v) is not None for v in (1, 2, 3)] == [False, True, True]


async def test_content_that_is_put_back_gets_a_version_above_any_seen(store, catalog):
    assert await store.content.publish(b"back", catalog, 0, above=7) == 8
    with pytest.raises(Conflict):
        await store.content.publish(b"rival", catalog, 0, above=7)
    assert (await store.content.get()).pack == b"back"
