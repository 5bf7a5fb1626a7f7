"""Runs `affray bots` against a server, and measures CPU while the load is steady."""

import subprocess
import time
from dataclasses import dataclass

import msgspec

from affray_cli.bots.report import Report
from bench.processes import Group, Program
from bench.stack import AFFRAY

# The first seconds hold everybody's `enter`, and the last ones the bots' leaving.
_WARM_UP_S = 2.0
_COOL_DOWN_S = 1.0
_EXIT_TIMEOUT_S = 30.0


@dataclass(frozen=True)
class Load:
    """What the bots received, and the share of a core that each program used meanwhile."""

    report: Report
    cores: dict[str, float]

    @property
    def frames_per_s(self) -> float:
        return self.report.frames / self.report.seconds

    @property
    def frame_bytes(self) -> float:
        return self.report.bytes_received / self.report.frames

    @property
    def requests_per_s(self) -> float:
        report = self.report
        return (report.moves + report.attacks + report.casts) / report.seconds


def frame_cpu_us(loads: list[Load], *names: str) -> float:
    """The named programs' total CPU time over the total of frames, in windows of one length."""
    cores = sum(load.cores[name] for load in loads for name in names)
    return cores / sum(load.frames_per_s for load in loads) * 1e6


def measure(
    group: Group, servers: list[Program], url: str, count: int, seconds: float, *flags: str
) -> Load:
    length_s = _WARM_UP_S + seconds + _COOL_DOWN_S
    options = ("--url", url, "--count", count, "--seconds", length_s, "--json", *flags)
    bots = group.start("bots", *AFFRAY, "bots", *options)
    bots.wait_until(lambda: b"bots joined" in bots.stderr.read_bytes())
    time.sleep(_WARM_UP_S)

    programs = [*servers, bots]
    started = time.monotonic()
    before = {program.name: program.cpu_s() for program in programs}
    time.sleep(seconds)
    window_s = time.monotonic() - started
    cores = {p.name: (p.cpu_s() - before[p.name]) / window_s for p in programs}

    try:
        status = bots.process.wait(_EXIT_TIMEOUT_S)
    except subprocess.TimeoutExpired:
        raise bots.failure("did not end") from None
    if status:
        raise bots.failure("failed")
    report = msgspec.json.decode(bots.stdout.read_bytes(), type=Report)
    if not report.frames:
        raise bots.failure("received no frames")
    return Load(report, cores)
