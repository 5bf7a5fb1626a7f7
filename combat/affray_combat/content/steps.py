"""What every kind of step declares. The kinds themselves are in `affray_combat.steps`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Final, Literal, NamedTuple, Self

from pydantic import Field, GetCoreSchemaHandler, GetPydanticSchema, PydanticUndefinedAnnotation

from affray_combat.content.base import Factor, Flag, Id, Model, sparse
from affray_combat.content.formulas.fields import (
    AmountOrFormula,
    Condition,
    formulas_in,
    settle_power_scale,
)
from affray_combat.content.model_fields import stored_name
from affray_combat.content.names import Names, names_in
from affray_combat.content.problems import Path, Problem, Problems, suggest
from affray_combat.content.shapes import Shape

Who = Literal["enemies", "allies", "any", "party"]
Where = Literal["here", "self", "target", "point"]
Stacks = Annotated[int, Field(strict=True, ge=1, le=1000)]

NO_POINT: Final = "needs a skill whose `aim.kind` is `point`"

_LOOKED_UP: Final = ("effect", "projectile", "area", "skill", "school")
"""The kinds of name that the rules trust to exist. They pass over an unknown one of another."""


class Hit(Model):
    """An amount of damage, and how it scales."""

    amount: AmountOrFormula
    """Before attack power, critical hits and defences."""
    power_scale: Factor = 1
    """The share of attack power that is added. With a formula it is 0 unless given."""
    school: Annotated[Id, Names("school")] = "physical"
    """Armour reduces `physical`; any other school has a resistance."""
    can_crit: Flag = True
    """Whether it can be a critical hit."""
    can_avoid: Flag = sparse(True)
    """Whether it can have an outcome that `avoids` it."""

    def model_post_init(self, context: Any) -> None:
        settle_power_scale(self, "amount")

    @property
    def nominal(self) -> float:
        """Its amount, for what has no world to work out a formula in."""
        return 1 if isinstance(self.amount, str) else self.amount


@dataclass(frozen=True)
class Setting:
    """What a list of steps has to work with, and the advice for a step that needs more."""

    target: bool = True
    point: bool = True
    picked: bool = True
    can_wait: bool = False
    no_target: str = ""
    no_picked: str = "put a `pick` step before it, or say `to: self`"


class RunUp(NamedTuple):
    """How far a step moves its caster, at most."""

    distance: float
    backward: bool


class Step(Model):
    """One step of a timeline. A kind overrides what is not true of it, and marks its `Names`.

    `pack` is a `Pack`, `world` a `State` and `context` a `Context`. They all hold steps, so only
    a subclass can import them.
    """

    if TYPE_CHECKING:  # Each kind declares it, since its place among the fields is stored.
        do: str

    if_: Condition = sparse(None, alias="if")
    """It is skipped unless this is true. A step that acts on several tests each."""

    radius_field: ClassVar[str | None] = None
    """For one that reaches around its target and has no `shape`: the field to draw."""
    tests_each: ClassVar[bool] = False
    """Whether `run` tests its `if`, for each of its targets."""
    picks: ClassVar[bool] = False
    """Whether it chooses targets for the steps after it."""
    needs_caster: ClassVar[bool] = False
    """Whether it does nothing unless an entity acts."""
    removes_any_effect: ClassVar[bool] = False
    """Whether it may remove effects that it doesn't name."""
    runs_plugin: ClassVar[bool] = False
    """Whether it may do anything at all, which no check can foresee."""

    def run(self, world: Any, context: Any) -> None:
        raise NotImplementedError

    @property
    def lasts(self) -> str | None:
        """The field with the milliseconds that a cast waits before its next step."""
        return None

    @property
    def takes_ms(self) -> int:
        return getattr(self, field) if (field := self.lasts) else 0

    def weakened(self, share: float) -> Self:
        """The step when diminishing returns leave this share of its effect."""
        return self

    # For the checks.

    @property
    def starts(self) -> Iterator[tuple[str, str]]:
        """The kind and id of each entry that it brings into play."""
        return ((mark.kind, name) for _, mark, name in names_in(self) if mark.starts)

    @property
    def roles(self) -> dict[str, str]:
        """Whom and where it works, such as `target` or `point`, and the field that says so."""
        fields = type(self).model_fields
        return {getattr(self, name): name for name in ("to", "at", "toward") if name in fields}

    @property
    def conditions(self) -> tuple[str, ...]:
        """The tags that decide whether it acts."""
        return ()

    def problems(self, path: Path, pack: Any) -> Problems:
        """What is wrong with it wherever it is. An unknown name is reported already."""
        yield from ()

    def setting_problems(self, path: Path, setting: Setting, pack: Any) -> Problems:
        """What it needs and doesn't have in this list of steps."""
        for role, field in self.roles.items():
            if role == "picked" and not setting.picked:
                yield Problem(path, f"has no targets: {setting.no_picked}")
            elif role == "point" and not setting.point:
                yield Problem((*path, field), NO_POINT)
            elif role == "target" and not setting.target and field == "to":
                yield Problem(path, f"has no targets: `to: target` {setting.no_target}")
            elif role == "target" and not setting.target:
                yield Problem((*path, field), setting.no_target)

    def check_for_plugin(self, pack: Any) -> None:
        """Raises `ValueError` if it can't be run. No check has seen a step that a plug-in makes."""
        given = {stored_name(field) for field in self.model_fields_set}  # A default may be one.
        if any(path[0] in given for path, _, _ in formulas_in(self)):
            raise ValueError("a plug-in gives numbers, and tests in Python: it can't use a formula")
        for _, mark, name in names_in(self):
            if mark.kind in _LOOKED_UP and name not in (known := pack.ids[mark.kind]):
                raise ValueError(f"unknown {mark.kind} {name!r}{suggest(name, known)}")

    # For the balance simulator, which works out from these how a skill is used.

    @property
    def base_damage(self) -> float:
        """What it deals to one enemy by itself, before attack power."""
        return 0

    @property
    def enemy_shape(self) -> Shape | None:
        """Where it looks for enemies."""
        return None

    @property
    def run_up(self) -> RunUp | None:
        return None


KINDS: Final[dict[str, type[Step]]] = {}
"""By their `do`."""


def define_kinds(kinds: Iterable[tuple[str, type[Step]]]) -> None:
    """Say, once, which kinds a timeline can hold. Until then no model with one can be used."""
    KINDS.update(kinds)
    models = Model.__subclasses__()
    for model in models:
        model.model_rebuild()
        models += model.__subclasses__()


def _one_of_the_kinds(_: type, handler: GetCoreSchemaHandler) -> Any:
    if not KINDS:  # Pydantic then leaves the model to be built later, as for a forward reference.
        raise PydanticUndefinedAnnotation("Step", "the kinds of step are not defined yet")
    return handler.generate_schema(
        Annotated[reduce(or_, dict.fromkeys(KINDS.values())), Field(discriminator="do")]
    )


if TYPE_CHECKING:
    AnyStep = Step
else:  # FastAPI would list `Step` itself in the OpenAPI document.
    AnyStep = Annotated[object, GetPydanticSchema(_one_of_the_kinds)]
Timeline = Annotated[tuple[AnyStep, ...], Field(max_length=256)]
