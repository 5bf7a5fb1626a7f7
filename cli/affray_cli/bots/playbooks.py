"""How each class of the default pack is played. The protocol doesn't say what a skill is for."""

from typing import Literal, NamedTuple


class Play(NamedTuple):
    """A skill, and when it is worth using."""

    skill: str
    within: float
    """How near the one whom it is for must be."""
    at: Literal["victim", "nearest_enemy", "weakest_ally", "caster"] = "victim"
    """A `caster` is an enemy in the middle of a cast."""
    beyond: float = 0
    """How far away they must be."""
    below_health: float = 1
    """Only at or under this share of the bot's own health, or of the `weakest_ally`'s."""
    with_tag: str | None = None
    spare_mana: float = 0
    """How much must be left afterwards, for better uses."""


class Playbook(NamedTuple):
    reach: float
    """How far from an enemy's edge the normal attack is used."""
    keep_away: float
    """It backs off from an enemy nearer than this."""
    plays: tuple[Play, ...]
    """In order of preference."""


PLAYBOOKS = {
    "guardian": Playbook(
        reach=2,
        keep_away=0,
        plays=(
            Play("unbroken", 4, "nearest_enemy", below_health=0.25),
            Play("rising_strike", 2.5),
            Play("ringing_challenge", 5, "nearest_enemy", spare_mana=15),
            Play("red_thirst", 3, below_health=0.7),
            Play("grappling_chain", 11, "caster"),
            Play("shield_rush", 13, beyond=5),
            Play("reaping_arc", 3),
        ),
    ),
    "mage": Playbook(
        reach=14,
        keep_away=3,
        plays=(
            Play("glacial_ward", 19, "weakest_ally", below_health=0.6),
            Play("frost_ring", 4, "nearest_enemy"),
            Play("forked_lightning", 19, "caster"),
            Play("flashover", 24, with_tag="alight"),
            Play("forked_lightning", 19, spare_mana=30),
            Play("ember_bolt", 20, spare_mana=30),
            Play("siphon", 16, beyond=6),
        ),
    ),
    "ranger": Playbook(
        reach=14,
        keep_away=5,
        plays=(
            Play("field_dressing", 9.5, "weakest_ally", below_health=0.75),
            Play("back_flip", 2, "nearest_enemy", below_health=0.7),
            Play("tar_bomb", 18, beyond=4, spare_mana=30),
            Play("bodkin_shot", 18, spare_mana=30),
            Play("eagle_eye", 14, spare_mana=30),
            Play("snap_shot", 20, spare_mana=30),
        ),
    ),
}

DANGEROUS_GAUGE = "heat"
SOOTHING_TILE = "water"
"""Where a bot goes to stand when that gauge is high."""

PARTY = ("guardian", "ranger", "mage", "ranger", "mage")
"""The classes that bots take in turn in `siege`."""
