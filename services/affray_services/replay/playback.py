"""Runs a recording again, checking its hashes, and perhaps under other content beside it."""

from typing import Any

from msgspec import Struct, structs

from affray_combat import snapshot
from affray_combat.content.level_library import MissingLevel
from affray_combat.content.pack import Pack
from affray_combat.core import notices
from affray_combat.core.inputs import Input, Keyed, Moves, SetContent
from affray_combat.core.state import State
from affray_combat.world import World
from affray_services.replay import hashes
from affray_services.replay.decoding import JournalError, read_inputs
from affray_services.replay.file import Recording, RecordingError, Snapshot, Tick


class Mismatch(Struct):
    """The first tick that came out otherwise than it was recorded, and which hashes differ."""

    tick: int
    parts: list[str]


class Observer:
    """Watches each step of `Playback.world`. The run ends early once it is `done`."""

    done = False

    def before(self, inputs: list[Input]) -> None:
        pass

    def lap(self, stage: str) -> None:
        pass

    def after(self) -> None:
        pass


class Playback:
    """`recorded` runs as the zone did. With a `pack`, `world` is a second one that runs on that.

    Anything here raises `RecordingError` for a recording that can't be run.
    """

    def __init__(self, recording: Recording, pack: Pack | None = None) -> None:
        self.recording = recording
        self.recorded = self.world = _restore(recording.first)
        self.mismatch: Mismatch | None = None
        self.state_hash: str | None = None
        """That of the whole last state, if the recording has one and the run reached the same."""
        self.characters = set(self.recorded.players)
        self.versions = [self.recorded.version]
        self._twins: dict[int, int] = {}
        self._preface: list[Input] = []
        if pack is not None:
            if self.recorded.zone_id not in pack.zones:
                raise RecordingError(f"the other content has no zone {self.recorded.zone_id!r}")
            self.world = _restore(recording.first)
            self._preface = [SetContent(max(self.world.packs) + 1, pack.to_json())]

    def run(self, observer: Observer | None = None) -> None:
        observer = observer or Observer()
        for tick in self.recording.ticks:
            try:
                self._step(tick, observer)
            except RecordingError:
                raise
            except MissingLevel as error:
                raise _lacks(error) from None
            except Exception as error:  # Damage can make a rule raise anything.
                raise RecordingError(f"tick {tick.tick} can't be run: {error!r}") from error
            if observer.done:
                return
        if self.recording.last and not self.mismatch:
            reached = snapshot.state_hash(self.recorded)
            if reached == snapshot.state_hash(_restore(self.recording.last)):
                self.state_hash = reached
            else:
                self.mismatch = Mismatch(self.recorded.tick, ["the whole state"])

    def _step(self, tick: Tick, observer: Observer) -> None:
        inputs = _inputs(tick)
        if self.world is not self.recorded:
            self.recorded.step(inputs)
            inputs = self._translated(_inputs(tick))
        observer.before(inputs)
        self.world.step(inputs, observer.lap)
        self._check(tick)
        same = self.recording.hashed and not self.mismatch and self.world is self.recorded
        if not same:  # Else the zone lacked it too.
            _require_plugins(self.world)
        observer.after()

    def _check(self, tick: Tick) -> None:
        recorded = self.recorded
        checks = self.recording.hashed and not self.mismatch
        if checks and (found := hashes.of_tick(recorded)) != tick.hashes:
            differing = [
                part
                for index, part in enumerate(hashes.PARTS)
                if tick.hashes[index : index + 1] != [found[index]]
            ]
            self.mismatch = Mismatch(tick.tick, differing)
        if recorded.version != self.versions[-1]:
            self.versions.append(recorded.version)
        self.characters.update(recorded.players)
        if self.world is not recorded:
            made = _newcomers(self.world)
            for key, entity in _newcomers(recorded).items():
                if made.get(key) != entity:
                    self._twins[entity] = made.get(key, 0)

    def _translated(self, inputs: list[Input]) -> list[Input]:
        """Once the two worlds have had other deaths, they give a newcomer different ids."""
        kept = [item for item in inputs if not isinstance(item, SetContent)]
        preface, self._preface = self._preface, []
        return preface + (list(map(self._for_twins, kept)) if self._twins else kept)

    def _for_twins(self, item: Any) -> Any:
        twin = self._twins.get
        if isinstance(item, Moves):
            return Moves([twin(entity, entity) for entity in item.entities], item.packed)
        if isinstance(item, Keyed):
            return structs.replace(item, change=self._for_twins(item.change))
        for field in ("entity", "target", "pet"):
            if entity := getattr(item, field, None):
                item = structs.replace(item, **{field: twin(entity, entity)})
        return item


def _newcomers(world: State) -> dict[str | int, int]:
    return {
        item.sub if isinstance(item, notices.Joined) else item.request: item.entity
        for item in world.output
        if isinstance(item, notices.Joined | notices.Reply) and item.entity
    }


def _restore(stored: Snapshot) -> World:
    try:
        world = snapshot.restore(stored.world)
    except MissingLevel as error:
        raise _lacks(error) from None
    except snapshot.SnapshotError as error:
        raise RecordingError(f"the world at tick {stored.tick} can't be opened: {error}") from None
    if world.tick != stored.tick:
        raise RecordingError("the recording is damaged: its world is not that of its tick")
    return world


def _lacks(error: MissingLevel) -> RecordingError:
    cause = "Redis had lost it when the recording was downloaded"
    return RecordingError(f"{error}: {cause}; push it, and download the recording again")


def _inputs(tick: Tick) -> list[Input]:
    try:
        return read_inputs(tick.inputs)
    except JournalError as error:
        raise RecordingError(f"the inputs of tick {tick.tick} can't be read: {error}") from None


def _require_plugins(world: World) -> None:
    for item in world.output:
        if isinstance(item, notices.PluginFailed) and "no plug-in here" in item.report:
            raise RecordingError(
                f"tick {world.tick} runs the plug-in {item.name!r}, which is not loaded; "
                "name its module with --plugins"
            )
