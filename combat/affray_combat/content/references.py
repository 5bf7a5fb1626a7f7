"""The checks that span more than one field. A pack that passes them never makes a step raise."""

from affray_combat.content.checks import (
    cycles,
    data,
    encounters,
    fan_out,
    formats,
    formulas,
    idle_steps,
    level_files,
    level_zones,
    matches,
    monsters,
    names,
    numbers,
    plugins,
    rotations,
    sides,
    skills,
    slips,
    targets,
    text,
    zones,
)
from affray_combat.content.checks.numbers import attribute_problem
from affray_combat.content.checks.walk import Parts
from affray_combat.content.problems import Problem

__all__ = ["attribute_problem", "check_references", "find_warnings"]

_OF_ANY_PART = (
    names.check_entries,
    plugins.check,
    numbers.check,
    formulas.check,
    skills.check,
    targets.check,
    cycles.check,
    level_files.check,
    zones.check,
    level_zones.check,
    monsters.check,
    encounters.check,
    matches.check,
    sides.check,
    data.check,
)
# These find fault with what is absent, so they would blame the wrong entry in part of a pack.
_OF_THE_WHOLE = (
    names.check_tags,
    numbers.check_follow_ups,
    targets.check_inherited,
    encounters.check_goals,
    matches.check_scoring,
    rotations.check,
    text.check,
)
_WARNING = (fan_out, formats, idle_steps, level_zones, sides, slips, text)


def check_references(parts: Parts, *, is_whole: bool = True) -> list[Problem]:
    """Every problem of a pack whose fields are each valid by themselves."""
    checks = (*_OF_ANY_PART, *_OF_THE_WHOLE) if is_whole else _OF_ANY_PART
    return [problem for check in checks for problem in check(parts)]


def find_warnings(parts: Parts) -> list[Problem]:
    """For a pack that has no problem."""
    return [warning for module in _WARNING for warning in module.warnings(parts)]
