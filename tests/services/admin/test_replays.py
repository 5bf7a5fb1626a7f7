"""Questions about a recording, which a worker process answers."""

import asyncio
from collections import Counter

import msgspec
import psutil
import pytest

from affray_services.admin import replayer as replayers
from affray_services.admin.errors import ApiError
from affray_services.admin.replayer import Replayer
from affray_services.replay import explanation_text, file
from affray_services.replay.questions import Questions
from affray_services.replay.worker import Question
from tests.support.raw_player import eventually
from tests.support.recorded_fight import RecordedFight
from tests.support.yard import yard

SWEEP = [{"do": "pick", "shape": {"kind": "sector", "radius": 4, "angle": 90}}]


@pytest.fixture
def fight():
    fight = yard(
        RecordedFight,
        skills={"sweep": SWEEP, "shoot": [{"do": "launch", "projectile": "bolt"}]},
        projectiles={"bolt": {"speed": 20, "lifetime_ms": 300}},
    )
    ada, bo = fight.hero(5, 5, sub="ada"), fight.hero(30, 5, sub="bo")
    fight.spawn(5, 7), fight.spawn(8, 5), fight.spawn(32, 8)
    fight.sweep, fight.shot = fight.cast(ada, "sweep"), fight.cast(bo, "shoot")
    fight.cast(bo, "unheard_of")
    fight.advance(600)
    return fight


def workers():
    children = psutil.Process().children()
    return [each for each in children if "affray_services.replay.worker" in command_of(each)]


def command_of(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


async def ask(replayer, data, key, *question, is_abandoned=False):
    async def pieces():
        yield data[:100]
        yield data[100:]

    answer = replayer.ask(
        Question(*question), key, pieces(), lambda: asyncio.sleep(0, is_abandoned)
    )
    return msgspec.json.decode(await answer)


def test_one_run_lists_everybody_as_the_command_lists_each(fight):
    questions = Questions(file.parse(fight.encoded()))
    counts = {each.sub: each.requests for each in questions.requests(None).characters}
    assert counts == {"ada": 1, "bo": 2}
    listed = [(each.seq, each.action, each.outcome) for each in questions.requests("bo").requests]
    by_command = fight.report(sub="bo").requests
    assert listed == [(each.seq, each.action, each.outcome) for each in by_command]


def test_an_explanation_has_the_words_of_the_command_and_drawings(fight):
    questions = Questions(file.parse(fight.encoded()))
    swept = questions.explanation("ada", fight.sweep)
    printed = " ".join(" ".join(explanation_text.lines(fight.why("ada", fight.sweep))).split())
    for moment in swept.moments:
        assert " ".join(" ".join([moment.text, *moment.details]).split()) in printed
    [sector] = (each.drawing for each in swept.moments if each.drawing)
    assert (sector.x, sector.z, sector.shape["angle"]) == (5, 5, 90)
    assert [(each.x, each.z, each.verdict) for each in sector.bodies] == [
        (5, 7, "reached"),
        (8, 5, "missed: outside the angle"),
    ]
    moments = questions.explanation("bo", fight.shot).moments
    [flight] = (each.drawing for each in moments if each.drawing)
    assert flight.x == flight.end[0] == 30 and flight.end[1] > flight.z
    assert [(each.x, each.reached) for each in flight.bodies] == [(32, False)]


def test_a_replay_that_differs_says_so(fight):
    fight.ticks[0].hashes[0] += 1
    warnings = Questions(file.parse(fight.encoded())).requests(None).warnings
    assert "first that differs" in warnings[0] and "not what the players saw" in warnings[-1]


async def test_a_worker_keeps_its_recording_outlives_bad_questions_and_ends_when_idle(
    fight, monkeypatch
):
    monkeypatch.setattr(replayers, "MAX_REPLAY_S", 900)
    replayer, data = Replayer([], 0, Counter()), fight.encoded()
    try:
        with pytest.raises(ApiError, match="damaged"):
            await ask(replayer, data[:-9], 1, None)
        [worker] = workers()
        with pytest.raises(ApiError, match="'cy' is not in the recording"):
            await ask(replayer, data, 1, "cy")
        assert len((await ask(replayer, data, 1, "bo"))["requests"]) == 2
        assert workers() == [worker]
        monkeypatch.setattr(replayers, "IDLE_S", 0)
        assert "sweep" in (await ask(replayer, b"", 1, "ada", fight.sweep))["heading"]
        await eventually(lambda: not workers(), "the worker to end")
    finally:
        await replayer.close()


async def test_replays_are_bounded_in_number_and_time(monkeypatch):
    monkeypatch.setattr(replayers, "MAX_REPLAY_S", 0.01)
    monkeypatch.setattr(replayers, "MAX_REPLAYS_HELD", 2)
    replayer = Replayer([], 0, counters := Counter())
    asks = [ask(replayer, b"", 1, None, is_abandoned=number == 1) for number in range(3)]
    late, abandoned, refused = await asyncio.gather(*asks, return_exceptions=True)
    assert (late.status, abandoned.status, refused.status) == (409, 408, 429)
    assert "affray replay" in str(late) and not workers()
    assert counters == {"replays_timed_out": 1, "replays_refused": 1}


async def test_a_worker_that_fails_says_why():
    replayer = Replayer(["no_such_plugin"], 0, counters := Counter())
    with pytest.raises(ApiError, match=r"a worker failed.*no_such_plugin"):
        await ask(replayer, b"", 1, None)
    assert counters == {"replays_failed": 1} and not workers()
