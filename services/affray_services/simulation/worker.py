"""A worker process that fights.

Its first message is `[plugins, plan, packs, levels]`, which gets no answer. Each later one is a
`Batch`, which gets a `Fought`.
"""

import gc
from functools import partial

import msgspec

from affray_services.worker_process import Answer, Receive, serve


def _work(ask: Receive, answer: Answer) -> None:
    # These take a second to import, so they wait until the priority is low.
    from affray_combat.balance.matchups import Batch
    from affray_combat.balance.plan import Plan
    from affray_combat.balance.runner import FightRunner
    from affray_combat.content import level_library
    from affray_combat.content.pack import Pack
    from affray_services import interruption
    from affray_services.plugins import load_plugins

    setup = tuple[list[str], str, list[str], list[bytes]]
    plugins, plan, packs, levels = msgspec.json.decode(ask(), type=setup)
    _open = list(map(level_library.add, levels))  # Kept, so that they stay open.
    load_plugins(plugins)
    ring = FightRunner(
        Plan.model_validate_json(plan), [Pack.from_json(each.encode()) for each in packs]
    )
    while True:
        fight = partial(ring.fight, msgspec.json.decode(ask(), type=Batch))
        answer(interruption.run(fight, interruption.PLUGIN_LIMIT_OFF_THE_TICK_S))
        gc.collect()
        gc.freeze()  # Loaded kernels are many objects, which each collection would visit.


if __name__ == "__main__":
    serve(_work)
