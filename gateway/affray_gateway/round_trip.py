"""A socket's round trip, from the times that its websocket pings take."""

from statistics import median_low

SAMPLES_KEPT = 5
SAMPLES_TO_SETTLE = 3
"""So many are taken in quick succession: the fewest whose median can ignore a late one."""

LEAST_CHANGE_MS = 4
"""Jitter below this is not worth a word on the link."""


class RoundTripMeter:
    __slots__ = ("_samples_ms", "reported_ms")

    def __init__(self) -> None:
        self._samples_ms: list[int] = []
        self.reported_ms: int | None = None

    @property
    def settled(self) -> bool:
        return len(self._samples_ms) >= SAMPLES_TO_SETTLE

    def add(self, sample_ms: int) -> int | None:
        """Returns the round trip if it is news: the first, or far enough from the last news."""
        self._samples_ms.append(sample_ms)
        del self._samples_ms[:-SAMPLES_KEPT]
        median_ms = median_low(self._samples_ms)
        if self.reported_ms is not None and abs(median_ms - self.reported_ms) < LEAST_CHANGE_MS:
            return None
        self.reported_ms = median_ms
        return median_ms
