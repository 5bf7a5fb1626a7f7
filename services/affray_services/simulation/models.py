"""The bodies of the simulation routes."""

from typing import Any

from pydantic import BaseModel

from affray_combat.balance.plan import Plan
from affray_services.store.simulations import Status


class SimulationRequest(Plan):
    """A plan and a draft. With neither `patch` nor `pack`, the live version is measured alone."""

    patch: dict[str, Any] | None = None
    """The draft, as a JSON merge patch of the live pack."""
    pack: dict[str, Any] | None = None
    """The draft, as a whole pack."""


class Simulation(BaseModel):
    """How a run stands. `done` and `total` count fights, and `error` says why it failed."""

    id: str
    status: Status
    done: int
    total: int
    live_version: int
    error: str | None = None
