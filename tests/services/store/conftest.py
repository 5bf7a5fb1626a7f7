from collections import Counter

import pytest
from redis import exceptions

from affray_services.store import Catalog, Store
from affray_services.store.connection import Connection


@pytest.fixture(params=["once", "replies_lost"])
async def store(request, every_redis_url, monkeypatch):
    """Every test also runs with each first reply lost, so that each script runs twice."""
    if request.param == "replies_lost":
        send, lost = Connection._send, set()

        async def lossy(self, words, script):
            reply = await send(self, words, script)
            if id(words) in lost:
                lost.remove(id(words))
                return reply
            lost.add(id(words))
            raise exceptions.TimeoutError("the reply was lost")

        monkeypatch.setattr(Connection, "_send", lossy)
    async with Store(every_redis_url, Counter()) as store:
        yield store


@pytest.fixture
async def raw(every_redis_url):
    """A plain connection to the store's Redis."""
    connection = Connection(every_redis_url, Counter())
    yield connection
    await connection.close()


@pytest.fixture
def catalog():
    return Catalog("town", "knight", ["town", "cave"], ["knight", "mage"])


@pytest.fixture
async def characters(store, catalog):
    await store.content.publish(b"{}", catalog, 0)
    return store.characters
