import asyncio
import json
import os
import sys

import pytest

from affray.tokens import verify_token
from affray_cli.bots.command import bot_tokens, bots
from affray_cli.errors import CommandError
from affray_cli.secrets import ensure_dev_secrets
from bench.processes import free_port
from tests.support.gateway import SECRET


async def run_bots(folder, *flags, **env):
    clean = {name: value for name, value in os.environ.items() if not name.startswith("AFFRAY_")}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "affray_cli", "bots"),
        *("--count", "2", "--seconds", "0.3", *flags),
        cwd=folder,
        env=clean | env,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    out, err = await asyncio.wait_for(process.communicate(), 60)
    return process.returncode, out.decode(), err.decode()


async def test_beside_affray_dev_no_secret_is_needed(edge, tmp_path):
    (tmp_path / ".affray").mkdir()
    edge.settings["token_secret"] = ensure_dev_secrets(tmp_path / ".affray").token_secret
    await edge.start()
    status, out, err = await run_bots(tmp_path, "--url", f"ws://127.0.0.1:{edge.gateway.port}")
    assert status == 0, err
    assert "2 of 2" in out
    assert "Ticks a second" in out


async def test_it_fails_if_time_runs_out_before_the_matches_end(edge, tmp_path):
    flags = "--url", edge.url, "--matches", "1"
    status, _, err = await run_bots(tmp_path, *flags, AFFRAY_TOKEN_SECRET=SECRET)
    assert status == 1 and "Only 0 of 1 matches ended" in err


async def test_the_report_as_json_with_the_first_of_several_keys(edge, tmp_path):
    keys = f"{SECRET},retired"
    status, out, err = await run_bots(
        tmp_path, "--url", edge.url, "--json", AFFRAY_TOKEN_SECRET=keys
    )
    assert status == 0, err
    assert json.loads(out)["joined"] == 2


async def test_bots_that_cannot_join_say_why_and_fail(edge, tmp_path):
    nobody = f"ws://127.0.0.1:{free_port()}"
    for url, cause in ((edge.url, "4001"), (nobody, "can't connect")):
        status, _, err = await run_bots(tmp_path, "--url", url, "--token-secret", "wrong")
        assert status == 1
        assert "2 of 2 bots could not join" in err
        assert cause in err
        assert "Traceback" not in err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"url": "ws://play.invalid/v1/play"}, "only on loopback"),
        ({"url": "http://127.0.0.1:1"}, "--url must"),
        ({"url": "ws://127.0.0.1:port"}, "--url must"),
        ({"zone": "z" * 65}, "zone is longer"),
        ({"seconds": float("nan")}, "--seconds must"),
    ],
)
def test_bad_options_are_refused_before_connecting(tmp_path, monkeypatch, options, cause):
    monkeypatch.setattr("affray_cli.bots.swarm.Swarm", None)
    ensure_dev_secrets(tmp_path)
    with pytest.raises(CommandError, match=cause):
        bots(data=tmp_path, **options)


def test_characters_differ_by_zone_and_archetype():
    runs = [("field", None), ("training", None), (None, None), ("field", "recruit")]
    claims = [verify_token(SECRET, token) for run in runs for token in bot_tokens(SECRET, 2, *run)]
    assert len({claim.sub for claim in claims}) == 8
    assert [claim.archetype for claim in claims[::2]] == ["sparrer", None, None, "recruit"]


def test_siege_bots_are_a_mix_of_classes_unless_one_is_named():
    def classes(*named):
        tokens = bot_tokens(SECRET, 7, "siege", *named)
        return {verify_token(SECRET, token).archetype for token in tokens}

    assert classes() == {"guardian", "mage", "ranger"}
    assert classes("mage") == {"mage"}
