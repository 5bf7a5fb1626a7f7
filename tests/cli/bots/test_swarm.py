import asyncio
import math
from collections import Counter

from affray import protocol as p
from affray_cli.bots.command import bot_tokens
from affray_cli.bots.report import percentiles
from affray_cli.bots.swarm import Swarm
from affray_services.link.messages import Close, Detach
from tests.support.gateway import SECRET, frame, until


def start(edge, count, seconds=0):
    swarm, stop = Swarm(edge.url, bot_tokens(SECRET, count, "training"), 1), asyncio.Event()
    joined = []
    return swarm, stop, joined, asyncio.create_task(swarm.run(seconds, stop, joined.append))


async def test_bots_fight_and_count_only_what_is_their_own(edge):
    edge.zone.last_seq = 500
    swarm, stop, joined, running = start(edge, 2)
    await until(lambda: joined)
    answered = Counter()

    def answer(number, request):
        if isinstance(request, p.NormalAttack) and answered["attacks"] < 3:
            answered["attacks"] += 1
            result = p.Result(50, request.seq, True, None, 100, 1050, request.combo)
            hits = p.Damage(50, number, 9, 10, 90), p.Damage(50, 9, number, 10, 0)
            deaths = p.Death(50, number, 9), p.Death(50, 9, number)
            edge.zone.send((number, frame(1, result, *hits, *deaths)))
        elif isinstance(request, p.SkillAttack) and not answered["casts"]:
            answered["casts"] += 1
            edge.zone.send((number, frame(1, p.Result(50, request.seq, False, "no_mana", 0, 0))))

    edge.zone.on_request = answer
    await until(lambda: swarm.tally.latencies_ms.total() == 4)
    stop.set()
    report = await running

    assert report.ok
    assert (report.results, report.hits, report.deaths) == (4, 3, 3)
    assert report.refusals == {"no_mana": 1}
    requests = edge.zone.requests
    assert min(request.seq for request in requests) == 501
    assert {r.skill_id for r in requests if isinstance(r, p.SkillAttack)} == {"whirlwind"}
    assert {r.combo for r in requests if isinstance(r, p.NormalAttack)} == {0, 1}
    moves = [request for request in requests if isinstance(request, p.Move)]
    assert all(math.isclose(math.hypot(m.x, m.z), 1, abs_tol=1e-5) for m in moves)
    await until(lambda: len(edge.zone.heard(Detach)) == 2)


async def test_a_run_ends_when_every_bot_is_cut_off(edge):
    await edge.start(move_timeout_ms=200)
    _, _, joined, running = start(edge, 2)
    await until(lambda: joined)
    edge.zone.links[0].send(Close(1, 4004, "kicked"))
    await edge.zone.die()
    report = await asyncio.wait_for(running, 15)
    assert report.closes == {4004: 1, 1013: 1}
    assert not report.ok


async def test_those_that_fit_play_on(edge):
    await edge.start(max_sockets=2)
    report = await start(edge, 5, seconds=0.2)[-1]
    assert (report.joined, report.closes) == (2, {1013: 3})
    assert report.first_failure == "closed with 1013: the gateway is full"


async def test_stopping_does_not_wait_for_joins(edge):
    edge.zone.welcoming = False
    _, stop, joined, running = start(edge, 3)
    await until(lambda: len(edge.zone.messages) == 3)
    stop.set()
    assert (await running).joined == 0
    assert not joined
    await until(lambda: len(edge.zone.heard(Detach)) == 3)


def test_percentiles_are_by_nearest_rank():
    assert percentiles(Counter(range(1, 201))) == {"p50": 100, "p90": 180, "p99": 198, "max": 200}
    assert percentiles(Counter()) == {}
