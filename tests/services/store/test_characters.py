import asyncio
import json

import pytest
from msgspec.structs import replace

from affray_services.store import Claim, ClaimRefused, Conflict, Hold, Lease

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


async def test_a_claim_goes_to_the_holder_for_as_long_as_that_zone_exists(store, characters):
    copy = await store.placement.open_private("town")
    await held(characters, replace(TOWN, zone=copy))
    await characters.write_profile("ada", b"{}", "cave", 1)
    await store.placement.close(copy)
    assert (await characters.claim("ada")).zone == copy
    await store.placement.forget(copy)
    assert (await characters.claim("ada")).zone == "cave"


@pytest.mark.parametrize(("copy", "way_out"), [("cave~2", "cave"), ("cave~p1", "town")])
async def test_a_closed_copy_has_a_way_out(store, characters, copy, way_out):
    await store.placement.open(copy)
    assert await characters.claim("ada", zone=copy) == Claim(copy, 1)
    await store.placement.close(copy)
    assert await characters.route("ada") == way_out
    record = await characters.get("ada")
    assert (record.zone, record.session) == (way_out, 1)
    assert await characters.route("nobody") is None


async def test_the_next_owner_inherits_a_hold_and_fences_the_last_out(characters):
    old = await held(characters)
    for state in (b"one", b"two"):
        await characters.save(old, state)
    new = Hold("ada", old.id, epoch=2)
    assert (await characters.inherit(new)).holder_epoch == 2
    assert await characters.save(new, b"new") == 1
    await characters.inherit(old)
    assert await characters.save(old, b"old", release=True) is None
    assert await characters.hold(await characters.get("ada"), TOWN) is None
    record = await characters.get("ada")
    assert (record.state, record.holder, record.holder_epoch) == (b"new", "town", 2)


async def test_a_departure_that_the_next_owner_repeats_counts_once(characters):
    old = await held(characters)
    assert await characters.save(old, b"left", release=True, zone="cave") == 2

    async def repeat():
        heir = Hold("ada", old.id, epoch=2)
        await characters.inherit(heir)
        await characters.save(heir, b"again", release=True, zone="town")
        record = await characters.get("ada")
        return record.zone, record.revision, record.state, record.holder

    assert await repeat() == ("cave", 2, b"left", None)
    await characters.hold(await characters.get("ada"), replace(TOWN, zone="cave"))
    assert await repeat() == ("cave", 2, b"left", "cave")


async def test_many_are_saved_together_and_each_is_fenced_alone(characters):
    holds = []
    for number in range(12):
        await characters.claim(f"p{number}")
        holds.append((await characters.hold(await characters.get(f"p{number}"), TOWN))[0])
    await characters.delete("p3")
    revisions = await characters.save_each([(hold, hold.sub.encode()) for hold in holds])
    assert revisions == [1, 1, 1, None, *[1] * 8]
    assert (await characters.get("p11")).state == b"p11"


@pytest.mark.parametrize("made_anew", [False, True])
async def test_a_lost_character_is_put_back(characters, raw, made_anew):
    await characters.claim("ada", name="Ada", archetype="mage")
    hold = await held(characters)
    await characters.save(hold, b"state")
    seen = await characters.get("ada")
    await raw.command("DEL", "affray:character:{ada}")
    if made_anew:
        await characters.claim("ada", zone="cave")
    await characters.put_back(seen, hold)
    assert await characters.get("ada") == seen
    assert await characters.save(hold, b"later") == seen.revision
    assert (await characters.delete("ada")).state == b"later"
    assert await characters.get("ada") is None


async def test_putting_back_undoes_nothing_newer(characters):
    hold = await held(characters)
    seen = await characters.get("ada")
    await characters.save(hold, b"newer", release=True, zone="cave")
    for _ in range(2):
        await characters.claim("ada")
        newer = await characters.get("ada")
        await characters.put_back(seen, hold)
        assert await characters.get("ada") == newer
        await characters.hold(newer, replace(TOWN, zone="cave"))
