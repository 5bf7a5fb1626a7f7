"""A character outside a world: who it is, and how it stood when it was last saved."""

from msgspec import Struct, structs

from affray_combat.content.attributes import Modifier


class Profile(Struct, frozen=True):
    """What a studio's services decide about a character. A world reads it and never writes it.

    `skills` replaces the archetype's list when set. `modifiers` are named sets, such as gear and
    level. Skills and attributes that the pack lacks are ignored.
    """

    sub: str
    name: str
    archetype: str
    team: str | None = None
    skills: list[str] | None = None
    modifiers: dict[str, list[Modifier]] = {}


class CharacterState(Struct, frozen=True):
    """What a world decides about a character. Deadlines are on the clock of whoever holds it."""

    zone: str
    x: float
    z: float
    yaw: float
    health: float
    mana: float
    last_seq: int = 0
    attack_ready_at_ms: int = 0
    cooldowns: dict[str, int] = {}
    respawn_at_ms: int | None = None
    base: dict[str, float] = {}

    def shifted(self, by_ms: int) -> "CharacterState":
        """The same state with every deadline on a clock that reads `by_ms` more."""
        return structs.replace(
            self,
            attack_ready_at_ms=self.attack_ready_at_ms + by_ms,
            cooldowns={skill: at + by_ms for skill, at in self.cooldowns.items()},
            respawn_at_ms=None if self.respawn_at_ms is None else self.respawn_at_ms + by_ms,
        )
