"""Skills and steps in a studio's own Python. This module is public: see docs/python-skills.md."""

import importlib
from collections.abc import Callable, Iterable
from importlib.metadata import entry_points
from typing import Any, TypeVar

from affray_combat.content import registry
from affray_combat.content.base import Model
from affray_combat.skills.factory import Skill
from affray_combat.skills.scene import Scene
from affray_combat.views import EffectView, EntityView

__all__ = [
    "EffectView",
    "EntityView",
    "Params",
    "Scene",
    "Skill",
    "Step",
    "load",
    "register",
]

ENTRY_POINT_GROUP = "affray.plugins"

T = TypeVar("T", bound=type)


class Params(Model):
    """The base of a skill's `Params`: a frozen pydantic model that refuses unknown fields."""


class Step(Model):
    """A step type. Its fields are the step's `params`, and it keeps no state."""

    def run(self, scene: Scene) -> None:
        raise NotImplementedError


def register(name: str) -> Callable[[T], T]:
    """Decorate a subclass of `Skill` or `Step`, so that packs can name it."""

    def decorate(kind: T) -> T:
        if not issubclass(kind, Skill | Step):
            raise TypeError(f"{kind.__name__} must be a subclass of Skill or Step")
        table: dict[str, Any] = (
            registry.SKILL_CLASSES if issubclass(kind, Skill) else registry.STEP_TYPES
        )
        if name in table:
            raise ValueError(f"{name!r} is already registered, by {table[name].__module__}")
        table[name] = kind
        return kind

    return decorate


def load(modules: Iterable[str] = ()) -> None:
    """Import these modules, and those of every installed `affray.plugins` entry point."""
    for entry_point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda found: found.name):
        entry_point.load()
    for module in modules:
        importlib.import_module(module)
