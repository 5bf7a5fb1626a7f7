import asyncio
from collections import Counter

import pytest

from bench.chaos.__main__ import summarise
from bench.chaos.checker import Problem
from bench.chaos.faults import KINDS, plan
from bench.chaos.proxy import Proxy
from bench.chaos.run import Report


def test_a_seed_decides_the_faults_and_every_kind_is_dealt():
    assert plan(1, 35) == plan(1, 35) != plan(2, 35)
    counts = Counter(fault.kind for fault in plan(2, 35))
    assert counts.total() == 35
    assert all(counts[kind] >= 2 for kind in KINDS)


def test_a_long_pause_or_a_problem_fails_the_run():
    assert summarise(Report(pauses_ms={"kill-zone": [3000], "freeze-gateway": [9000]})) == []
    report = Report([Problem("undone", "ada: mana")], pauses_ms={"drain-zone": [80, 501]})
    assert summarise(report) == [
        "drain-zone paused for 501 ms, over 500",
        "undone, 1 in all:\n    ada: mana",
    ]


async def test_a_cut_proxy_delivers_late():
    async def echo(reader, writer):
        writer.write(await reader.readline())
        writer.close()

    server = await asyncio.start_server(echo, "127.0.0.1", 0)
    async with server, Proxy(server.sockets[0].getsockname()[1]) as proxy:
        reader, writer = await asyncio.open_connection("127.0.0.1", proxy.port)
        proxy.cut()
        writer.write(b"late\n")
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(reader.readline(), 0.2)
        proxy.mend()
        assert await asyncio.wait_for(reader.readline(), 20) == b"late\n"
        writer.close()
