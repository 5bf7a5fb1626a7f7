"""Characters, online or not: what a studio's other services decide about them."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response
from msgspec import structs
from pydantic import BaseModel, Field

from affray_combat.content.attributes import Modifier
from affray_combat.content.base import Flag, Id, Model, sparse
from affray_combat.content.data import Data, from_text, patched
from affray_combat.content.pack import Pack
from affray_combat.content.parse import parse_model
from affray_combat.content.problems import Problem
from affray_combat.core.character import CharacterState, Profile, SavedBody
from affray_services.admin.backend import Backend, WithBackend
from affray_services.admin.bodies import JsonObject, check_name, takes
from affray_services.admin.claims import Claim, Sub, Team, ZoneName
from affray_services.admin.errors import ApiError, invalid
from affray_services.store import Character, writes
from affray_services.store.placement import is_private
from affray_services.store.typed import encode, profile_of, state_of
from affray_services.store.writable import write_refusal
from affray_services.zone.calls import CallError

MAX_SKILLS = 1024
MAX_TALENTS = 256
MAX_RANK = 1000
MAX_MODIFIER_SETS = 64
MAX_MODIFIERS_PER_SET = 64

Skills = Annotated[list[Id], Field(max_length=MAX_SKILLS)]
Rank = Annotated[int, Field(strict=True, ge=1, le=MAX_RANK)]
Ranks = Annotated[dict[Id, Rank | None], Field(max_length=MAX_SKILLS)]
ModifierSet = Annotated[list[Modifier], Field(max_length=MAX_MODIFIERS_PER_SET)]

router = APIRouter(prefix="/characters", tags=["characters"])


class SavedEffect(BaseModel):
    id: str
    stacks: int
    ends_at_ms: int | None


class SavedPet(BaseModel):
    """A lasting pet. `order` is the one that it comes back with."""

    slot: str
    archetype: str
    health: float
    mana: float
    order: Literal["follow", "stay"]
    cooldowns: dict[str, int]
    effects: list[SavedEffect]


class SavedState(BaseModel):
    """As of the last save. Deadlines are in Unix milliseconds. Only a level has `y`."""

    zone: str
    x: float
    y: float | None = sparse(None)
    z: float
    yaw: float
    health: float
    mana: float
    cooldowns: dict[str, int]
    effects: list[SavedEffect] = []
    pets: list[SavedPet] = []


class CharacterPatch(Model):
    """A merge patch: what is left out stays as it is."""

    name: Claim | None = None
    """Overrides the name in its tokens. Null follows them again, from its next join."""
    archetype: Id | None = None
    """Giving one also creates a character that has never joined."""
    team: Team | None = None
    """Null restores the archetype's."""
    party: Team | None = None
    """Characters with the same one are a party. Null leaves it."""
    zone: ZoneName | None = None
    """A zone or an open instance. An online character goes there on the same socket."""
    leave_instance: Flag = False
    """If it is in a private instance, it goes back to the zone and place that it came from."""
    skills: Skills | None = None
    """All that it knows. Null follows the archetype's list again."""
    grant_skills: Skills = Field(default_factory=list)
    """Added to what it knows, whatever others grant at the same time."""
    revoke_skills: Skills = Field(default_factory=list)
    """Taken from what it knows."""
    modifiers: dict[Id, ModifierSet | None] | None = None
    """Each named set is replaced whole, or removed by null. Null removes all sets."""
    ranks: Ranks | None = None
    """By skill. Null makes one, or all, rank 1 again."""
    talents: Ranks | None = None
    """The rank of each talent. Null takes one away, or all."""
    data: Data | None = None
    """For all who see it. Each key is replaced whole, or removed by null. Null removes all."""
    private_data: Data | None = None
    """Likewise, for its own client alone."""
    sub: str | None = None
    """May only be repeated."""
    online: bool | None = None
    """Ignored, so that what GET returns can be sent back."""
    came_from: str | None = None
    """Ignored, so that what GET returns can be sent back."""
    saved: SavedState | None = None
    """Ignored, so that what GET returns can be sent back."""


class CharacterView(BaseModel):
    """`online` while a zone has it, which includes lingering. No `saved` before it has played."""

    sub: str
    name: str
    archetype: str
    team: str | None
    party: str | None
    zone: str
    came_from: str | None = sparse(None)
    """In a private instance, the zone that it goes back to."""
    skills: list[str]
    ranks: dict[str, int]
    talents: dict[str, int]
    modifiers: dict[str, list[Modifier]]
    data: dict[str, Any]
    private_data: dict[str, Any]
    online: bool
    saved: SavedState | None


@router.get("/{sub:path}")
async def get_character(sub: Sub, backend: WithBackend) -> CharacterView:
    """One character."""
    character = await backend.store.characters.find(sub)
    if character is None:
        raise ApiError(404, f"no character {sub!r}")
    _, pack = await backend.live()
    return await _show(backend, character, pack)


@router.patch(
    "/{sub:path}", responses={201: {"model": CharacterView}}, openapi_extra=takes(CharacterPatch)
)
async def patch_character(
    sub: Sub, body: JsonObject, backend: WithBackend, response: Response
) -> CharacterView:
    """Change a character. An online one has the change before the answer. Idempotent."""
    patch = parse_model(CharacterPatch, body)
    if patch.model_fields_set and patch.model_fields_set <= {"online", "saved", "came_from"}:
        reason = "can't be changed here; edit the character's entity, or delete the character"
        raise invalid(*(Problem((field,), reason) for field in sorted(patch.model_fields_set)))
    _, pack = await backend.live()
    characters = backend.store.characters

    async def attempt() -> Character:
        old = await characters.find(sub)
        if (replaced := await backend.store.idempotency.marked(sub)) is not None:
            response.status_code = 201 if replaced == "0" else 200
            return await _as_left(backend, sub)
        if old is not None:
            profile = structs.replace(profile_of(old), sub=sub)  # Mends a copy of another's.
            zone, revision = old.zone, old.revision
        elif patch.archetype is not None:
            profile, zone, revision = Profile(sub, sub, patch.archetype), pack.defaults.zone, 0
        else:
            # Guessing one would override the archetype in the token of its first join.
            raise ApiError(404, f"no character {sub!r}; give an `archetype` to create it")
        # A stored zone that has since closed may be repeated, as GET still returns it.
        problems = await backend.check_zone(None if old and patch.zone == zone else patch.zone)
        if problems := [*_check(patch, profile, pack), *problems]:
            raise invalid(*problems)
        profile = _apply(patch, profile, pack)
        if problems := list(_check_size(profile)):
            backend.metrics.counters["characters_too_large"] += 1
            raise invalid(*problems)
        to_zone = patch.zone or zone
        if old and patch.leave_instance and is_private(zone):
            to_zone = await characters.way_out(old, await backend.catalog())
        if not (is_private(zone) and is_private(to_zone)):
            enters = old and is_private(to_zone)
            profile = structs.replace(profile, came_from=zone if enters else None)
        data = profile.data, profile.private_data
        new = await characters.write_profile(
            sub, encode(profile), to_zone, revision, data=data, write=writes.current()
        )
        response.status_code = 201 if old is None else 200
        return new

    character = await backend.rewrite(f"character {sub!r}", attempt)
    await _tell_zone(backend, sub, character.holder)
    if character.holder:
        # Its zone puts back a record that Redis loses, but maybe as it was before this change.
        now = await characters.find(sub)
        if now and now.created == character.created and now.revision < character.revision:
            raise ApiError(503, "Redis has lost the change; make it again")
    return await _show(backend, character, pack)


@router.delete("/{sub:path}", status_code=204)
async def delete_character(sub: Sub, backend: WithBackend) -> None:
    """Forget a character and its kills, and close its socket with 4004. Idempotent."""
    characters, earlier = backend.store.characters, await backend.store.idempotency.marked(sub)
    character = await characters.delete(sub, writes.current()) if earlier is None else None
    try:
        await _tell_zone(backend, sub, character.holder if character else earlier)
    except ApiError:
        # A zone can't confirm anything while Redis is full, and follows once it has room.
        if not await write_refusal(backend.store.connection):
            raise
    if earlier is not None and await characters.get(sub):
        return  # It has been created again since, and keeps its kills.
    catalog = await backend.store.content.catalog()
    for zone in catalog.zones if catalog else ():
        await backend.store.game_events.forget(zone, sub)


async def _as_left(backend: Backend, sub: str) -> Character:
    """For a repeat of a patch that was stored and never answered."""
    if (character := await backend.store.characters.find(sub)) is None:
        raise ApiError(404, f"character {sub!r} took this change, and has been deleted since")
    return character


def _check(patch: CharacterPatch, profile: Profile, pack: Pack) -> Iterator[Problem]:
    """Only what the patch says is checked: a skill since cut from the pack must not block it."""
    if patch.sub not in (None, profile.sub):
        yield Problem(("sub",), f"must be {profile.sub!r}, as in the path, or be left out")
    for field in ("archetype", "zone"):
        if field in patch.model_fields_set and getattr(patch, field) is None:
            yield Problem((field,), "can't be null")
    if patch.leave_instance and patch.zone:
        yield Problem(("leave_instance",), "can't go with `zone`")
    yield from check_name(("archetype",), "archetype", patch.archetype, pack.archetypes)
    skills = {*pack.skills, *(profile.skills or ())}
    for field in ("skills", "grant_skills", "revoke_skills"):
        for index, skill in enumerate(getattr(patch, field) or ()):
            yield from check_name((field, index), "skill", skill, skills)
    for index, skill in enumerate(patch.revoke_skills):
        if skill in patch.grant_skills:
            yield Problem(("revoke_skills", index), f"{skill!r} is also in `grant_skills`")
    for skill in patch.ranks or ():
        yield from check_name(("ranks", skill), "skill", skill, {*pack.skills, *profile.ranks})
    for name, rank in (patch.talents or {}).items():
        yield from check_name(("talents", name), "talent", name, {*pack.talents, *profile.talents})
        talent = pack.talents.get(name)
        if talent and rank and rank > talent.max_rank and rank != profile.talents.get(name):
            yield Problem(("talents", name), f"must be at most its `max_rank` ({talent.max_rank})")
    for name, modifiers in (patch.modifiers or {}).items():
        for index, modifier in enumerate(modifiers or ()):
            path = ("modifiers", name, index, "attribute")
            yield from check_name(path, "attribute", modifier.attribute, pack.all_attributes)


def _apply(patch: CharacterPatch, profile: Profile, pack: Pack) -> Profile:
    given = patch.model_fields_set
    changes: dict[str, Any] = {
        field: getattr(patch, field) for field in given & {"archetype", "team", "party", "skills"}
    }
    if "name" in given:
        changes["name"] = patch.name or profile.sub
    for field in given & {"modifiers", "ranks", "talents"}:
        edits = getattr(patch, field)
        merged = {} if edits is None else getattr(profile, field) | edits
        changes[field] = {name: each for name, each in merged.items() if each is not None}
    for field in sorted(given & {"data", "private_data"}):
        try:
            changes[field] = patched(getattr(profile, field), getattr(patch, field))
        except ValueError as error:
            raise invalid(Problem((field,), str(error))) from None
    profile = structs.replace(profile, **changes)

    known = _known_skills(profile, pack)
    wanted = dict.fromkeys([*known, *patch.grant_skills])
    skills = [skill for skill in wanted if skill not in patch.revoke_skills]
    return profile if skills == known else structs.replace(profile, skills=skills)


def _check_size(profile: Profile) -> Iterator[Problem]:
    if len(profile.skills or ()) > MAX_SKILLS:
        yield Problem(("grant_skills",), f"a character can know at most {MAX_SKILLS} skills")
    if len(profile.ranks) > MAX_SKILLS:
        yield Problem(("ranks",), f"a character can have ranks in at most {MAX_SKILLS} skills")
    if len(profile.talents) > MAX_TALENTS:
        yield Problem(("talents",), f"a character can have at most {MAX_TALENTS} talents")
    if len(profile.modifiers) > MAX_MODIFIER_SETS:
        yield Problem(("modifiers",), f"a character can have at most {MAX_MODIFIER_SETS} sets")


def _known_skills(profile: Profile, pack: Pack) -> list[str]:
    if profile.skills is not None:
        return profile.skills
    archetype = pack.archetypes.get(profile.archetype)
    return list(archetype.skills) if archetype else []


async def _tell_zone(backend: Backend, sub: str, holder: str | None) -> None:
    lease = await backend.store.leases.find(holder) if holder else None
    if lease is None:
        return
    try:
        await backend.calls.reread(lease.zone, sub)
    except CallError as error:
        detail = f"the change is stored, but zone {lease.zone!r} has not confirmed it: {error}"
        raise ApiError(503, detail) from None


async def _show(backend: Backend, character: Character, pack: Pack) -> CharacterView:
    profile, state = profile_of(character), state_of(character)
    return CharacterView(
        sub=character.sub,
        name=profile.name,
        archetype=profile.archetype,
        team=profile.team,
        party=profile.party,
        zone=character.zone,
        came_from=profile.came_from if is_private(character.zone) else None,
        skills=_known_skills(profile, pack),
        ranks=profile.ranks,
        talents=profile.talents,
        modifiers=profile.modifiers,
        data=from_text(profile.data),
        private_data=from_text(profile.private_data),
        online=await backend.store.characters.live_holder(character) is not None,
        saved=None if state is None else _show_saved(state),
    )


def _show_saved(state: CharacterState) -> SavedState:
    return SavedState(
        zone=state.zone,
        x=state.x,
        y=state.y,
        z=state.z,
        yaw=state.yaw,
        health=state.health,
        mana=state.mana,
        cooldowns=_show_cooldowns(state),
        effects=_show_effects(state),
        pets=[
            SavedPet(
                slot=pet.slot,
                archetype=pet.archetype,
                health=pet.health,
                mana=pet.mana,
                order="stay" if pet.stays else "follow",
                cooldowns=_show_cooldowns(pet),
                effects=_show_effects(pet),
            )
            for pet in state.pets
        ],
    )


def _show_cooldowns(body: SavedBody) -> dict[str, int]:
    """The other keys are the rules' own: groups, lockouts and windows."""
    return {key: at for key, at in body.cooldowns.items() if not key.startswith("@")}


def _show_effects(body: SavedBody) -> list[SavedEffect]:
    return [
        SavedEffect(id=each.effect_id, stacks=each.stacks, ends_at_ms=each.ends_at_ms)
        for each in body.effects
    ]
