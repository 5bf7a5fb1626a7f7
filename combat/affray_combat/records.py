"""The state that is not in columns. All of it is plain data, so that a snapshot can hold it."""

from typing import Any, Final

from msgspec import Struct

from affray_combat.character import Profile
from affray_combat.events import Result
from affray_combat.inputs import Action


class Changed:
    """Dirty bits. A rule sets them with `World.touch`, and replication reads them."""

    IDENTITY: Final = 1
    ATTRIBUTES: Final = 2
    LIFE: Final = 4
    COOLDOWNS: Final = 8
    SKILLS: Final = 16
    EVERYTHING: Final = 255


class Rules(Struct, frozen=True):
    """The settings of a zone server that change what a step does."""

    early_ms: int = 200
    linger_ms: int = 10_000


class Kind(Struct, array_like=True):
    """An archetype in use, and the newest content version that has it."""

    archetype: str
    version: int


class Context(Struct, array_like=True):
    """What a list of steps works with: who acts, under which content, and at what."""

    source: int
    version: int
    skill_id: str | None = None
    target: int = 0
    point: tuple[float, float] | None = None
    picked: list[int] = []


class Instance(Struct, array_like=True):
    """The part of a skill object that lasts: all it remembers is in `state`."""

    id: int
    skill_id: str
    version: int
    state: dict[str, Any] = {}


class Cast(Struct, array_like=True):
    """A skill under way. `instance` is None when it runs on the caster's kept one."""

    id: int
    skill_id: str
    context: Context
    instance: Instance | None
    blocking: bool


class Swing(Struct, array_like=True, gc=False):
    """A normal attack in its wind-up."""

    version: int
    archetype: str
    step: int


class Player(Struct, array_like=True):
    """The part of an entity that only a character has."""

    profile: Profile
    leave_at_ms: int | None = None
    results: list[Result] = []


class Actor(Struct, array_like=True):
    """What an entity has besides its columns. One that has done nothing needs none.

    `attributes` is None while they equal the archetype's, and is replaced, never changed.
    `death` numbers the present death, so that a timer from an earlier one does nothing.
    """

    player: Player | None = None
    team: str | None = None
    base: dict[str, float] = {}
    attributes: dict[str, float] | None = None
    death: int = 0
    respawn_at_ms: int | None = None
    waiting: Action | None = None
    attack_ready_at_ms: int = 0
    combo_next: int = 0
    combo_until_ms: int = 0
    swings: dict[int, Swing] = {}
    cooldowns: dict[str, int] = {}
    casts: dict[int, Cast] = {}
    kept: dict[str, Instance] = {}
