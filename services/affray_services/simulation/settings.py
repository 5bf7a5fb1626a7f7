"""How much of the machine a balance run may take."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Final

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

MAX_WORKERS: Final = 64
WORKER_BYTES: Final = 400 * 2**20
"""What a worker can need while it compiles kernels. The API itself is given as much."""

_CGROUP: Final = Path("/sys/fs/cgroup")


def usable_workers(cgroup: Path = _CGROUP) -> int:
    """One for each core, or fewer if a container's limits would throttle or kill the parent."""
    has_affinity = hasattr(os, "sched_getaffinity")
    bounds = [MAX_WORKERS, len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1]
    with suppress(OSError, ValueError):  # No such file, or `max`.
        quota, period = map(int, (cgroup / "cpu.max").read_text().split())
        bounds.append(quota // period)
    with suppress(OSError, ValueError):
        bounds.append(int((cgroup / "memory.max").read_text()) // WORKER_BYTES - 1)
    return max(min(bounds), 1)


class SimulationSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="AFFRAY_", env_ignore_empty=True)

    simulation_workers: int = Field(default_factory=usable_workers, ge=1, le=MAX_WORKERS)
    simulation_seconds: float = Field(default=600, gt=0, le=86_400)
    """A run that takes longer is stopped, and fails."""
    simulation_nice: int = Field(default=19, ge=0, le=19)
    """How far the workers' priority is lowered. On Windows, above 0 is the idle class."""
