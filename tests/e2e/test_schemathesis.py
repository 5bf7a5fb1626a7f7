"""Generated requests, good and bad, to every route of a running stack: none may cause a 5xx."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from affray_combat.content.loader import default_pack_dir, load_pack
from affray_services.admin.sections import SECTIONS
from affray_services.store import Store
from affray_services.store.given_up import GivenUp
from tests.support.level_packs import level_bytes, write_bridge
from tests.support.raw_player import eventually, join
from tests.support.stack import START_DEADLINE_S, Stack, environment

# SCHEMATHESIS_EXAMPLES=100 makes a longer search, with a new seed and no time limit.
EXAMPLES = os.environ.get("SCHEMATHESIS_EXAMPLES")
TRAINING = "/v1/zones/training"
# Generated keys are much alike, and one that is used again ends its request at a 422.
HOOKS = """
import uuid
import schemathesis

@schemathesis.hook
def before_call(context, case, kwargs):
    if (case.headers or {}).get("Idempotency-Key"):
        case.headers["Idempotency-Key"] = uuid.uuid4().hex
"""


def pack_with_spares(folder):
    """Entries that nothing uses. They are in version 1, so no rollback takes them away."""
    pack = load_pack(default_pack_dir()).model_dump(mode="json")
    pack["talents"] = {"knack": {"skill": next(iter(pack["skills"])), "cooldown_percent": -10}}
    pack["teams"] = {"traders": {}}
    for section in SECTIONS:
        entry = next(iter(pack[section].values()))
        pack[section] |= dict.fromkeys(("to_delete", "to_replace"), entry)
    pack.pop("levels", None)
    shutil.copytree(default_pack_dir(), folder, ignore=shutil.ignore_patterns("*.yaml"))
    pack["zones"]["bridge"] = {"level": write_bridge(folder)}
    (folder / "pack.yaml").write_text(json.dumps(pack))
    return folder


async def furnish(stack):
    """Make one of everything. Returns real ids, by the operations that take them."""

    def make(path, body=None):
        return stack.call("POST", path, body)["id"]

    async def record(sub):
        id = make(f"{TRAINING}/recordings")
        async with join(stack.game_url, stack.token(sub)) as player:
            await player.attack()
        stack.call("POST", f"/v1/recordings/{id}/stop")
        return id

    def is_done():
        return stack.call("GET", f"/v1/simulations/{run}")["status"] == "done"

    for sub in ("ada", "bob"):
        async with join(stack.game_url, stack.token(sub)):
            pass
    async with Store(stack.redis_url) as store:
        for epoch in (1, 2):
            await store.given_up.keep("training", GivenUp(epoch, "a test", 0, 1), b"x")
    decks = [level_bytes(deck) for deck in (5, 6)]
    digests = [hashlib.sha256(data).hexdigest() for data in decks]
    for digest, data in zip(digests, decks, strict=True):
        stack.admin.put(f"/v1/levels/{digest}", content=data).raise_for_status()
    fight = {"kind": "dummies", "player": "recruit", "counts": [1], "seconds": 1}
    run = make("/v1/simulations", {"scenarios": [fight], "runs": 2})
    dummy, pack = {"archetype": "dummy", "x": 5, "z": 5}, stack.call("GET", "/v1/content")
    # What a DELETE is given, no other operation needs. The first match wins.
    ids = {
        "^DELETE /v1/characters/": "bob",
        "^DELETE .*/entities/.id.$": make(f"{TRAINING}/entities", dummy),
        "^DELETE /v1/recordings/": await record("bob"),
        "^DELETE .*/given-up/": 1,
        "^DELETE /v1/levels/": digests[0],
        "/v1/levels/": digests[1],
        "/given-up/": 2,
        "/doors/": "gate",
        "/characters/": "ada",
        "/entities/": make(f"{TRAINING}/entities", dummy),
        "/recordings/": await record("ada"),
        "/copies/": make(f"{TRAINING}/copies"),
        "/simulations/": run,
    }
    for section in SECTIONS:
        ids[f"^DELETE /v1/{section}/"] = "to_delete"
        ids[f"^PUT /v1/{section}/"] = "to_replace"
        ids[f"/v1/{section}/"] = next(iter(pack[section]))
    await eventually(is_done, "a simulation", START_DEADLINE_S)
    return ids


def configuration(operations, ids):
    """Real ids, or most requests would end at a 404. A longer search makes up some too."""
    share = 0.8 if EXAMPLES else 1.0
    lines = ["[dictionaries.any]", 'values = ["*"]', "[parameters]"]
    lines += ['"header.if-match" = { dictionary = "any", probability = 0.8 }']
    for number, operation in enumerate(each for each in operations if "{" in each):
        id = next((id for pattern, id in ids.items() if re.search(pattern, operation)), None)
        real = {"zone": "training", "version": 1, "effect_id": "stun", "id": id, "sub": id}
        if re.search("/doors|/level$", operation):
            real["zone"] = "bridge"
        real["party"] = "friends"
        real["epoch"] = real["digest"] = id
        names = re.findall(r"{(\w+)}", operation)
        for name in names:
            lines += [f"[dictionaries.{name}{number}]", f"values = {[real[name]]}"]
        lines += ["[[operations]]", f'include-name = "{operation}"', "[operations.parameters]"]
        for name in names:
            lines += [f'"path.{name}" = {{ dictionary = "{name}{number}", probability = {share} }}']
        if operation.endswith("/explanation"):
            lines += ['"query.character" = "ada"', '"query.seq" = 1']
    return "\n".join(lines)


def never_found(operations, har):
    """The operations that never got past a 404. One with no body must have succeeded."""
    found = set()
    for each in json.loads(har.read_text(encoding="utf-8"))["log"]["entries"]:
        method, status = each["request"]["method"], each["response"]["status"]
        if status < 300 or (status != 404 and method not in ("GET", "DELETE")):
            found.add(f"{method} {urlsplit(each['request']['url']).path}")
    patterns = {operation: re.sub(r"{\w+}", "[^/]+", operation) for operation in operations}
    return [name for name in operations if not any(re.fullmatch(patterns[name], f) for f in found)]


@pytest.mark.timeout(0 if EXAMPLES else 900)
@pytest.mark.slow
async def test_schemathesis_finds_no_server_error(tmp_path):
    pack = pack_with_spares(tmp_path / "pack")
    with Stack(tmp_path, "--content", pack, AFFRAY_SIMULATION_WORKERS="1") as stack:
        paths = stack.call("GET", "/openapi.json")["paths"]
        routes = [(verb, path) for path in paths if path.startswith("/v1") for verb in paths[path]]
        operations = [f"{verb.upper()} {path}" for verb, path in routes]
        (tmp_path / "schemathesis.toml").write_text(configuration(operations, await furnish(stack)))
        (tmp_path / "hooks.py").write_text(HOOKS)
        done = subprocess.run(
            [
                *(Path(sys.executable).with_name("schemathesis"), "run"),
                f"{stack.admin_url}/openapi.json",
                *("--header", f"Authorization: {stack.admin.headers['authorization']}"),
                *("--include-path-regex", "^/v1", "--checks", "not_a_server_error"),
                *("--phases", "fuzzing", "--mode", "all", "--no-shrink", "--no-color"),
                *("--suppress-health-check", "all", "--request-timeout", "120"),
                *("--report-har-path", "requests.har"),
                *(("--max-examples", EXAMPLES) if EXAMPLES else ("-n", "5", "--seed", "1")),
            ],
            cwd=tmp_path,
            env=environment(NO_PROXY="127.0.0.1", SCHEMATHESIS_HOOKS="hooks"),
            capture_output=True,
            text=True,
        )
        print(done.stdout, done.stderr)
        assert done.returncode == 0
        assert f"Tested: {len(operations)}" in done.stdout
        assert never_found(operations, tmp_path / "requests.har") == []
        assert "Traceback" not in stack.output
