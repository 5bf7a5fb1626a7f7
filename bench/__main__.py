"""Run benchmark cases, and exit with 1 if one misses its target or did not do the work."""

import argparse
import platform
import signal
import sys

import psutil

from bench.cases import CASES
from bench.processes import BenchError


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any of: {', '.join(CASES)}")
    parser.add_argument("--bots", type=int, default=1000, help="overhead's players (default 1000)")
    parser.add_argument("--seconds", type=float, default=6, help="each window (default 6)")
    parser.add_argument("--rounds", type=int, default=5, help="windows to measure (default 5)")
    parser.add_argument("--size", choices=("full", "tenth"), help="run horde at only this size")
    options = parser.parse_args()
    if unknown := [name for name in options.cases if name not in CASES]:
        parser.error(f"no case is named {unknown[0]}; choose from {', '.join(CASES)}")
    if min(options.bots, options.seconds, options.rounds) < 1:
        parser.error("--bots, --seconds and --rounds must be at least 1")

    # Leave by an exception, so that the services are stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(f"{platform.platform()}, {psutil.cpu_count()} cores, Python {platform.python_version()}")
    failed = False
    for name in options.cases or CASES:
        print(f"\n{name}: ", end="")
        try:
            problems = CASES[name](options)
        except BenchError as error:
            problems = [str(error)]
        print("\n".join(f"FAILED: {problem}" for problem in problems) or "Passed.")
        failed |= bool(problems)
    return int(failed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
