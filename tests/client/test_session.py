from copy import deepcopy

import pytest

from affray.client.clock import ZoneClock
from affray.client.mirror import Mirror
from affray.client.session import Session
from affray.protocol.messages import Content, Entity, Error, OwnState, Pong, SkillInfo
from affray.protocol.requests import Move, SkillAttack
from tests.support.client_messages import ZONE, frame, result, welcome


def joined(**fields):
    session = Session()
    session.receive(welcome(**fields), 0)
    return session


def cast(session, skill_id, local_ms=0):
    request = SkillAttack(session.next_seq, skill_id)
    session.sent(request, local_ms)
    return request.seq


def test_the_mirror_merges_changes_and_leaves_messages_alone():
    messages = [
        welcome(attributes={"armor": 1, "move_speed": 5}),
        frame(enter=[Entity(1, x=3, health=9, dead=True, attributes={"a": 1, "b": 2}), Entity(2)]),
        frame(
            self=OwnState(mana=0, attributes={"armor": 2}),
            update=[Entity(1, x=0, dead=False, attributes={"a": 5})],
            leave=[2],
        ),
    ]
    before = deepcopy(messages)
    mirror = Mirror()
    for message in messages:
        mirror.apply(message)
    assert (mirror.self.x, mirror.self.mana) == (1, 0)
    assert mirror.self.attributes == {"armor": 2, "move_speed": 5}
    assert mirror.entities == {1: Entity(1, x=0, health=9, dead=False, attributes={"a": 5})}
    assert messages == before


def test_a_second_welcome_drops_the_mirror():
    mirror = Mirror()
    mirror.apply(welcome(cooldowns={"fire": 9}))
    mirror.apply(frame(enter=[Entity(1)]))
    mirror.apply(welcome())
    assert (mirror.entities, mirror.self.cooldowns) == ({}, {})
    with pytest.raises(ValueError, match="entity 1, not in view"):
        mirror.apply(frame(update=[Entity(1, x=2)]))


def test_a_cast_spends_at_once_and_is_not_charged_twice():
    session = joined()
    seq = cast(session, "fire")
    assert (session.prediction.mana, session.prediction.ready_at_ms("fire")) == (70, 6000)
    session.receive(frame(ack=seq), 50)
    assert session.prediction.mana == 70
    own = OwnState(mana=70, cooldowns={"fire": 6040})
    session.receive(frame(self=own, events=[result(seq, 70, 6040)]), 50)
    assert (session.prediction.mana, session.prediction.ready_at_ms("fire")) == (70, 6040)


def test_a_refusal_rolls_back_one_cast_and_keeps_the_other_on_top():
    session = joined()
    fire = cast(session, "fire")
    cast(session, "frost")
    assert session.prediction.mana == 50
    session.receive(frame(events=[result(fire, 100, 1300, "cooldown")]), 50)
    assert session.prediction.mana == 80
    assert session.prediction.ready_at_ms("fire") == 1300
    assert session.prediction.ready_at_ms("frost") == 2000


def test_a_stale_seq_error_rolls_back():
    session = joined()
    seq = cast(session, "fire")
    session.receive(Error("stale_seq", "seen before", seq), 50)
    assert (session.prediction.mana, session.prediction.ready_at_ms("fire")) == (100, 0)


@pytest.mark.parametrize(
    ("skill_id", "own"),
    [
        ("portal", {}),
        ("unknown", {}),
        ("fire", {"dead": True}),
        ("fire", {"mana": 29.0}),
        ("fire", {"cooldowns": {"fire": 1900}}),
    ],
)
def test_casts_that_are_not_predicted(skill_id, own):
    session = joined(**own)
    before = (session.prediction.mana, session.prediction.ready_at_ms(skill_id))
    cast(session, skill_id)
    assert (session.prediction.mana, session.prediction.ready_at_ms(skill_id)) == before


def test_a_slightly_early_cast_is_predicted_from_its_deadline():
    session = joined(cooldowns={"fire": 1150})
    cast(session, "fire")
    assert session.prediction.ready_at_ms("fire") == 6150


def test_new_tuning_prices_later_casts_only():
    session = joined()
    cast(session, "frost")
    session.receive(Content(2, [SkillInfo("fire", 1, 10, True, "fire")], [], ZONE), 0)
    cast(session, "fire")
    assert (session.content_version, session.prediction.mana) == (2, 79)


def test_a_second_welcome_keeps_unsettled_casts_on_the_new_clock():
    session = joined(last_seq=40)
    assert cast(session, "fire") == 41
    session.receive(welcome(time_ms=90_000, last_seq=40), 1000)
    assert (session.prediction.mana, session.prediction.ready_at_ms("fire")) == (70, 94_000)
    assert session.next_seq == 42


def test_facing_is_what_was_asked_for_until_the_server_has_it():
    session = joined()
    session.sent(Move(1, 1, 0, 90), 0)
    session.receive(frame(), 50)
    assert session.facing == 90
    session.receive(frame(ack=1, self=OwnState(yaw=45)), 100)
    assert session.facing == 45


def test_the_clock_ignores_a_late_frame_and_adds_half_the_round_trip():
    session = joined()
    session.receive(Pong(0, 1100), 100)
    session.receive(frame(1150), 400)
    assert session.clock.now_ms(500) == 1550


def test_the_clock_follows_a_zone_that_stood_still():
    clock = ZoneClock()
    clock.observe(1000, 0)
    clock.observe(1050, 5000)
    assert clock.now_ms(5100) == 1150
