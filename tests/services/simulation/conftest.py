import pytest


@pytest.fixture(autouse=True)
def eager_workers(monkeypatch):
    """On a loaded machine, a worker of the lowest priority hardly runs."""
    monkeypatch.setenv("AFFRAY_SIMULATION_NICE", "0")
    monkeypatch.setenv("AFFRAY_SIMULATION_WORKERS", "1")
