import asyncio


async def lapse(store, lease):
    assert await store.leases.renew(lease, 1)
    async with asyncio.timeout(10):
        while await store.leases.find(lease.zone):
            await asyncio.sleep(0.005)


async def test_a_zone_has_one_owner(store):
    lease, _ = await store.leases.take("town", "a", "host:1", 60_000)
    assert (lease.epoch, lease.address) == (1, "host:1")
    assert await store.leases.take("town", "b", "host:2", 60_000) is None
    assert await store.leases.find("town") == lease
    assert await store.leases.find("cave") is None


async def test_a_deposed_owner_can_neither_renew_nor_release(store):
    old, _ = await store.leases.take("town", "a", "host:1", 60_000)
    await lapse(store, old)
    new, _ = await store.leases.take("town", "b", "host:2", 60_000)
    assert new.epoch == old.epoch + 1
    assert not await store.leases.renew(old, 60_000)
    await store.leases.release(old)
    assert await store.leases.find("town") == new
    await lapse(store, new)
    assert not await store.leases.renew(old, 60_000)


async def test_a_lapsed_lease_that_nobody_took_can_be_renewed(store):
    lease, _ = await store.leases.take("town", "a", "host:1", 60_000)
    await lapse(store, lease)
    assert await store.leases.renew(lease, 60_000)
    assert await store.leases.find("town") == lease


async def test_a_late_renewal_does_not_undo_a_release(store):
    lease, _ = await store.leases.take("town", "a", "host:1", 60_000)
    await store.leases.release(lease)
    assert not await store.leases.renew(lease, 60_000)
    assert (await store.leases.take("town", "a", "host:1", 60_000)).lease.epoch == 2
