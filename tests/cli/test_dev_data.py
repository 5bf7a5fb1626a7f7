"""What `affray dev` keeps in its data folder, and what it decides from that."""

import shutil
import stat

import pytest

from affray_cli.dev.content import settle_content
from affray_cli.dev.private_redis import REAL_FILE, choose_program
from affray_cli.errors import CommandError
from affray_cli.secrets import ensure_dev_secrets, read_dev_secrets
from affray_combat.content.loader import default_pack_dir, load_pack
from affray_services.store import Store
from affray_services.store.embedded import EmbeddedRedis
from affray_services.store.typed import live_pack, publish_pack


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(default_pack_dir(), tmp_path / "pack")


async def start(url, data, folder):
    said, _ = await settle_content(url, data, load_pack(folder or default_pack_dir()), folder)
    return said


async def tune(url):
    async with Store(url) as store:
        version, pack = await live_pack(store)
        await publish_pack(store, pack, version)


def test_secrets_are_made_once_and_private(tmp_path):
    assert read_dev_secrets(tmp_path) is None
    made = ensure_dev_secrets(tmp_path)
    assert ensure_dev_secrets(tmp_path) == read_dev_secrets(tmp_path) == made
    assert stat.S_IMODE((tmp_path / "secrets.json").stat().st_mode) == 0o600


def test_damaged_secrets_are_named_and_left_alone(tmp_path):
    (tmp_path / "secrets.json").write_text("{")
    with pytest.raises(CommandError, match=r"secrets\.json is damaged"):
        ensure_dev_secrets(tmp_path)
    assert (tmp_path / "secrets.json").read_text() == "{"


async def test_tuning_is_kept_until_the_files_say_something_else(redis_url, tmp_path, folder):
    assert await start(redis_url, tmp_path, folder) == f"published {folder} as version 1"
    await tune(redis_url)
    (folder / "more.yaml").write_text("# Only a comment.")
    assert "kept version 2" in await start(redis_url, tmp_path, folder)
    (folder / "more.yaml").write_text("archetypes: {ogre: {}}")
    assert "as version 3, in place of version 2" in await start(redis_url, tmp_path, folder)
    async with Store(redis_url) as store:
        assert "ogre" in (await live_pack(store))[1].archetypes


async def test_the_default_pack_never_replaces_anothers(redis_url, tmp_path, folder):
    (folder / "more.yaml").write_text("archetypes: {ogre: {}}")
    await start(redis_url, tmp_path, folder)
    assert "kept version 1" in await start(redis_url, tmp_path, None)
    (tmp_path / "content.json").unlink()
    assert "kept version 1" in await start(redis_url, tmp_path, None)


async def test_an_empty_redis_is_seeded_whatever_the_folder_remembers(redis_url, tmp_path):
    await start(redis_url, tmp_path, None)
    with EmbeddedRedis() as empty:
        assert "published" in await start(empty.url, tmp_path, None)


def test_valkey_is_found_and_its_data_is_never_silently_left_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    program = tmp_path / "valkey-server"
    program.touch(0o755)
    (tmp_path / REAL_FILE).touch()
    assert choose_program(tmp_path)[0] == str(program)
    program.unlink()
    with pytest.raises(CommandError, match="neither is installed now"):
        choose_program(tmp_path)
