"""Run benchmark cases, and exit with 1 if one misses what it must reach or did not do the work."""

import argparse
import platform
import signal
import sys
from pathlib import Path

import psutil
from rich.console import Console

import affray_combat
from affray_gateway.file_limit import raise_file_limit
from bench import chart
from bench.cases import CASES, USUAL
from bench.findings import Findings, Options
from bench.processes import BenchError


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        "python -m bench",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add, usual = parser.add_argument, Options()
    add("cases", nargs="*", default=USUAL, metavar="CASE", help=f"any of: {', '.join(CASES)}")
    add("--seconds", type=float, default=usual.seconds, help="each window")
    add("--rounds", type=int, default=usual.rounds, help="windows to measure")
    add("--scale", type=float, default=usual.scale, help="multiplies the players, but for horde's")
    add("--size", choices=("full", "tenth"), help="run horde at only this size")
    add("--minutes", type=float, default=usual.minutes, help="the length of soak")
    add(
        "--against",
        metavar="BUILD",
        help="a commit, or a folder with a .venv, for rules and check to run too",
    )
    add("--chart", type=Path, default=Path("dist/bench.png"), help="where to draw the chart")
    given = parser.parse_args(arguments)
    if unknown := [name for name in given.cases if name not in CASES]:
        parser.error(f"no case is named {unknown[0]}; choose from {', '.join(CASES)}")
    if not (min(given.seconds, given.rounds) >= 1 and min(given.scale, given.minutes) >= 0.01):
        parser.error("give at least 1 for --seconds and --rounds, 0.01 for --scale and --minutes")
    options = Options(
        given.seconds, given.rounds, given.scale, given.size, given.minutes, given.against
    )

    raise_file_limit(65_536)
    print(f"{platform.platform()}, {psutil.cpu_count()} cores, Python {platform.python_version()}")
    findings = Findings()
    for name in given.cases:
        print(f"\n{name}:", flush=True)
        rules = _rules_source()
        try:
            CASES[name](options, findings)
        except BenchError as error:
            findings.problems.append(f"{name}: {error}")
        if _rules_source() != rules:
            findings.problems.append(
                f"{name}: the source of affray_combat changed meanwhile, so servers that started "
                "later were another build, which takes no load and replays no journal"
            )
    Console(width=110).print("", findings.table(), "")
    for title, values in findings.bars.items():
        print(f"{title}: {', '.join(f'{name} {value:,.1f}' for name, value in values.items())}")
    if findings.bars:
        chart.draw(findings.bars, given.chart)
        print(f"Chart: {given.chart}")
    failures = findings.failures()
    print("\n".join(f"FAILED: {failure}" for failure in failures) or "Passed.")
    return int(bool(failures))


def _rules_source() -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in Path(affray_combat.__file__).parent.rglob("*.py")}


if __name__ == "__main__":
    # Leave by an exception, so that the services are stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
