"""Tooltips through real sockets, across a publish and a crash of the zone's server."""

import asyncio
import signal
import sys

import pytest

from affray import Client
from tests.support.fleet import Fleet
from tests.support.raw_player import JSON, eventually, join
from tests.support.redis import real_redis

pytestmark = [
    pytest.mark.slow,
    pytest.mark.needs("redis"),
    pytest.mark.skipif(sys.platform == "win32", reason="Windows lacks SIGKILL"),
]

CONTENT = """
skills:
  jab: {name: 突き, description: "Costs {cost_mana}", cost_mana: 4, ranks: [{cost_mana: 9}]}
archetypes:
  monk: {skills: [jab]}
  ogre: {name: Ogre}
"""


async def test_text_follows_tuning_and_ranks_and_outlasts_a_failover(tmp_path):
    with real_redis(tmp_path) as redis_url, Fleet(tmp_path, redis_url, CONTENT) as fleet:
        fleet.start()
        await fleet.heal()
        async with (
            asyncio.timeout(120),
            Client(fleet.urls[0], fleet.token("ada", archetype="monk")) as ada,
            join(fleet.urls[1], fleet.token("bob", archetype="monk"), JSON) as bob,
        ):
            assert ada.text("skills", "jab").name == "突き"
            fleet.call("PATCH", "/v1/content", {"skills": {"jab": {"cost_mana": 5}}})
            fleet.call("PATCH", "/v1/characters/ada", {"ranks": {"jab": 2}})
            await ada.wait_until(lambda: ada.text("skills", "jab").description == "Costs 9")
            tuned = {"section": "skills", "id": "jab", "name": "突き", "description": "Costs 5"}
            change = {"type": "text_change", "texts": [tuned]}
            await eventually(lambda: change in bob.messages, "the new cost")

            ogre = {"archetype": "ogre", "x": 4, "z": 4}
            fleet.call("POST", "/v1/zones/training/entities", ogre)
            await ada.wait_until(lambda: ada.text("archetypes", "ogre").name == "Ogre")
            bob.messages.clear()
            server = fleet.server_of("training")
            server.process.send_signal(signal.SIGKILL)
            await asyncio.to_thread(server.wait)

            def welcomed():
                return [each["texts"] for each in bob.messages if each["type"] == "welcome"]

            await eventually(welcomed, "the new server")
            assert tuned in welcomed()[0]
            assert "Ogre" in [each.get("name") for each in welcomed()[0]]
