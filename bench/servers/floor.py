"""The floor under measurement: `bare`, sending frames of a given size."""

import sys
from functools import partial

from affray.protocol import PATH
from bench.crowd import Crowd
from bench.load import Server
from bench.processes import HOST, Group, free_port, listening
from bench.scene import Scene


class Floor(Server):
    def __init__(self, frame_bytes: int, group: Group, scene: Scene) -> None:
        port = free_port()
        bare = group.start("bare", sys.executable, "-m", "bench.servers.bare", port, frame_bytes)
        bare.wait_until(partial(listening, port))
        self.programs = [bare]
        self.crowd = Crowd(f"ws://{HOST}:{port}{PATH}", ["unchecked"] * scene.players)
