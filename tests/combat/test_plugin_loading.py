import importlib.util
import sys

import pytest

from affray_combat.plugins import LoadError, Skill, load, register
from tests.support.plugins import example

pytestmark = pytest.mark.usefixtures("own_registry")


def test_an_installed_entry_point_is_loaded_once(tmp_path, monkeypatch, own_registry):
    (tmp_path / "studio_game.py").write_text(example("python"))
    info = tmp_path / "studio_game-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: studio-game\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[affray.plugins]\ngame = studio_game\n")
    monkeypatch.syspath_prepend(tmp_path)
    load()
    load(["studio_game"])
    assert own_registry.SKILL_CLASSES["crescendo"].__module__ == "studio_game"
    assert "weakest" in own_registry.STEP_TYPES


def test_the_folder_gives_modules_and_their_neighbours_and_shadows_nothing(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    (tmp_path / "studio_main.py").write_text("import colorsys, studio_neighbour")
    (tmp_path / "colorsys.py").write_text("raise SystemExit('shadowed')")
    for name in ("studio_neighbour", "studio_other"):
        (tmp_path / f"{name}.py").touch()
    load(["studio_main"], tmp_path)
    load(["studio_main"], tmp_path)
    assert "studio_neighbour" in sys.modules
    assert importlib.util.find_spec("studio_other") is None
    with pytest.raises(LoadError, match="another module has that name"):
        load(["colorsys"], tmp_path)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "No module named 'studio_bad'"),
        ("def (", r"SyntaxError.*studio_bad\.py, line 1"),
        ("\nraise ValueError('two\\nlines')", r"two lines \(.*studio_bad\.py, line 2\)"),
        ("raise SystemExit(0)", "SystemExit"),
    ],
)
def test_a_module_that_cannot_be_imported_is_one_line(tmp_path, source, cause):
    if source:
        (tmp_path / "studio_bad.py").write_text(source)
    finders = list(sys.meta_path)
    with pytest.raises(LoadError, match=f"^cannot load plug-in 'studio_bad': .*{cause}") as caught:
        load(["studio_bad"], tmp_path)
    assert "\n" not in str(caught.value)
    assert sys.meta_path == finders


def test_a_bad_registration_says_why():
    kind = register("twice")(type("Twice", (Skill,), {}))
    with pytest.raises(ValueError, match="already registered"):
        register("twice")(kind)
    with pytest.raises(TypeError, match="subclass of Skill or Step"):
        register("other")(dict)
    for name in ("two words", kind):
        with pytest.raises(ValueError, match="an id that a pack can hold"):
            register(name)
