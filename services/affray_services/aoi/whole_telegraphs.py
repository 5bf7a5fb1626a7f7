"""The telegraphs of a client that takes no changes, and so can only be sent a whole new list."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Final

from affray.protocol import TelegraphInfo
from affray.protocol.records import Constant
from affray_combat.content.archetypes import Archetype
from affray_combat.core.state import State
from affray_services.aoi.client_config import TelegraphKey
from affray_services.aoi.pack_config import PackConfig

MAX_FORESEEN: Final = 2048
"""The list is filled up to this with what the zone's archetypes may yet do."""


class WholeTelegraphs:
    """It does no work until such a client asks."""

    def __init__(self, world: State) -> None:
        self._world = world
        self._config: PackConfig | None = None
        self._by_key: dict[TelegraphKey, TelegraphInfo] = {}
        self._listed = Constant[TelegraphInfo]()
        self._lacks = False

    def need(self, keys: Iterable[TelegraphKey]) -> bool:
        """Returns whether a list that was handed out lacks any of them."""
        lacks = self._config is not None and any(key not in self._by_key for key in keys)
        self._lacks |= lacks
        return lacks

    def get(self, config: PackConfig, used: Iterable[TelegraphKey]) -> list[TelegraphInfo]:
        """The same object for as long as it is the same list."""
        if config is not self._config or self._lacks:
            by_key = config.listed if config.lists_all else self._choose(config, used)
            if by_key != self._by_key:
                self._listed = config.telegraphs if config.lists_all else Constant(by_key.values())
            self._config, self._by_key, self._lacks = config, by_key, False
        return self._listed

    def _choose(
        self, config: PackConfig, used: Iterable[TelegraphKey]
    ) -> dict[TelegraphKey, TelegraphInfo]:
        """A new list is costly, so it has more than is needed so far."""
        chosen = {key: config.telegraph(key) for key in used}
        unchanged = self._config is not None and not self._lacks
        for key in self._by_key if unchanged else chain(self._foreseen(), self._by_key):
            if len(chosen) >= MAX_FORESEEN:
                break
            if (telegraph := config.telegraph(key)).hits:
                chosen[key] = telegraph
        return chosen

    def _foreseen(self) -> Iterator[TelegraphKey]:
        world = self._world
        present = filter(None, world.bodies.id[: world.slot_count].tolist())
        for name in dict.fromkeys(world.kind(entity).archetype for entity in present):
            if archetype := world.pack.archetypes.get(name):
                yield from ((name, index) for index in range(len(archetype.combo)))
                yield from _skills(archetype)


def _skills(archetype: Archetype) -> Iterator[str]:
    yield from archetype.skills
    if behaviour := archetype.behaviour:
        for tactics in (behaviour.tactics, *(phase.tactics for phase in behaviour.phases)):
            yield from (tactic.skill for tactic in tactics or ())
