"""Every part of a pack, and every list of steps, found from the models alone.

A new section, field or kind of step is walked with no change here.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin

from affray_combat.content.formulas.fields import formula_fields, formulas_in
from affray_combat.content.model_fields import fields_of, is_model
from affray_combat.content.names import names_in, naming_fields
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Path
from affray_combat.content.steps import Step

T = TypeVar("T")


class StepList(NamedTuple):
    """Steps, and the model that holds them. `path[:2]` is their section and entry."""

    path: Path
    owner: Any
    steps: tuple[Step, ...]


class Parts:
    """A pack, taken apart once for all the checks."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.models: list[tuple[Path, Any]] = []
        self.step_lists: list[StepList] = []
        self._visit((), pack, None)
        self._classes = {model.__class__ for _, model in self.models}
        self._by_kind: dict[type, list[tuple[Path, Any]]] = {}

    def each(self, kind: type[T]) -> Iterator[tuple[Path, T]]:
        """Every model of a class, at any depth."""
        if kind not in self._by_kind:
            self._by_kind[kind] = self.having(lambda each: issubclass(each, kind))
        return iter(self._by_kind[kind])

    def having(self, wanted: Callable[[type], object]) -> list[tuple[Path, Any]]:
        """Every model of the classes that are `wanted`."""
        classes = set(filter(wanted, self._classes))
        return [part for part in self.models if part[1].__class__ in classes] if classes else []

    @cached_property
    def names(self) -> list[tuple[Path, str, str]]:
        """Every name that the pack uses: where, of what kind, and the name."""
        return [
            ((*path, *place), mark.kind, name)
            for path, model in self.having(naming_fields)
            for place, mark, name in names_in(model)
        ]

    @cached_property
    def has_formulas(self) -> bool:
        for _, model in self.having(formula_fields):
            for _ in formulas_in(model):
                return True
        return False

    def started(self, kind: str) -> set[str]:
        """The ids of this kind that some step brings into play."""
        steps = (step for step_list in self.step_lists for step in step_list.steps)
        return {name for step in steps for its_kind, name in step.starts if its_kind == kind}

    def _visit(self, path: Path, value: Any, owner: Any) -> None:
        members: Iterable[tuple[str | int, Any]]
        if (fields := _holding_fields(value.__class__)) is not None:
            self.models.append((path, value))
            for stored, name in fields:
                if member := getattr(value, name):
                    self._visit((*path, stored), member, value)
            return
        if isinstance(value, dict):
            members = value.items()
        elif isinstance(value, tuple) and value:
            if Step in value[0].__class__.__mro__:  # `isinstance` is slow with a model.
                self.step_lists.append(StepList(path, owner, value))
            members = enumerate(value)
        else:
            return
        for key, member in members:
            self._visit((*path, key), member, owner)


@cache
def _holding_fields(kind: type) -> list[tuple[str, str]] | None:
    """A model's fields that can hold another, by stored name and by name. None for no model."""
    if not is_model(kind):
        return None
    fields = fields_of(kind).items()
    return [(name, field.attribute) for name, field in fields if _may_hold_model(field.hint)]


def _may_hold_model(hint: Any) -> bool:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal or hint in (str, int, float, bool, NoneType, ...):
        return False
    if origin is Annotated:
        return _may_hold_model(arguments[0])
    return not arguments or any(map(_may_hold_model, arguments))
