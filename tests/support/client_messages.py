"""Server messages for client tests."""

from affray.protocol.events import Result
from affray.protocol.messages import ComboInfo, Frame, OwnState, SkillInfo, Welcome, ZoneInfo

ZONE = ZoneInfo(200, 200, 40, True)
COMBO = [ComboInfo("left", 500, 900), ComboInfo("right", 500, 900)]
SKILLS = [
    SkillInfo("fire", 30, 5000, True, "fire"),
    SkillInfo("frost", 20, 1000, True, "frost"),
    SkillInfo("portal", 10, 9000, False, "portal"),
]


def welcome(time_ms=1000, last_seq=0, **own):
    own = OwnState(**{"x": 1.0, "yaw": 0.0, "mana": 100.0, "cooldowns": {}} | own)
    return Welcome(7, "training", time_ms, 50, last_seq, 1, own, SKILLS, COMBO, ZONE, 200)


def frame(time_ms=1050, ack=0, **parts):
    return Frame(time_ms // 50, time_ms, ack, **parts)


def result(seq, mana=100.0, ready_at_ms=0, reason=None):
    return Result(1050, seq, reason is None, reason, mana, ready_at_ms)
