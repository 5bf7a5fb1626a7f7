import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from affray.protocol import BINARY_SUBPROTOCOL, JSON_SUBPROTOCOL, Error, message_from_json


@pytest.mark.parametrize(
    ("offered", "chosen"),
    [
        (["chat", BINARY_SUBPROTOCOL, JSON_SUBPROTOCOL], BINARY_SUBPROTOCOL),
        ([JSON_SUBPROTOCOL, BINARY_SUBPROTOCOL], JSON_SUBPROTOCOL),
    ],
)
async def test_the_first_known_subprotocol_is_chosen(edge, offered, chosen):
    async with connect(edge.url, subprotocols=offered, proxy=None) as websocket:
        assert websocket.subprotocol == chosen


async def test_a_client_that_names_none_speaks_json(edge):
    async with connect(edge.url + "?build=7", proxy=None) as websocket:
        assert websocket.subprotocol is None
        await websocket.send("{}")
        assert isinstance(message_from_json(await websocket.recv()), Error)


@pytest.mark.parametrize(
    ("suffix", "offered", "status", "hint"),
    [("/more", None, 404, b"/v1/play"), ("", ["affray.bin.v9"], 400, b"affray.bin.v1")],
)
async def test_a_refused_upgrade_says_what_to_use(edge, suffix, offered, status, hint):
    with pytest.raises(InvalidStatus) as caught:
        await connect(edge.url + suffix, subprotocols=offered, proxy=None)
    assert caught.value.response.status_code == status
    assert hint in caught.value.response.body


async def test_firefox_can_upgrade(edge):
    await (await edge.raw()).upgrade(connection="keep-alive, Upgrade")
