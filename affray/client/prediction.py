"""Mana and cooldowns as they will be if the server accepts the casts still in flight."""

from typing import NamedTuple

from affray.client.mirror import Mirror
from affray.protocol.events import Result
from affray.protocol.messages import Content, Error, Frame, Message, SkillInfo, Welcome


class _Cast(NamedTuple):
    skill_id: str
    cost_mana: float = 0.0
    ready_at_ms: int | None = None
    """None for a cast that was sent but not predicted."""


class Prediction:
    """The server's numbers with the unsettled casts laid on top.

    Nothing is subtracted in place, so confirming and rolling back are one act: forget the cast.
    Give `apply` each message that the mirror gets.
    """

    def __init__(self, mirror: Mirror) -> None:
        self.skills: dict[str, SkillInfo] = {}
        self._mirror = mirror
        self._early_ms = 0
        self._deadlines: dict[str, int] = {}
        self._casts: dict[int, _Cast] = {}

    @property
    def mana(self) -> float:
        spent = sum(cast.cost_mana for cast in self._casts.values())
        return max(0.0, (self._mirror.self.mana or 0.0) - spent)

    def ready_at_ms(self, skill_id: str) -> int:
        predicted = (
            cast.ready_at_ms or 0 for cast in self._casts.values() if cast.skill_id == skill_id
        )
        return max([self._deadlines.get(skill_id, 0), *predicted])

    def cast(self, seq: int, skill_id: str, now_ms: int) -> None:
        """Spend at once, unless the skill is not predicted or is plainly going to be refused."""
        skill = self.skills.get(skill_id)
        starts_at_ms = max(now_ms, self.ready_at_ms(skill_id))
        if (
            skill is not None
            and skill.local_predicted
            and not self._mirror.self.dead
            and skill.cost_mana <= self.mana
            and starts_at_ms <= now_ms + self._early_ms
        ):
            self._casts[seq] = _Cast(skill_id, skill.cost_mana, starts_at_ms + skill.cooldown_ms)
        else:
            self._casts[seq] = _Cast(skill_id)

    def shift(self, by_ms: int) -> None:
        """Carry the unsettled casts over to another zone's clock."""
        for seq, cast in self._casts.items():
            if cast.ready_at_ms is not None:
                self._casts[seq] = cast._replace(ready_at_ms=cast.ready_at_ms + by_ms)

    def apply(self, message: Message) -> None:
        if isinstance(message, Welcome | Content):
            self.skills = {skill.id: skill for skill in message.skills}
        if isinstance(message, Welcome):
            self._early_ms = message.early_ms
            self._deadlines = dict(message.self.cooldowns or {})
        elif isinstance(message, Error) and message.seq is not None:
            self._casts.pop(message.seq, None)
        elif isinstance(message, Frame):
            for event in message.events:
                if isinstance(event, Result):
                    self._settle(event)
            # `self` is the state at the end of the tick, so it is newer than any result beside it.
            # For the same reason mana is read from the mirror alone.
            if message.self is not None:
                self._deadlines.update(message.self.cooldowns or {})

    def _settle(self, result: Result) -> None:
        cast = self._casts.pop(result.seq, None)
        if cast is not None and cast.skill_id in self.skills:
            self._deadlines[cast.skill_id] = result.ready_at_ms
