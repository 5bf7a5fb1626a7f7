"""What happened in a recording: each character's requests, and why one hit or missed."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import APIRouter, FastAPI, Query, Request, Response

from affray_services.admin.backend import Backend, WithBackend
from affray_services.admin.recordings import file_of
from affray_services.admin.replayer import Replayer
from affray_services.replay.answers import ExplainedRequest, RecordedRequests
from affray_services.replay.worker import Question
from affray_services.settings import load_settings
from affray_services.simulation.settings import SimulationSettings


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    backend: Backend = app.state.backend
    nice = load_settings(SimulationSettings).simulation_nice
    app.state.replayer = Replayer(backend.settings.plugins, nice, backend.metrics.counters)
    try:
        yield
    finally:
        await app.state.replayer.close()


router = APIRouter(prefix="/recordings/{id}", tags=["recordings"], lifespan=_lifespan)


@router.get("/requests", response_model=RecordedRequests)
async def list_recorded_requests(
    id: str, request: Request, backend: WithBackend, character: str | None = None
) -> Response:
    """Replay it, and list its characters and the requests of one `character`."""
    return await _ask(id, Question(character), request, backend)


@router.get("/explanation", response_model=ExplainedRequest)
async def explain_recorded_request(
    id: str,
    character: str,
    seq: Annotated[int, Query(ge=0, le=2**53)],
    request: Request,
    backend: WithBackend,
) -> Response:
    """Replay it, and say why one request hit or missed."""
    return await _ask(id, Question(character, seq), request, backend)


async def _ask(id: str, question: Question, request: Request, backend: Backend) -> Response:
    replayer: Replayer = request.app.state.replayer
    file = await file_of(id, backend)
    answer = await replayer.ask(question, (id, file.size), file.pieces, request.is_disconnected)
    return Response(answer, media_type="application/json")
