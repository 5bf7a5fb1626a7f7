import asyncio
import json

import pytest
from msgspec.structs import replace

from affray_services.store import Claim, ClaimRefused, Conflict, Lease

TOWN = Lease("town", 1, "a", "host:1")


async def held(characters, lease=TOWN):
    await characters.claim("ada")
    hold, _ = await characters.hold(await characters.get("ada"), lease)
    return hold


async def test_only_the_first_claim_sets_a_character_up(characters):
    first = await characters.claim("ada", name="Ада", archetype="mage", team="red", zone="cave")
    assert first == Claim("cave", 1)
    assert await characters.claim("ada", archetype="gone", zone="town") == Claim("cave", 2)
    profile = json.loads((await characters.get("ada")).profile)
    assert profile == {"sub": "ada", "name": "Ада", "archetype": "mage", "team": "red"}


async def test_the_pack_fills_in_what_a_token_leaves_out(characters):
    assert await characters.claim("ada") == Claim("town", 1)
    assert json.loads((await characters.get("ada")).profile)["archetype"] == "knight"


@pytest.mark.parametrize("claims", [{"zone": "twon"}, {"archetype": "twon"}])
async def test_a_typo_in_a_token_makes_no_character(characters, claims):
    with pytest.raises(ClaimRefused, match="twon") as refusal:
        await characters.claim("ada", **claims)
    assert refusal.value.bad_token
    assert await characters.get("ada") is None


async def test_nobody_joins_before_there_is_content(store):
    with pytest.raises(ClaimRefused) as refusal:
        await store.characters.claim("ada")
    assert not refusal.value.bad_token


async def test_a_character_whose_zone_is_gone_moves_to_the_default(store, characters, catalog):
    await characters.claim("ada", zone="cave")
    await store.content.publish(b"{}", replace(catalog, zones=["town"]), 1)
    assert (await characters.claim("ada")).zone == "town"
    assert (await characters.get("ada")).zone == "town"


async def test_racing_claims_get_different_sessions(characters):
    claims = await asyncio.gather(*(characters.claim("ada") for _ in range(20)))
    assert len({claim.session for claim in claims}) == 20


async def test_any_text_is_a_name_of_its_own(characters):
    for sub in ("a}", "a%7D", "{a}", "a b\r\n", "*", "猫"):
        assert (await characters.claim(sub)).session == 1


async def test_profile_and_state_do_not_overwrite_each_other(characters):
    hold = await held(characters)
    assert await characters.save(hold, b"one") == 1
    written = await characters.write_profile("ada", b"new", "cave", 1)
    assert (written.revision, written.state, written.holder) == (2, b"one", "town")
    assert await characters.save(hold, b"two", release=True) == 2
    record = await characters.get("ada")
    assert (record.profile, record.state, record.holder) == (b"new", b"two", None)
    with pytest.raises(Conflict):
        await characters.write_profile("ada", b"stale", "town", 1)


async def test_a_character_can_be_made_before_it_first_plays(characters):
    await characters.write_profile("ada", b"made", "cave", 0)
    assert await characters.claim("ada", zone="town") == Claim("cave", 1)
    assert (await characters.get("ada")).profile == b"made"


async def test_an_earlier_holder_is_fenced_out(characters):
    old, new = await held(characters), await held(characters)
    await characters.save(new, b"new")
    assert await characters.save(old, b"old", release=True) is None
    record = await characters.get("ada")
    assert (record.state, record.holder) == (b"new", "town")


async def test_of_two_zones_that_saw_it_free_one_holds_it(characters):
    await characters.claim("ada")
    seen = await characters.get("ada")
    assert await characters.hold(seen, TOWN) is not None
    assert await characters.hold(seen, replace(TOWN, zone="cave")) is None


async def test_a_save_that_arrives_late_changes_nothing(characters):
    hold = await held(characters)
    delayed = replace(hold)
    await characters.save(hold, b"first")
    await characters.save(hold, b"second")
    await characters.save(delayed, b"first")
    assert (await characters.get("ada")).state == b"second"


async def test_a_deleted_character_is_not_saved_back_even_under_a_reused_name(characters):
    old = await held(characters)
    assert (await characters.delete("ada")).holder == "town"
    assert await characters.save(old, b"ghost") is None
    assert await characters.get("ada") is None
    assert await characters.delete("ada") is None
    await held(characters)
    assert await characters.save(old, b"ghost") is None


async def test_a_claim_goes_to_the_holder_only_while_that_zone_runs(store, characters):
    lease = await store.leases.acquire("town", "a", "host:1", 60_000)
    await held(characters, lease)
    await characters.write_profile("ada", b"{}", "cave", 1)
    assert (await characters.claim("ada")).zone == "town"
    await store.leases.release(lease)
    await store.leases.acquire("town", "b", "host:2", 60_000)
    assert (await characters.claim("ada")).zone == "cave"
