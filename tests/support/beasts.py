"""A small pack in the source form, with templates."""

import copy

PICK = {"do": "pick", "shape": {"kind": "circle", "radius": 3}}


def beasts(**more):
    """`alpha` extends `wolf`, which like `boar` extends the template `beast`."""
    data = {
        "defaults": {"zone": "field", "archetype": "hero"},
        "skills": {
            "strike": {"abstract": True, "cooldown_ms": 500, "steps": [PICK, {"do": "damage"}]},
            "bite": {"cooldown_ms": 900, "steps": [PICK, {"do": "damage", "amount": 10}]},
            "maul": {"extends": "strike", "steps": {"1": {"amount": 40}}},
        },
        "archetypes": {
            "hero": {"attributes": {"move_speed": 5}},
            "wolf": {"extends": "beast", "attributes": {"move_speed": 6}},
            "boar": {"extends": "beast", "attributes": {"armour": 20}, "skills": ["maul"]},
            "alpha": {"extends": "wolf", "attributes": {"max_health": 300}, "tags": ["boss"]},
            "beast": {
                "abstract": True,
                "team": "monsters",
                "attributes": {"max_health": 100, "move_speed": 4, "armour": 5},
                "skills": ["bite"],
                "tags": ["beast"],
            },
        },
        "zones": {"field": {"width": 50, "depth": 50}},
    }
    for section, entries in more.items():
        data[section] = data.get(section, {}) | entries
    return copy.deepcopy(data)
