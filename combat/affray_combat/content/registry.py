"""The skill classes and step types that plug-ins have registered. A pack can only name them."""

from typing import Any

SKILL_CLASSES: dict[str, Any] = {}
STEP_TYPES: dict[str, Any] = {}
