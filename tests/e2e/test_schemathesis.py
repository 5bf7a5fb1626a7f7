"""Generated requests, good and bad, to every route of a running stack: none may cause a 5xx."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.raw_player import join
from tests.support.stack import Stack, environment

# SCHEMATHESIS_EXAMPLES=100 makes a longer search, with a new seed.
EXAMPLES = os.environ.get("SCHEMATHESIS_EXAMPLES")


def configuration(entity):
    """Real names part of the time, or most requests would end at a 404."""
    names = {
        "zone": ["training"],
        "sub": ["ada"],
        "version": [1],
        "id": ["whirlwind", "stun", "shell", "dummy", entity],
    }
    tables = [f"[dictionaries.{name}]\nvalues = {values}" for name, values in names.items()]
    uses = [f'"path.{name}" = {{ dictionary = "{name}", probability = 0.7 }}' for name in names]
    return "\n".join([*tables, "[parameters]", *uses])


@pytest.mark.timeout(1500)
async def test_schemathesis_finds_no_server_error(tmp_path):
    with Stack(tmp_path) as stack:
        async with join(stack.game_url, stack.token("ada")):
            body = {"archetype": "dummy", "x": 5, "z": 5}
            dummy = stack.call("POST", "/v1/zones/training/entities", body)
        (tmp_path / "schemathesis.toml").write_text(configuration(dummy["id"]))
        paths = stack.call("GET", "/openapi.json")["paths"]
        count = sum(len(paths[path]) for path in paths if path.startswith("/v1"))
        done = subprocess.run(
            [
                *(Path(sys.executable).with_name("schemathesis"), "run"),
                f"{stack.admin_url}/openapi.json",
                *("--header", f"Authorization: {stack.admin.headers['authorization']}"),
                *("--include-path-regex", "^/v1", "--checks", "not_a_server_error"),
                *("--phases", "fuzzing", "--mode", "all", "--no-shrink", "--no-color"),
                *("--suppress-health-check", "all", "--request-timeout", "120"),
                *(("--max-examples", EXAMPLES) if EXAMPLES else ("-n", "5", "--seed", "1")),
            ],
            cwd=tmp_path,
            env=environment(NO_PROXY="127.0.0.1"),
            capture_output=True,
            text=True,
        )
        print(done.stdout, done.stderr)
        assert done.returncode == 0
        assert f"Tested: {count}" in done.stdout
        assert "Traceback" not in stack.output
