import os
from pathlib import Path

import pytest

# Kernels have no bounds checks of their own. Child processes inherit this too.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")

pytest_plugins = [
    f"tests.support.{path.stem}"
    for path in sorted((Path(__file__).parent / "support").glob("*.py"))
    if "fixture" in path.read_text(encoding="utf-8")
]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI every outside program is installed, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report
