"""Each write route's server dies after each thing that it stores, and another gets the repeat."""

import asyncio
import hashlib
import itertools
import json
import re
from types import SimpleNamespace

import pytest

from affray.tokens import sign_token
from affray_services.admin import kicks
from affray_services.admin.sections import SECTIONS
from affray_services.simulation import runs
from affray_services.store import writes
from affray_services.store.given_up import GivenUp
from tests.support.admin import TOKEN_SECRET, admin_api, running_gateway, running_zones
from tests.support.level_packs import level_bytes, write_bridge
from tests.support.raw_player import join

PACK = {
    "defaults": {"zone": "field", "archetype": "hero"},
    "archetypes": {"hero": {"attributes": {"max_mana": 10, "mana_regen": 0}}, "dummy": {}},
    "skills": {"potion": {"cost_mana": 1}},
    "effects": {"mark": {"stacking": {"max_stacks": 9}}},
    "zones": {"field": {"width": 20, "depth": 20}, "bridge": {"level": "bridge.level"}},
}
ENTITIES = "/v1/zones/field/entities"
DUMMY = {"archetype": "dummy", "x": 5, "z": 5}
STORES = re.compile(r"'(HSET|HDEL|DEL|UNLINK)'")
SCENES = {}


def covers(*operations):
    return lambda scene: SCENES.update(dict.fromkeys(operations, scene))


class Killed(Exception):
    pass


class Stage:
    """`dying` does nothing more for a request after `lives` writes, and never stores an answer."""

    def __init__(self, admin, dying, patch):
        self.admin, self.dying, self.backend = admin, dying, dying.server.backend
        self.lives, self.outlived, self.numbers = 0, False, itertools.count(1)
        connection, calls = self.backend.store.connection, self.backend.calls

        def mortal(call, stores):
            async def run(*args, **more):
                if writes.current() and self.lives <= 0:
                    raise Killed
                result = await call(*args, **more)
                self.lives -= bool(writes.current() and stores(*args))
                return result

            return run

        async def note_the_status(_, entry):
            self.outlived = entry.status != 500 or self.outlived
            raise Killed

        def is_write(script, *_):
            return STORES.search(script.source)

        def is_change(zone, command, _):
            return not type(command).__name__.startswith(("Get", "List", "Has"))

        patch.setattr(connection, "run", mortal(connection.run, is_write))
        patch.setattr(connection, "command", mortal(connection.command, lambda *_: False))
        patch.setattr(calls, "_ask", mortal(calls._ask, is_change))
        patch.setattr(self.backend.store.audit, "amend", note_the_status)

    def name(self):
        return f"n{next(self.numbers)}"

    async def do(self, method, path, body=None, **more):
        response = await self.admin.request(method, path, json=body, **more)
        assert response.is_success, response.text
        return response.json() if response.content else None

    async def get(self, path):
        return await self.do("GET", path)

    async def crash(self, method, path, body=None, headers=None, **more):
        headers = {"Idempotency-Key": self.name(), "Connection": "close", **(headers or {})}
        self.request = {"method": method, "url": path, "json": body, "headers": headers, **more}
        self.audited = (await self.get("/v1/audit?limit=1"))["entries"][0]["id"]
        assert (await self.dying.request(**self.request)).status_code == 500

    async def repeat(self, status=200):
        first, again = [await self.admin.request(**self.request) for _ in range(2)]
        assert (first.status_code, again.status_code) == (status, status), first.text
        assert (again.content, again.headers["Idempotent-Replayed"]) == (first.content, "true")
        entries = (await self.get("/v1/audit?limit=20"))["entries"]
        [entry] = (each for each in entries if each["id"] == self.audited + 1)
        assert (entry["method"], entry["status"]) == (self.request["method"], status)
        assert entries[0]["id"] == self.audited + 1 + self.others
        return first.json() if first.content else None

    async def meanwhile(self, *request, **more):
        self.others += 1
        return await self.do(*request, **more)

    async def dummy(self):
        return f"{ENTITIES}/{(await self.do('POST', ENTITIES, DUMMY))['id']}"

    async def character(self):
        await self.do("PATCH", path := f"/v1/characters/{self.name()}", {"archetype": "hero"})
        return path

    async def version(self):
        return (await self.get("/v1/content/versions?limit=1"))["versions"][0]["version"]

    async def instances(self):
        return {zone["id"] for zone in (await self.get("/v1/zones"))["zones"] if zone["private"]}


@covers("spawn_entity")
async def _(stage):
    before = len((await stage.get(ENTITIES))["entities"])
    await stage.crash("POST", ENTITIES, DUMMY)
    assert len((await stage.get(ENTITIES))["entities"]) == before + 1
    await stage.get(f"{ENTITIES}/{(await stage.repeat(201))['id']}")
    assert len((await stage.get(ENTITIES))["entities"]) == before + 1


@covers("patch_entity")
async def _(stage):
    await stage.crash("PATCH", path := await stage.dummy(), {"dead": False, "health": 0})
    was_killed = (await stage.get(path))["dead"]
    if was_killed:
        await stage.meanwhile("DELETE", path)
    assert (await stage.repeat())["dead"]


@covers("delete_entity")
async def _(stage):
    await stage.crash("DELETE", await stage.dummy())
    await stage.repeat(204)


@covers("give_effect")
async def _(stage):
    path = await stage.dummy()
    await stage.crash("POST", f"{path}/effects", {"effect_id": "mark"})
    assert (await stage.repeat())["effects"][0]["stacks"] == 1
    assert (await stage.get(path))["effects"][0]["stacks"] == 1


@covers("take_effect")
async def _(stage):
    path = await stage.dummy()
    await stage.crash("DELETE", f"{path}/effects/mark")
    await stage.meanwhile("POST", f"{path}/effects", {"effect_id": "mark"})
    await stage.repeat(204)
    assert (await stage.get(path))["effects"]


@covers("patch_door")
async def _(stage):
    await stage.crash("PATCH", "/v1/zones/bridge/doors/gate", {"open": True})
    await stage.meanwhile("PATCH", "/v1/zones/bridge/doors/gate", {"open": False})
    assert (await stage.repeat())["open"]
    assert not (await stage.get("/v1/zones/bridge/doors"))["doors"][0]["open"]


@covers("cast_skill")
async def _(stage):
    await stage.do("PATCH", path := f"{ENTITIES}/{stage.ada.entity}", {"mana": 10})
    await stage.crash("POST", "/v1/characters/ada/casts", {"skill_id": "potion"})
    assert await stage.repeat() == {"zone": "field", "entity": stage.ada.entity}
    assert (await stage.get(path))["mana"] == 9


def tells(path):
    async def scene(stage):
        await stage.crash("POST", path, {"name": (name := stage.name())})
        assert (await stage.repeat())["recipients"] == 1
        await stage.do("POST", path, {"name": f"after_{name}"})
        await stage.ada.event("message", name=f"after_{name}")
        assert [event.get("name") for event in stage.ada.events].count(name) == 1

    return scene


covers("message_character")(tells("/v1/characters/ada/messages"))
covers("message_party")(tells("/v1/parties/friends/messages"))
covers("message_zone")(tells("/v1/zones/field/messages"))


@covers("patch_character")
async def _(stage):
    path = f"/v1/characters/{stage.name()}"
    await stage.crash("PATCH", path, {"archetype": "hero", "party": "old"})
    await stage.meanwhile("PATCH", path, {"party": "new"})
    await stage.repeat(201)
    assert (await stage.get(path))["party"] == "new"


@covers("delete_character")
async def _(stage):
    await stage.crash("DELETE", path := await stage.character())
    await stage.meanwhile("PATCH", path, {"archetype": "hero"})
    await stage.repeat(204)
    await stage.get(path)


@covers("kick_character")
async def _(stage):
    path = await stage.character()
    await stage.crash("POST", f"{path}/kick")
    kicked_ms, stage.now_s = stage.now_s * 1000, stage.now_s + 5
    assert (await stage.repeat())["kicked_ms"] == kicked_ms
    await stage.backend.store.characters.claim(path.split("/")[-1], iat=stage.now_s - 1)


@covers("create_token")
async def _(stage):
    await stage.crash("POST", "/v1/tokens", {"sub": "bob"})
    assert (await stage.repeat())["token"]


@covers("open_copy")
async def _(stage):
    before = await stage.instances()
    await stage.crash("POST", "/v1/zones/field/copies")
    opened = (await stage.repeat(201))["id"]
    assert await stage.instances() == before | {opened}


@covers("close_copy")
async def _(stage):
    id = (await stage.do("POST", "/v1/zones/field/copies"))["id"]
    await stage.crash("DELETE", f"/v1/zones/field/copies/{id}")
    await stage.repeat(204)
    assert id not in await stage.instances()


@covers("put_content")
async def _(stage):
    pack, version = await stage.get("/v1/content"), await stage.version()
    await stage.crash("PUT", "/v1/content", pack, {"If-Match": str(version)})
    assert (await stage.repeat(), await stage.version()) == (pack, version + 1)


@covers("patch_content", "roll_back")
async def _(stage):
    version, patch = await stage.version(), {"skills": {stage.name(): {}}}
    await stage.crash("PATCH", "/v1/content", patch)
    published = await stage.repeat()
    assert (published["version"], len(published["changes"])) == (version + 1, 1)
    stage.lives = stage.first_lives
    await stage.crash("POST", "/v1/content/rollback", {"version": version})
    assert (await stage.repeat())["version"] == await stage.version() == version + 2


@covers("publish_edits")
async def _(stage):
    version, edit = await stage.version(), {"path": ["skills", stage.name()], "after": {}}
    await stage.crash("POST", "/v1/content/edits", {"edits": [edit]})
    published = await stage.repeat()
    assert (published["version"], len(published["changes"])) == (version + 1, 1)
    assert await stage.version() == version + 1


@covers(*(f"{verb}_{kind}" for verb in ("put", "patch") for kind in SECTIONS.values()))
async def _(stage):
    await stage.crash("PUT", path := f"/v1/skills/{stage.name()}", {"cost_mana": 1})
    if is_published := (await stage.admin.get(path)).is_success:
        await stage.meanwhile("PATCH", path, {"cost_mana": 2})
    assert (await stage.repeat(201))["cost_mana"] == 1
    assert (await stage.get(path))["cost_mana"] == 1 + is_published


@covers(*(f"delete_{kind}" for kind in SECTIONS.values()))
async def _(stage):
    await stage.do("PUT", path := f"/v1/skills/{stage.name()}", {})
    version = await stage.version()
    await stage.crash("DELETE", path)
    await stage.repeat(204)
    assert await stage.version() == version + 1


def new_level(stage):
    data = level_bytes(1 + next(stage.numbers) / 4)
    return f"/v1/levels/{hashlib.sha256(data).hexdigest()}", data


async def has_level(stage, path):
    return any(each["digest"] in path for each in (await stage.get("/v1/levels"))["levels"])


@covers("put_level")
async def _(stage):
    path, data = new_level(stage)
    await stage.crash("PUT", path, content=data)
    if was_stored := await has_level(stage, path):
        await stage.meanwhile("DELETE", path)
    await stage.repeat(201)
    assert await has_level(stage, path) != was_stored


@covers("delete_level")
async def _(stage):
    path, data = new_level(stage)
    await stage.do("PUT", path, content=data)
    await stage.crash("DELETE", path)
    await stage.meanwhile("PUT", path, content=data)
    await stage.repeat(204)
    assert await has_level(stage, path)


@covers("start_recording", "stop_recording", "delete_recording")
async def _(stage):
    await stage.crash("POST", "/v1/zones/field/recordings")
    path = f"/v1/recordings/{(await stage.repeat(201))['id']}"
    assert len((await stage.get("/v1/recordings"))["recordings"]) == 1
    stage.lives = stage.first_lives
    await stage.crash("POST", f"{path}/stop")
    assert (await stage.repeat())["ended"] == "stopped"
    stage.lives = stage.first_lives
    await stage.crash("DELETE", path)
    await stage.repeat(204)


@covers("start_simulation", "cancel_simulation")
async def _(stage):
    index = ("LLEN", "affray:{simulations}:index")
    before = await stage.backend.store.connection.command(*index)
    await stage.crash("POST", "/v1/simulations", {"runs": 10})
    path = f"/v1/simulations/{(await stage.repeat(202))['id']}"
    assert await stage.backend.store.connection.command(*index) == before + 1
    stage.lives = stage.first_lives
    await stage.crash("DELETE", path)
    assert (await stage.repeat())["status"] == "cancelled"


@covers("delete_given_up")
async def _(stage):
    await stage.backend.store.given_up.keep("field", GivenUp(2, "why", 0, 1), b"world")
    await stage.crash("DELETE", "/v1/zones/field/given-up/2")
    await stage.repeat(204)
    assert await stage.get("/v1/zones/field/given-up") == {"worlds": []}


async def test_every_write_takes_a_key_and_has_a_scene(admin):
    writing = {
        operation["operationId"]: operation
        for path, operations in (await admin.get("/openapi.json")).json()["paths"].items()
        for method, operation in operations.items()
        if path.startswith("/v1") and operation["x-role"] != "read-only" and method != "get"
    }
    assert writing.keys() == SCENES.keys()
    for operation in writing.values():
        assert [each["name"] for each in operation["parameters"]].count("Idempotency-Key") == 1


@pytest.mark.slow
@pytest.mark.usefixtures("patient_zones")
async def test_a_repeat_after_a_crash_at_any_point_does_no_more(tmp_path, redis_url, monkeypatch):
    write_bridge(tmp_path)
    (tmp_path / "pack.yaml").write_text(json.dumps(PACK))
    settings = {"content_dir": tmp_path, "issue_tokens": True}
    async with (
        admin_api(redis_url, **settings) as admin,
        admin_api(redis_url, **settings) as dying,
        running_zones(redis_url),
        running_gateway(redis_url) as gateway,
        join(f"ws://127.0.0.1:{gateway.port}/v1/play", sign_token(TOKEN_SECRET, "ada")) as ada,
    ):
        stage = Stage(admin, dying, monkeypatch)
        stage.ada, stage.now_s = ada, 1000
        monkeypatch.setattr(runs, "simulate", lambda *_: asyncio.Event().wait())
        monkeypatch.setattr(kicks, "time", SimpleNamespace(time=lambda: stage.now_s + 0.0))
        monkeypatch.setattr(kicks, "asyncio", SimpleNamespace(sleep=lambda _: asyncio.sleep(0)))
        await stage.do("PATCH", "/v1/characters/ada", {"party": "friends"})
        for scene in dict.fromkeys(SCENES.values()):
            # A request's first write is its audit entry.
            for lives in itertools.count(2):
                stage.lives = stage.first_lives = lives
                stage.outlived, stage.others = False, 0
                await scene(stage)
                if stage.outlived:
                    break
