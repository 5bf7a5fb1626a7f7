"""Fighting a job in worker processes, which are started for it and end with it."""

import asyncio
from collections.abc import Callable, Iterator, Sequence

import msgspec

from affray_combat.balance.matchups import Batch, Fought
from affray_combat.balance.report import Report
from affray_services.simulation.job import Job
from affray_services.simulation.settings import SimulationSettings
from affray_services.worker_process import WorkerError, running


class SimulationError(Exception):
    """A run could not be finished. The message is one line."""


class OutOfTime(SimulationError):
    pass


async def simulate(
    job: Job,
    plugins: Sequence[str],
    settings: SimulationSettings,
    on_progress: Callable[[int], None],
) -> Report:
    """`on_progress` gets the number of fights done. Cancelling this ends the workers."""
    fought: dict[int, Fought] = {}
    queue, done = enumerate(job.batches), 0

    def finished(index: int, result: Fought) -> None:
        nonlocal done
        fought[index] = result
        done += job.batches[index].count
        on_progress(done)

    setup = await asyncio.to_thread(_setup, job, plugins)
    try:
        async with asyncio.timeout(settings.simulation_seconds), asyncio.TaskGroup() as group:
            for _ in range(min(settings.simulation_workers, len(job.batches))):
                group.create_task(_drive(setup, queue, finished, settings.simulation_nice))
    except TimeoutError:
        limit = f"{settings.simulation_seconds:g} s (AFFRAY_SIMULATION_SECONDS)"
        progress = f"{done} of {job.total} fights"
        raise OutOfTime(f"stopped at {progress}, after {limit}; ask for fewer runs") from None
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return await asyncio.to_thread(job.report, [fought[index] for index in sorted(fought)])


def _setup(job: Job, plugins: Sequence[str]) -> bytes:
    packs = [pack.to_json().decode() for pack in job.packs]
    levels = [level.data for level in job.levels]
    return msgspec.json.encode([plugins, job.plan.model_dump_json(), packs, levels])


async def _drive(
    setup: bytes,
    queue: Iterator[tuple[int, Batch]],
    finished: Callable[[int, Fought], None],
    nice: int,
) -> None:
    try:
        async with running("affray_services.simulation.worker", nice) as worker:
            await worker.send(setup)
            for index, batch in queue:
                await worker.send(msgspec.json.encode(batch))
                finished(index, msgspec.json.decode(await worker.receive(), type=Fought))
    except WorkerError as error:
        raise SimulationError(str(error)) from None
