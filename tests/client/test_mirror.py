import pytest

from affray.client.mirror import Mirror
from affray.protocol import (
    EncounterChanged,
    Frame,
    GaugeInfo,
    Map,
    OwnState,
    TileInfo,
    TilesChanged,
    WeatherChanged,
    Welcome,
    ZoneInfo,
)

KINDS = [TileInfo("ground", 0), TileInfo("snow", 0, 0.5, {"yeti": 1.5, "heavy": 0.25})]


def frame(*events, **fields):
    return Frame(tick=1, time_ms=50, ack=0, events=list(events), **fields)


def test_changed_tiles_have_their_new_speeds():
    mirror = Mirror()
    mirror.apply(Map(2, 3, 2, KINDS, [6, 0]))
    mirror.apply(frame(TilesChanged(50, [4], [1])))
    assert [mirror.map.at(x, 3).id for x in (1, 3, 5)] == ["ground", "snow", "ground"]
    walkers = ([], ["heavy"], ["yeti", "heavy"])
    assert [mirror.map.speed_at(3, 3, names) for names in walkers] == [0.5, 0.25, 1.5]
    assert mirror.map.speed_at(3, 1) == mirror.map.speed_at(-1, 0) == 1


@pytest.mark.parametrize(
    "ending",
    [
        frame(WeatherChanged(50, None), EncounterChanged(50, "waiting")),
        Welcome(1, "cave", 0, 50, 0, 1, OwnState(), [], [], ZoneInfo(9, 9, 9, False), 200),
    ],
)
def test_weather_and_the_encounter_are_kept_until_they_end(ending):
    mirror, running = Mirror(), EncounterChanged(50, "running", "hold", 1, 2)
    mirror.apply(frame(WeatherChanged(50, "rain"), running))
    mirror.apply(frame())
    assert (mirror.weather, mirror.encounter) == ("rain", running)
    mirror.apply(ending)
    assert (mirror.weather, mirror.encounter) == (None, None)


def test_gauges_run_on_between_their_bounds():
    mirror = Mirror()
    for name, rate in (("heat", 10), ("rage", -10)):
        mirror.apply(frame(self=OwnState(gauges={name: GaugeInfo(50, 1000, rate, 80)})))
    assert mirror.gauges(900) == {"heat": 50, "rage": 50}
    assert mirror.gauges(2500) == {"heat": 65, "rage": 35}
    assert mirror.gauges(99_000) == {"heat": 80, "rage": 0}
    mirror.apply(frame(self=OwnState(gauges={"heat": GaugeInfo(0, 0, 0, 0)})))
    assert mirror.gauges(2500) == {"rage": 35}
