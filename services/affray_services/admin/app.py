"""The routes put together, behind the guard, and their OpenAPI document."""

import json
import re
from copy import deepcopy
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI

from affray_services.admin import (
    audit,
    casts,
    characters,
    content,
    doors,
    edits,
    entities,
    given_up,
    health,
    history,
    instances,
    kicks,
    level_map,
    levels,
    messages,
    recordings,
    replays,
    simulations,
    text,
    tokens,
    zones,
)
from affray_services.admin.arena import routes as arena
from affray_services.admin.backend import Backend
from affray_services.admin.console import routes as console
from affray_services.admin.errors import ErrorBody, handle_errors
from affray_services.admin.forms import describe_keywords
from affray_services.admin.guard import Guard
from affray_services.admin.idempotency import describe_key
from affray_services.admin.roles import needed_role

_ERRORS: dict[int | str, dict[str, Any]] = {
    401: {"model": ErrorBody, "description": "The admin token is missing or wrong"},
    403: {"model": ErrorBody, "description": "The token's role is below `x-role`"},
    422: {"model": ErrorBody, "description": "The request is not valid, and changed nothing"},
    503: {"model": ErrorBody, "description": "Redis or the zone is away"},
    "default": {"model": ErrorBody, "description": "Any other refusal"},
}
_SCHEMA_NAMES = {
    "affray_services__pack_diff__Change": "affray_services__admin__changes__Change",
    "Apply": "ApplyEffect",
    "Area": "PlaceArea",
    "Damage": "DealDamage",
    "Dash": "Travel",
    "Gauge": "ChangeGauge",
    "Heal": "RestoreHealth",
    "KnockBack": "Displace",
    "Mana": "ChangeMana",
    "Open": "OpenWindow",
    "Remove": "RemoveEffect",
    "Terrain": "ChangeTerrain",
    "Travel": "ChangeZone",
}
"""Generated clients use the schemas' names, so those stay when a class is renamed or moves."""


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Add the guard's token, roles and key, and put `bodies.takes`'s schemas with the rest."""
        document = deepcopy(super().openapi())  # FastAPI keeps its own.
        components = document["components"]
        components["securitySchemes"] = {"admin_token": {"type": "http", "scheme": "bearer"}}
        document["security"] = [{"admin_token": []}]
        for path, operations in document["paths"].items():
            for method, operation in operations.items():
                if path.startswith("/v1"):
                    operation["x-role"] = needed_role(method.upper(), path)
                    if operation["x-role"] != "read-only":
                        describe_key(method.upper(), operation)
                for body in operation.get("requestBody", {}).get("content", {}).values():
                    components["schemas"] = body["schema"].pop("$defs", {}) | components["schemas"]
        _type_maps(components["schemas"])
        describe_keywords(components["schemas"])
        return _with_pinned_names(document)


def _with_pinned_names(document: dict[str, Any]) -> dict[str, Any]:
    def pinned(name: str) -> str:
        return _SCHEMA_NAMES.get(name, name)

    reference = r"(?<=#/components/schemas/)\w+"
    copy: dict[str, Any] = json.loads(
        re.sub(reference, lambda name: pinned(name[0]), json.dumps(document))
    )
    copy["components"]["schemas"] = {
        pinned(name): schema | {"title": pinned(name)} if schema.get("title") == name else schema
        for name, schema in copy["components"]["schemas"].items()
    }
    return copy


def _type_maps(schema: Any) -> None:
    """Client generators type a map by `additionalProperties`, and ignore `patternProperties`."""
    if isinstance(schema, dict):
        if "patternProperties" in schema:
            [schema["additionalProperties"]] = schema.pop("patternProperties").values()
        schema = list(schema.values())
    if isinstance(schema, list):
        for inner in schema:
            _type_maps(inner)


def create_app(backend: Backend) -> FastAPI:
    settings = backend.settings
    app = _App(
        title="Affray admin API",
        version=version("affray"),
        # FastAPI's own pages load their scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        separate_input_output_schemas=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.backend = backend
    tuning = (content, edits, text, history, levels, simulations, recordings, replays)
    places = (zones, instances, given_up, entities, doors, level_map, messages)
    for module in (*tuning, audit, tokens, characters, kicks, casts, *places):
        app.include_router(module.router, prefix="/v1", responses=_ERRORS)
    app.include_router(console.router)
    if settings.play_url:
        app.include_router(arena.router)
    if settings.ops_on_main_port:
        app.include_router(health.router)
    handle_errors(app)
    app.add_middleware(Guard, backend)
    return app
