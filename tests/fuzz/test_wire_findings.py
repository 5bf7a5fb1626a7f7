"""Messages that once got past a decoder, and broke what came after it."""

import math

import msgspec
import pytest

from affray import protocol as p
from affray_services.link import messages as link
from affray_services.zone.calls import Call
from tests.fuzz.wiring import exchange, new_link

encode = msgspec.msgpack.encode


def linked(incoming):
    near, far = new_link(incoming, client=False), new_link(incoming, client=True)
    exchange(near, far)
    near.heard, near.closes = [], []
    near.on_message, near.on_close = near.heard.append, near.closes.append
    return near


def deliver(end, body):
    end.data_received(len(body).to_bytes(4, "little") + body)


def assert_refused(incoming, body, words):
    end = linked(incoming)
    deliver(end, body)
    assert end.closed and not end.heard
    end.connection_lost(None)
    assert "malformed" in end.closes[0] and words in end.closes[0]


def packed(*move):
    return encode(["Inputs", 0, [], [[[1], link.PACKED_MOVE.pack(*move)]]])


@pytest.mark.parametrize(
    "body, words",
    [
        (packed(1, 0, math.nan, 0, 0), "not finite"),
        (packed(1, 0, 0, 0, -math.inf), "not finite"),
        (packed(2**62, 0, 0, 0, 0), "out of range"),
        (packed(1, -1, 0, 0, 0), "out of range"),
        (encode(link.Inputs(0, [(1, 0, p.Move(1, math.nan, 0, 0))])), ".x"),
        (encode(link.Inputs(0, [(1, 0, p.NormalAttack(1, 0, math.inf))])), ".yaw"),
        (encode(link.Inputs(0, [(1, 0, p.SkillAttack(1, "bash", 0, math.nan))])), ".pitch"),
        (encode(link.Inputs(2**64 - 1, [(1, -(2**63), p.Cancel(1))])), "Expected `int`"),
        (encode(link.Attach(2**32, "pit", "ada", 1)), "Expected `int`"),
        (b"\x94\xa4Call\x01\xa1z\x93\xacFindEntities" + b"\x91" * 100_000 + b"\0\1", "recursion"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_zone_server_refuses_what_would_fail_a_zone(body, words):
    assert_refused(link.ToZone | Call, body, words)


async def test_the_largest_numbers_that_a_client_can_send_cross_the_link():
    most, end = 1.7976931348623157e308, linked(link.ToZone)
    move = link.PACKED_MOVE.pack(2**32 - 1, 2**32 - 1, most, -most, most)
    cast = p.SkillAttack(2**32 - 1, "bash", most, -most, 2**32 - 1, (most, -most))
    batch = link.Inputs(0, [(1, 0, cast)], [link.Moves([1], move)])
    deliver(end, encode(batch))
    assert end.heard == [batch]


@pytest.mark.parametrize(
    "message, words",
    [
        (["Frames", "pit", 1, 0, bytes(8), bytes(12), b""], "one number for each message"),
        (["Frames", "pit", 1, 0, bytes(5), bytes(5), b""], "one number for each message"),
        (["Frames", "pit", 1, -1, b"", b"", b""], "Expected `int`"),
        (["Close", 1, 2**32, "why"], "Expected `int`"),
    ],
)
async def test_a_gateway_refuses_what_it_could_not_pass_on(message, words):
    assert_refused(link.ToGateway, encode(message), words)


@pytest.mark.parametrize("number", [math.nan, math.inf])
def test_a_binary_float_that_json_has_no_form_for_is_malformed(number):
    with pytest.raises(p.ProtocolError, match="not finite"):
        p.Decoder().decode(p.encode_message(p.Pong(number, 0)))
