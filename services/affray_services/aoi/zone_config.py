"""The content that one zone's players are told, and how it changes from tick to tick."""

from collections.abc import Container, Iterable
from itertools import islice
from typing import Final

import msgspec
from msgspec.structs import replace

from affray.protocol import (
    Content,
    ContentChange,
    LevelInfo,
    TeamInfo,
    TelegraphInfo,
    ZoneInfo,
    encode_message,
)
from affray.protocol.records import Constant
from affray_combat.abilities import checks, growth
from affray_combat.core.events import AttackStarted, CastStarted, Event
from affray_combat.core.notices import Notice
from affray_combat.core.state import State
from affray_combat.space.levels.ground import LevelGround
from affray_services.aoi import client_config
from affray_services.aoi.client_config import TelegraphKey
from affray_services.aoi.pack_config import MAX_TELEGRAPHS, config_of, gone
from affray_services.aoi.pack_data import NO_DATA, DataTable
from affray_services.aoi.pack_texts import PackTexts
from affray_services.aoi.squares import squares_of
from affray_services.aoi.whole_telegraphs import WholeTelegraphs

MAX_REPEATED_BYTES: Final = 8 << 10
"""A larger `content` is not sent just to give a new version number."""


class ZoneConfig:
    """Call `update` after each step. Every client that takes changes must then get any `news`."""

    def __init__(self, world: State) -> None:
        self._world = world
        self._version = world.version
        self._config = config_of(world.pack)
        self.names = self._config.names
        self._zone_info = _zone_info(world)
        self._new_names: list[str] = []
        self._new_telegraphs: list[TelegraphInfo] = []
        self._used: dict[TelegraphKey, TelegraphInfo] = {}
        """Of a pack with too many telegraphs to list, those that have been needed here."""
        self._used_list: list[TelegraphInfo] | None = None
        self._contents: dict[tuple[str, int], Content] = {}
        self._whole = WholeTelegraphs(world)
        self.lacks_telegraphs = False
        """Whether every client that takes no changes must get `whole` again in this tick."""
        self._is_bulky: bool | None = None

    @property
    def has_news(self) -> bool:
        return bool(self._new_names or self._new_telegraphs)

    @property
    def data(self) -> DataTable:
        return self._config.data

    @property
    def texts(self) -> PackTexts:
        return self._config.texts

    def update(self, output: Iterable[Event | Notice], hidden: Container[int] = ()) -> None:
        self._new_names, self._new_telegraphs = [], []
        self._contents.clear()
        self.lacks_telegraphs = False
        if self._version != self._world.version:
            self._follow_version()
        if not self._config.lists_all:
            # News goes to everyone, so what the hidden do is none. A telegraph names nobody,
            # and a private monster's audience needs it.
            private, acts = self._world.private, ((getattr(it, "entity", 0), it) for it in output)
            self._add_used(it for entity, it in acts if entity not in hidden or entity in private)
        if self._new_telegraphs:
            self._used_list = None

    def content(self, entity: int) -> Content:
        """All but the telegraphs. Players who are alike get the same object in a tick."""
        world, config = self._world, self._config
        archetype = world.archetype(entity)
        known = checks.known(world, entity)
        skills = config.skills(archetype, known, growth.profile_of(world, entity))
        key = world.kind(entity).archetype, id(skills)
        if key not in self._contents:
            self._contents[key] = Content(
                world.version,
                skills,
                Constant(client_config.combo_info(world.pack, step) for step in archetype.combo),
                self._zone_info,
                self.names.listed,
                list(archetype.tags),
            )
        return self._contents[key]

    def whole(self, content: Content) -> Content:
        """With the telegraphs for a client that takes no changes."""
        return replace(content, telegraphs=self._whole.get(self._config, self._used))

    def is_bulky(self, whole: Content) -> bool:
        """Whether the part that all players have in common is too large to repeat for nothing."""
        if self._is_bulky is None:
            size = len(encode_message(replace(whole, skills=[], combo=[])))
            self._is_bulky = size + self.data.since(NO_DATA).size > MAX_REPEATED_BYTES
        return self._is_bulky

    def telegraphs(self) -> list[TelegraphInfo]:
        """Those that a client which takes changes starts with."""
        if self._config.lists_all:
            return self._config.telegraphs
        if self._used_list is None:
            self._used_list = Constant(self._used.values())
        return self._used_list

    def change(self, old: Content, new: Content) -> ContentChange:
        """With this tick's news."""
        change = ContentChange(new.content_version, names=self._new_names)
        change.telegraphs = self._new_telegraphs
        if new is old:
            return change
        had = {skill.id: skill for skill in old.skills}
        change.skills = [skill for skill in new.skills if had.get(skill.id) != skill]
        if (known := [skill.id for skill in new.skills]) != [skill.id for skill in old.skills]:
            change.skill_ids = known
        for field in ("combo", "zone_info", "archetype_tags"):
            if getattr(new, field) != getattr(old, field):
                setattr(change, field, getattr(new, field))
        return change

    def _follow_version(self) -> None:
        old, self._version = self._config, self._world.version
        config = self._config = config_of(self._world.pack)
        self._zone_info, self._is_bulky = _zone_info(self._world), None
        count, self.names = len(self.names.listed), config.names_after(self.names)
        self._new_names = Constant(self.names.listed[count:])
        changed = []
        for key, was in list(self._used.items()):
            now = self._used[key] = config.telegraph(key)
            if config.lists_all or not now.hits:
                del self._used[key]
            if now != was:
                changed.append(now)
        listed = config.listed_since(old)
        self._new_telegraphs = Constant(listed + changed) if changed else listed

    def _add_used(self, output: Iterable[Event | Notice]) -> None:
        """A client must have a telegraph by the time it gets the event that starts it."""
        world, used = self._world, self._used
        keys: dict[TelegraphKey, None] = {}
        for item in output:
            if type(item) is CastStarted:
                keys[item.skill_id] = None
            elif type(item) is AttackStarted and world.exists(item.entity):
                keys[world.kind(item.entity).archetype, item.combo] = None
        news = []
        for key in keys:
            if key in used:
                used[key] = used.pop(key)  # The least lately used come first.
            elif (telegraph := self._config.telegraph(key)).hits:
                used[key] = telegraph
                news.append(telegraph)
        for key in list(islice(used, max(len(used) - MAX_TELEGRAPHS, 0))):
            if key not in keys:
                news.append(gone(used.pop(key)))
        self.lacks_telegraphs = self._whole.need(key for key in keys if key in used)
        if news:
            self._new_telegraphs = Constant(self._new_telegraphs + news)


def _zone_info(world: State) -> ZoneInfo:
    info, declared = client_config.zone_info(world.zone), world.pack.teams
    enemies: dict[str, set[str]] = {name: set(team.hostile_to) for name, team in declared.items()}
    allies: dict[str, set[str]] = {name: set(team.friendly_to) for name, team in declared.items()}
    for listed in (enemies, allies):
        for name, others in listed.items():
            for other in others:
                listed[other].add(name)
    if world.level and isinstance(ground := world.ground, LevelGround):
        info.width, info.depth = ground.width, ground.depth
        file, size = world.level.info, squares_of(world.level).size
        own = {"digest": file.digest, "doors": file.doors, "chunk_size": size}
        info.level = msgspec.convert(ground._asdict() | own, LevelInfo)
    info.format = world.pack.format
    info.teams = [TeamInfo(name, sorted(enemies[name]), sorted(allies[name])) for name in declared]
    return info
