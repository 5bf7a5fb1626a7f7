"""What each reason for refusing a request means, in the order that the protocol promises."""

from typing import Final

REFUSALS: Final = {
    "unknown_skill": "it doesn't know the skill",
    "bad_combo": "it has no normal attack",
    "dead": "it is dead",
    "stunned": "it is stunned",
    "feared": "it is fleeing in fear",
    "charmed": "it is charmed",
    "silenced": "it is silenced",
    "too_soon": "it is not ready yet",
    "cooldown": "a cooldown is not over",
    "busy": "it is casting or walking, its tags forbid it, or no follow-up is open",
    "no_mana": "it has too little mana",
    "no_resource": "it has too little of a gauge, or of health",
    "bad_target": "the target is missing, dead, hidden, on the wrong side or of the wrong kind",
    "out_of_range": "the target is too far away",
    "no_line_of_sight": "a wall is in the way",
    "safe_area": "one of the two is in a safe area",
    "condition": "the `condition` doesn't hold",
    "not_holding": "it is not holding that skill",
    "no_pet": "it has no such pet",
    "superseded": "a newer request took its place",
    "expired": "it was held up for too long",
    "unknown_message": "the pack has no such message",
    "too_large": "the data is larger than the pack allows",
}
