"""A zone's entities: area queries, spawning, editing and effects."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from msgspec import UNSET, json, structs
from pydantic import BaseModel, ConfigDict, Field

from affray_combat.content.base import MAX_METRES, MAX_MS, Id, Model, Number, sparse
from affray_combat.content.data import Data, patched
from affray_combat.content.parse import parse_model
from affray_combat.content.problems import Problem
from affray_combat.content.steps import Stacks
from affray_combat.entities.views import EntityView
from affray_services.admin.backend import WithBackend
from affray_services.admin.bodies import JsonObject, takes
from affray_services.admin.claims import Claim, Sub, Team
from affray_services.admin.errors import invalid
from affray_services.admin.zones import known_zone
from affray_services.aoi import queries
from affray_services.zone.calls import CallError

MAX_RESULTS = 10_000
MIN_LIFETIME_MS = 100
"""A spawn must outlast the tick that makes it, or there would be nothing to answer with."""

_SHAPES: dict[str | None, type[queries.AreaQuery]] = {
    None: queries.AllQuery,
    "circle": queries.CircleQuery,
    "sector": queries.SectorQuery,
    "box": queries.BoxQuery,
    "ray": queries.RayQuery,
    "nearest": queries.NearestQuery,
}
# Farther than any two coordinates are apart.
_ANYWHERE = 10 * MAX_METRES
_READ_ONLY = {"id", "dead", "team", "sub", "name", "owner_sub", "party"}
# These change as time passes, so what was read a moment ago can't be held against them.
_IGNORED = {"effects", "tags", "gauges", "victim", "owner", "order", "pets", "expires_in_ms"}
_DATA = {"data", "private_data"}

Zone = Annotated[str, Depends(known_zone)]
EntityId = Annotated[int, Path(ge=0, lt=2**63)]
Coordinate = Annotated[float, Field(ge=-MAX_METRES, le=MAX_METRES)]
Reach = Annotated[float, Field(ge=0, le=_ANYWHERE)]

router = APIRouter(prefix="/zones/{zone}/entities", tags=["entities"])


class ActiveEffect(BaseModel):
    """`remaining_ms` is null if it has no end, and `source` if that is nobody in the zone."""

    model_config = ConfigDict(from_attributes=True)

    id: str
    stacks: int
    remaining_ms: int | None
    source: int | None


class Entity(BaseModel):
    """Current values. `sub` is a player's, and `victim` is whom a monster fights.

    A pet, a charmed monster and a player's summon have an `owner`. The first two have an `order`,
    and are among the owner's `pets`. Only in a level is there a `y`. A private spawn has an
    `owner_sub` or a `party`, and one with a lifetime has `expires_in_ms`.
    """

    model_config = ConfigDict(from_attributes=True)

    id: int
    archetype: str
    x: float
    y: float | None = sparse(None)
    z: float
    yaw: float
    health: float
    mana: float
    attributes: dict[str, float]
    dead: bool
    team: str | None
    sub: str | None
    name: str | None
    effects: list[ActiveEffect]
    tags: list[str]
    gauges: dict[str, float]
    victim: int | None
    owner: int | None = None
    order: Literal["attack", "follow", "stay"] | None = None
    pets: list[int] = []
    owner_sub: str | None = None
    party: str | None = None
    expires_in_ms: int | None = None
    data: dict[str, Any] = {}
    private_data: dict[str, Any] = {}


class EntityList(BaseModel):
    """Nearest first. `truncated` if there were more than `limit`."""

    entities: list[Entity]
    truncated: bool


class Area(Model):
    shape: Literal["circle", "sector", "box", "ray", "nearest"] | None = None
    """Without one, the whole zone."""
    x: Coordinate | None = None
    y: Coordinate | None = None
    """In a level, only those whose feet are within `height` of this. Any floor if not given."""
    z: Coordinate | None = None
    height: Reach = queries.FLOOR_HEIGHT
    """How far over or under `y`."""
    radius: Reach | None = None
    """Of a circle or sector, or how far to look for the nearest."""
    yaw: float = 0
    """Where a sector, box or ray points."""
    angle: Annotated[float, Field(gt=0, le=360)] | None = None
    """A sector's full width."""
    length: Reach | None = None
    """Of a box or ray, from the point along `yaw`."""
    width: Reach | None = None
    """A box's full width."""
    count: Annotated[int, Field(ge=1, le=MAX_RESULTS)] = 1
    """How many of the nearest."""
    limit: Annotated[int, Field(ge=1, le=MAX_RESULTS)] = 1000
    """The most entities to return."""


class NewEntity(Model):
    archetype: Id
    x: Coordinate
    y: Coordinate | None = None
    """In a level, it goes to the floor nearest to this. To the highest if not given."""
    z: Coordinate
    yaw: float = 0
    team: Team | None = None
    name: Claim | None = None
    """What clients are told that it is called."""
    owner_sub: Sub | None = None
    """Makes it private: it exists only for this character, and for the `party` if given."""
    party: Team | None = None
    """Makes it private: it exists only for this party's members, and for the owner if given."""
    lifetime_ms: Annotated[int, Field(strict=True, ge=MIN_LIFETIME_MS, le=MAX_MS)] | None = None
    """It is removed after this long."""
    data: Data = Field(default_factory=dict)
    """The game's own, for all who see it."""
    private_data: Data = Field(default_factory=dict)
    """The game's own, for the event stream, and for its owner's client."""


class EntityPatch(Model):
    """The shape of an entity. The fields from `id` to `party` may only be repeated."""

    archetype: Id | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    """In a level, it goes to the floor nearest to this. To the highest if not given."""
    z: Coordinate | None = None
    yaw: float | None = None
    health: Number | None = None
    """0 kills, and more than 0 revives."""
    mana: Number | None = None
    attributes: dict[Id, Number | None] = Field(default_factory=dict)
    """Base values, before modifiers. Null restores the archetype's."""
    data: Data | None = Field(default_factory=dict)
    """Of a spawn. Each key is replaced whole, or removed by null. Null removes all."""
    private_data: Data | None = Field(default_factory=dict)
    """Likewise."""
    id: int | None = None
    dead: bool | None = None
    team: str | None = None
    sub: str | None = None
    name: str | None = None
    owner_sub: str | None = None
    party: str | None = None
    effects: list[ActiveEffect] | None = None
    """Ignored, so that what GET returns can be sent back."""
    tags: list[str] | None = None
    """Ignored, so that what GET returns can be sent back."""
    gauges: dict[str, float] | None = None
    """Ignored, so that what GET returns can be sent back."""
    victim: int | None = None
    """Ignored, so that what GET returns can be sent back."""
    owner: int | None = None
    """Ignored, so that what GET returns can be sent back."""
    order: str | None = None
    """Ignored, so that what GET returns can be sent back."""
    expires_in_ms: int | None = None
    """Ignored, so that what GET returns can be sent back."""
    pets: list[int] | None = None
    """Ignored, so that what GET returns can be sent back."""


class NewEffect(Model):
    effect_id: Id
    stacks: Stacks = 1


async def _name_for_audit(zone: Zone, id: EntityId, request: Request, backend: WithBackend) -> None:
    """Before the write, which may remove the entity. The write reports its own failure."""
    with suppress(CallError):
        request.state.subject = _called(await backend.calls.get_entity(zone, id))


_NAMED = [Depends(_name_for_audit)]


@router.get("", response_model=EntityList)
async def find_entities(
    zone: Zone, area: Annotated[Area, Query()], backend: WithBackend
) -> Response:
    """The entities in an area."""
    found = await backend.calls.find(zone, _query(area), area.limit + 1)
    truncated = len(found) > area.limit
    backend.metrics.counters["queries_truncated"] += truncated
    for view in found:
        if view.y is None:
            view.y = UNSET  # type: ignore[assignment]
    # A model for each of 10,000 entities would hold up every other request for most of a second.
    body = json.encode({"entities": found[: area.limit], "truncated": truncated})
    return Response(body, media_type="application/json")


@router.post("", status_code=201, openapi_extra=takes(NewEntity))
async def spawn_entity(
    zone: Zone, body: JsonObject, backend: WithBackend, request: Request
) -> Entity:
    """Create an entity that no player controls, with its followers. 409 if the zone is full."""
    new = parse_model(NewEntity, body)
    texts: dict[str, Any] = {field: patched("", getattr(new, field)) for field in _DATA}
    view = await backend.calls.spawn(zone, **dict(new) | texts)
    request.state.subject = _called(view)
    return _show(view)


@router.get("/{id}")
async def get_entity(zone: Zone, id: EntityId, backend: WithBackend) -> Entity:
    """One entity, with its attributes after modifiers."""
    return _show(await backend.calls.get_entity(zone, id))


@router.patch("/{id}", openapi_extra=takes(EntityPatch))
async def patch_entity(
    zone: Zone, id: EntityId, body: JsonObject, backend: WithBackend, request: Request
) -> Entity:
    """Set what is given, all or nothing. Answers once a tick has applied it."""
    patch = parse_model(EntityPatch, body)
    if patch.model_fields_set and patch.model_fields_set <= _IGNORED:
        reason = "can't be changed here; use the entity's /effects"
        raise invalid(*(Problem((name,), reason) for name in sorted(patch.model_fields_set)))
    repeated = sorted(patch.model_fields_set & _READ_ONLY)

    async def check() -> None:
        now = await backend.calls.get_entity(zone, id)
        if changed := [name for name in repeated if getattr(patch, name) != getattr(now, name)]:
            raise invalid(*(Problem((name,), "can't be changed here") for name in changed))

    if repeated:
        await backend.store.idempotency.check_once(check)
    changes = patch.model_dump(exclude=_READ_ONLY | _IGNORED | _DATA)
    for field in _DATA:
        if (data := getattr(patch, field)) != {}:
            changes[field] = json.encode(data).decode()
    view = await backend.calls.edit(zone, id, **changes)
    request.state.subject = _called(view)
    return _show(view)


@router.delete("/{id}", status_code=204, dependencies=_NAMED)
async def delete_entity(zone: Zone, id: EntityId, backend: WithBackend) -> None:
    """Remove an entity that is not a player's."""
    await backend.calls.despawn(zone, id)


@router.post("/{id}/effects", dependencies=_NAMED, openapi_extra=takes(NewEffect))
async def give_effect(zone: Zone, id: EntityId, body: JsonObject, backend: WithBackend) -> Entity:
    """Apply an effect, from no source. 409 if the entity is dead or immune."""
    return _show(await backend.calls.give_effect(zone, id, **dict(parse_model(NewEffect, body))))


@router.delete("/{id}/effects/{effect_id}", status_code=204, dependencies=_NAMED)
async def take_effect(zone: Zone, id: EntityId, effect_id: str, backend: WithBackend) -> None:
    """Remove an effect, whoever applied it. Idempotent."""
    await backend.calls.take_effect(zone, id, effect_id)


def _query(area: Area) -> queries.AreaQuery:
    given = area.model_dump(exclude_none=True)
    if area.shape is None and given.keys() & {"x", "z", "radius", "angle", "length", "width"}:
        raise invalid(Problem(("shape",), "is required when an area is given"))
    if area.shape == "nearest":
        given.setdefault("radius", _ANYWHERE)
    kind = _SHAPES[area.shape]
    given["y"] = area.y
    names = [field.name for field in structs.fields(kind)]
    if missing := [name for name in names if name not in given]:
        raise invalid(
            *(Problem((name,), f"is required for shape={area.shape}") for name in missing)
        )
    return kind(**{name: given[name] for name in names})


def _called(view: EntityView) -> str:
    known_as = view.sub or f"{view.archetype} {view.id}"
    return known_as if view.name in (None, known_as) else f"{view.name} ({known_as})"


def _show(view: EntityView) -> Entity:
    return Entity.model_validate(view)
