"""When to connect again."""

from collections.abc import Iterator
from typing import Any

from affray.client.backoff import Backoff

_WELCOME = "welcome"
_CODES: list[tuple[bool, list[int | str | None]]] = [
    (False, [None] * 40),
    (False, [1012, 1012, 1013, _WELCOME, 1012, _WELCOME, 4003, 1008, 1009, 1011, 4001]),
    (True, [None, 4001, 1013, 4001, _WELCOME, 4001, 4001]),
    (True, [4002]),
    (True, [None, 4004]),
]


def runs() -> Iterator[dict[str, Any]]:
    for has_token_hook, codes in _CODES:
        backoff, now = Backoff(has_token_hook=has_token_hook), 1000.0
        steps: list[object] = []
        for index, code in enumerate(codes):
            if isinstance(code, str):
                backoff.welcomed()
                steps.append(code)
                continue
            chance = index % 5 / 4
            delay_ms = backoff.delay_ms(code, now, chance)
            steps.append({"code": code, "now": now, "chance": chance, "delay_ms": delay_ms})
            if delay_ms is None:
                break
            now += delay_ms + 10
        yield {"has_token_hook": has_token_hook, "steps": steps}
