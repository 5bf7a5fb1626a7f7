"""Balance runs: starting one, following it, its report, and cancelling it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.responses import HTMLResponse

from affray_combat.balance.plan import Plan
from affray_combat.balance.report import Report
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError, parse_model
from affray_combat.content.problems import Problem
from affray_services.admin.backend import Backend, WithBackend
from affray_services.admin.bodies import JsonObject, takes
from affray_services.admin.errors import ApiError, invalid
from affray_services.admin.forms import patched_pack
from affray_services.merging.renumbering import renumbered
from affray_services.pack_diff import outline
from affray_services.plugins import parse_watched
from affray_services.settings import load_settings
from affray_services.simulation import page
from affray_services.simulation.job import Job
from affray_services.simulation.models import Simulation, SimulationRequest
from affray_services.simulation.runs import ID_DIGITS, QueueFull, Runs
from affray_services.simulation.settings import SimulationSettings
from affray_services.store import writes
from affray_services.store.simulations import Run, Simulations


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    backend: Backend = app.state.backend
    store, settings = Simulations(backend.store), load_settings(SimulationSettings)
    app.state.runs = Runs(store, backend.settings.plugins, settings, backend.metrics.counters)
    try:
        yield
    finally:
        await app.state.runs.close()


async def _runs(request: Request) -> Runs:
    runs: Runs = request.app.state.runs
    return runs


WithRuns = Annotated[Runs, Depends(_runs)]

router = APIRouter(prefix="/simulations", tags=["simulations"], lifespan=_lifespan)


@router.post("", status_code=202, response_model=Simulation, openapi_extra=takes(SimulationRequest))
async def start_simulation(
    body: JsonObject, backend: WithBackend, runs: WithRuns, response: Response
) -> Run:
    """Fight a draft beside the live version. Nothing is published."""
    write = writes.current()
    earlier = await runs.store.get(writes.new_id(write, ID_DIGITS)) if write else None
    run = earlier or await _start(body, backend, runs)
    response.headers["Location"] = f"/v1/simulations/{run.id}"
    return run


@router.get("/{id}", response_model=Simulation)
async def get_simulation(id: str, runs: WithRuns) -> Run:
    """How a run stands."""
    if (run := await runs.store.get(id)) is None:
        raise _missing(id)
    return run


@router.delete("/{id}", response_model=Simulation)
async def cancel_simulation(id: str, runs: WithRuns) -> Run:
    """Stop a run. One that has ended stays as it is."""
    await runs.store.update(id, "cancelled")
    return await get_simulation(id, runs)


@router.get("/{id}/report", response_model=Report)
async def get_simulation_report(id: str, runs: WithRuns) -> Response:
    """What a run that is done found."""
    return Response(await _report(id, runs), media_type="application/json")


@router.get("/{id}/report.html", response_class=HTMLResponse)
async def get_simulation_page(id: str, runs: WithRuns) -> Response:
    """The report as one page with charts. It has no script, and loads nothing."""
    report = await _report(id, runs)
    text = await asyncio.to_thread(lambda: page.render(Report.model_validate_json(report)))
    return HTMLResponse(text, headers={"Content-Security-Policy": page.POLICY})


async def _start(body: dict[str, Any], backend: Backend, runs: Runs) -> Run:
    version, live = await backend.live()
    job = await asyncio.to_thread(_job, body, live, version)
    job = replace(job, levels=tuple([await backend.level(each) for each in job.level_entries]))
    try:
        return await runs.start(job, version)
    except QueueFull as error:
        raise ApiError(429, str(error)) from None


def _missing(id: str) -> ApiError:
    return ApiError(404, f"no simulation {id!r}; old ones are dropped")


async def _report(id: str, runs: Runs) -> bytes:
    run = await get_simulation(id, runs)
    if run.status != "done":
        why = f": {run.error}" if run.error else ""
        raise ApiError(409, f"there is no report, since the status is {run.status}{why}")
    if (report := await runs.store.report(id)) is None:
        raise _missing(id)
    return report


def _job(body: dict[str, Any], live: Pack, version: int) -> Job:
    request, draft = parse_model(SimulationRequest, body), None
    if request.patch is not None and request.pack is not None:
        raise invalid(Problem(("pack",), "give the draft as `patch` or as `pack`, not both"))
    try:
        if request.pack is not None:
            draft = parse_watched(renumbered(outline(live), request.pack), live)
        elif request.patch is not None:
            source = outline(live)
            draft = parse_watched(renumbered(source, patched_pack(source, request.patch)), live)
    except PackError as error:
        field = "patch" if request.pack is None else "pack"
        raise invalid(*(Problem((field, *p.path), p.message) for p in error.problems)) from None
    plan = Plan(**{name: getattr(request, name) for name in Plan.model_fields})
    return Job.prepare(plan, live, f"version {version}", draft)
