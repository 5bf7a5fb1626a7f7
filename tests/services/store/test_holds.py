import pytest
from msgspec.structs import replace

from affray_services.store import Conflict, Hold, Lease

TOWN = Lease("town", 1, "a", "host:1")


@pytest.fixture
def holds(store):
    return store.holds


async def held(characters, holds, lease=TOWN):
    await characters.claim("ada")
    hold, _ = await holds.take(await characters.get("ada"), lease)
    return hold


async def test_profile_and_state_do_not_overwrite_each_other(characters, holds):
    hold = await held(characters, holds)
    assert await holds.save(hold, b"one") == 1
    written = await characters.write_profile("ada", b"new", "cave", 1)
    assert (written.revision, written.state, written.holder) == (2, b"one", "town")
    assert await holds.save(hold, b"two", release=True) == 2
    record = await characters.get("ada")
    assert (record.profile, record.state, record.holder) == (b"new", b"two", None)
    with pytest.raises(Conflict):
        await characters.write_profile("ada", b"stale", "town", 1)


async def test_an_earlier_holder_is_fenced_out(characters, holds):
    old, new = await held(characters, holds), await held(characters, holds)
    await holds.save(new, b"new")
    assert await holds.save(old, b"old", release=True) is None
    record = await characters.get("ada")
    assert (record.state, record.holder) == (b"new", "town")


async def test_of_two_zones_that_saw_it_free_one_holds_it(characters, holds):
    await characters.claim("ada")
    seen = await characters.get("ada")
    assert await holds.take(seen, TOWN) is not None
    assert await holds.take(seen, replace(TOWN, zone="cave")) is None


async def test_a_save_that_arrives_late_changes_nothing(characters, holds):
    hold = await held(characters, holds)
    delayed = replace(hold)
    await holds.save(hold, b"first")
    await holds.save(hold, b"second")
    await holds.save(delayed, b"first")
    assert (await characters.get("ada")).state == b"second"


async def test_a_deleted_character_is_not_saved_back_even_under_a_reused_name(characters, holds):
    old = await held(characters, holds)
    assert (await characters.delete("ada")).holder == "town"
    assert await holds.save(old, b"ghost") is None
    assert await characters.get("ada") is None
    assert await characters.delete("ada") is None
    await held(characters, holds)
    assert await holds.save(old, b"ghost") is None


async def test_a_claim_goes_to_the_holder_for_as_long_as_that_zone_exists(store, characters, holds):
    copy = await store.placement.open_private("town")
    await held(characters, holds, replace(TOWN, zone=copy))
    await characters.write_profile("ada", b"{}", "cave", 1)
    await store.placement.close(copy)
    assert (await characters.claim("ada")).zone == copy
    await store.placement.forget(copy)
    assert (await characters.claim("ada")).zone == "cave"


async def test_the_next_owner_inherits_a_hold_and_fences_the_last_out(characters, holds):
    old = await held(characters, holds)
    for state in (b"one", b"two"):
        await holds.save(old, state)
    new = Hold("ada", old.id, epoch=2)
    assert (await holds.inherit(new)).holder_epoch == 2
    assert await holds.save(new, b"new") == 1
    await holds.inherit(old)
    assert await holds.save(old, b"old", release=True) is None
    assert await holds.take(await characters.get("ada"), TOWN) is None
    record = await characters.get("ada")
    assert (record.state, record.holder, record.holder_epoch) == (b"new", "town", 2)


async def test_a_departure_that_the_next_owner_repeats_counts_once(characters, holds):
    old = await held(characters, holds)
    assert await holds.save(old, b"left", release=True, zone="cave") == 2

    async def repeat():
        heir = Hold("ada", old.id, epoch=2)
        await holds.inherit(heir)
        await holds.save(heir, b"again", release=True, zone="town")
        record = await characters.get("ada")
        return record.zone, record.revision, record.state, record.holder

    assert await repeat() == ("cave", 2, b"left", None)
    await holds.take(await characters.get("ada"), replace(TOWN, zone="cave"))
    assert await repeat() == ("cave", 2, b"left", "cave")


async def test_many_are_saved_together_and_each_is_fenced_alone(characters, holds):
    taken = []
    for number in range(12):
        await characters.claim(f"p{number}")
        taken.append((await holds.take(await characters.get(f"p{number}"), TOWN))[0])
    await characters.delete("p3")
    revisions = await holds.save_each([(hold, hold.sub.encode()) for hold in taken])
    assert revisions == [1, 1, 1, None, *[1] * 8]
    assert (await characters.get("p11")).state == b"p11"


@pytest.mark.parametrize("made_anew", [False, True])
async def test_a_lost_character_is_put_back(characters, holds, raw, made_anew):
    await characters.claim("ada", name="Ada", archetype="mage")
    hold = await held(characters, holds)
    await holds.save(hold, b"state")
    seen = await characters.get("ada")
    await raw.command("DEL", "affray:character:{ada}")
    if made_anew:
        await characters.claim("ada", zone="cave")
    await holds.put_back(seen, hold)
    assert await characters.get("ada") == seen
    assert await holds.save(hold, b"later") == seen.revision
    assert (await characters.delete("ada")).state == b"later"
    assert await characters.get("ada") is None


async def test_putting_back_undoes_nothing_newer(characters, holds):
    hold = await held(characters, holds)
    seen = await characters.get("ada")
    await holds.save(hold, b"newer", release=True, zone="cave")
    for _ in range(2):
        await characters.claim("ada")
        newer = await characters.get("ada")
        await holds.put_back(seen, hold)
        assert await characters.get("ada") == newer
        await holds.take(newer, replace(TOWN, zone="cave"))
