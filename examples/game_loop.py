"""A game loop with no graphics. Run it in the folder where `affray dev` is running."""

import asyncio
import json
import sys
import uuid
from pathlib import Path

from affray import Client, RolledBack, Started, sign_token

URL = sys.argv[1] if len(sys.argv) > 1 else "ws://127.0.0.1:8001/v1/play"
SECRET = json.loads(Path(".affray/secrets.json").read_text())["token_secret"]
CHARACTER = uuid.uuid4().hex


def fresh_token():
    """Called before every connection. A real game asks its login service."""
    return sign_token(SECRET, CHARACTER, archetype="recruit", zone="training")


async def animate(player):
    async for notice in player.notices():
        if isinstance(notice, Started):
            print("play", notice.action.animation)
        elif isinstance(notice, RolledBack):
            print("stop", notice.action.animation, "because of", notice.reason)


async def main():
    async with Client(URL, fresh_token) as player:
        animating = asyncio.create_task(animate(player))
        goal = player.state.x + 3
        player.cast("whirlwind")
        print("mana", player.mana)
        while player.position.x < goal:
            player.move(1, 0)
            player.update()  # Now draw `position`, `poses` and `projectiles`.
            await asyncio.sleep(1 / 60)
        player.move(0, 0)
        await player.attack()
        await player.attack()  # Buffered until the next swing is ready.
    await animating


asyncio.run(main())
