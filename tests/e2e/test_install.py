"""Affray installed outside the checkout, and started among a studio's own modules."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support.programs import fixture_needs
from tests.support.raw_player import duel
from tests.support.stack import Stack, environment
from tests.support.starter_packs import CLASSES

ROOT = Path(__file__).parents[2]
# `secrets` is the standard library's, which a child would trip over with its folder on the path.
STUDIO_FILES = ["config.py", "services/__init__.py", "secrets.py", "redis.py", "affray_cli.py"]
FIGHT = """
import os
os.environ["NUMBA_CACHE_DIR"] = {cache!r}
from affray_combat.testing import Fight, load
fight = Fight(load("action"))
archer = fight.player("archer")
print(archer.cast("shove", fight.monster("dummy", archer.ahead(2))).finish().why())
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
@fixture_needs("git")
def repository(tmp_path_factory):
    """What a commit of the working tree would hold, in a repository of its own."""
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    folder = tmp_path_factory.mktemp("repository")
    for name in run(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT
    ).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"]
    options = [word for setting in settings for word in ("-c", setting)]
    for command in (["init"], ["add", "."], [*options, "commit", "--no-verify", "-m", "Test"]):
        run("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """An empty environment. The first install brings only the dependencies that Affray declares."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    return folder / "bin" / "python"


@pytest.mark.timeout(1200)
@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.slow
async def test_an_installed_affray_hosts_a_duel(repository, python, tmp_path, source):
    requirement = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, repository, cwd=tmp_path)
        [requirement] = tmp_path.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "--python", python]
    run(*pip, "uninstall", "--yes", "affray", cwd=tmp_path)
    run(*pip, "install", "--no-compile", "-c", "constraints.txt", requirement, cwd=repository)
    where = run(python, "-c", "import affray_combat as it; print(it.__file__)", cwd=tmp_path)
    assert Path(where).is_relative_to(python.parents[1])
    # numba's cache goes by a source's time. With the same for both installs, one compiles.
    for module in Path(where).parents[1].glob("affray*/**/*.py"):
        os.utime(module, (0, 0))

    studio = tmp_path / "my game"
    for name in STUDIO_FILES:
        (studio / name).parent.mkdir(parents=True, exist_ok=True)
        (studio / name).write_text(f"raise SystemExit('imported the studio file {name}')")
    options = {"program": python.with_name("affray"), "NUMBA_CACHE_DIR": str(python.parents[1])}
    for name in CLASSES:
        run(options["program"], "init", "--template", name, name, cwd=tmp_path)
        assert "is valid" in run(options["program"], "check", name, cwd=tmp_path)
    # The environment has no pytest, which a content test doesn't need.
    script = FIGHT.format(cache=options["NUMBA_CACHE_DIR"])
    assert "takes" in run(python, "-c", script, cwd=tmp_path)
    assert (tmp_path / "action" / "test_content.py").exists()
    with Stack(studio, embedded=source == "git", deadline_s=600, **options) as stack:
        await duel(stack)
        assert stack.stop() == 0
