"""Two recruits fight to a death. Run it in the folder where `affray dev` is running."""

import asyncio
import json
import math
import sys
import uuid
from pathlib import Path

from affray import Client, sign_token
from affray.protocol import Damage, Death

URL = sys.argv[1] if len(sys.argv) > 1 else "ws://127.0.0.1:8001/v1/play"
SECRET = json.loads(Path(".affray/secrets.json").read_text())["token_secret"]


def recruit(name):
    token = sign_token(SECRET, uuid.uuid4().hex, name=name, archetype="recruit", zone="training")
    return Client(URL, token)


async def fight(player, enemy_id, skills):
    await player.wait_until(lambda: enemy_id in player.entities)
    enemy = player.entities[enemy_id]
    while not (player.state.dead or enemy.dead):
        dx, dz = enemy.x - player.state.x, enemy.z - player.state.z
        if math.hypot(dx, dz) > 1.8:
            player.move(dx, dz)
            await asyncio.sleep(0.05)
            continue
        player.move(0, 0, yaw=math.degrees(math.atan2(dx, dz)))
        for skill_id in skills:
            if player.cooldown_left_ms(skill_id) == 0:
                player.cast(skill_id)  # Not awaited: mana and cooldown are predicted at once.
        result = await player.attack()
        await asyncio.sleep((result.ready_at_ms - player.time_ms) / 1000)


async def narrate(player, names):
    async for event in player.events():
        if isinstance(event, Damage) and event.target in names:
            print(f"{names[event.target]} takes {event.amount:g} and has {event.health:g} left")
        elif isinstance(event, Death) and event.entity in names:
            print(f"{names[event.entity]} dies")
            return


async def main():
    async with recruit("Ada") as ada, recruit("Bob") as bob:
        await asyncio.gather(
            fight(ada, bob.entity, skills=["whirlwind"]),
            fight(bob, ada.entity, skills=[]),
            narrate(ada, {ada.entity: "Ada", bob.entity: "Bob"}),
        )


asyncio.run(main())
