# The arithmetic that every class and monster shares.

# Everybody has these, besides the built-in ones such as `max_health`, `armour` and `crit_chance`.
# Your game sets a character's own level and gear with PATCH /v1/characters/{sub}.
attributes:
  level: {default: 10, min: 1, max: 60, public: true}
  strength: {}
  agility: {}
  intellect: {}
  vitality: {}
  spell_power: {}
  weapon_min: {description: The least damage of a swing.}
  weapon_max: {description: The most.}
  accuracy: {description: Taken off the chance to miss.}
  dodge: {description: A chance from 0 to 1., min: 0, max: 0.5}
  parry: {description: Likewise., min: 0, max: 0.5}
  block: {description: Likewise., min: 0, max: 0.5}

# `table('base_health', 15)` reads between the points, along a straight line.
tables:
  base_health: {1: 70, 10: 250, 30: 900, 60: 2400}
  base_mana: {1: 60, 10: 150, 60: 1200}
  base_damage: {1: 5, 10: 18, 30: 64, 60: 170}
  # These two go by how many levels the attacker is above its target.
  damage_by_gap: {-10: 0.5, 0: 1, 10: 1.3}
  miss_by_gap: {-10: 0.4, -3: 0.09, 0: 0.05, 5: 0.01}

# Every hit goes through these in order. `source` is the attacker, and `amount` the damage so far.
combat:
  # Levels count, and players do a fifth less to each other.
  scaling: >-
    amount * table('damage_by_gap', source.level - target.level)
    * (0.8 if source.is_player and target.is_player else 1)

  # The attack table. There is one roll: each line takes its share in turn, and the rest is a plain
  # hit. So enough dodge and parry push critical hits off the end.
  outcomes:
    - id: miss
      chance: "table('miss_by_gap', source.level - target.level) - source.accuracy"
      avoids: true
    - {id: dodge, if: "school == 'physical' and not behind", chance: "target.dodge", avoids: true}
    - {id: parry, if: "school == 'physical' and not behind", chance: "target.parry", avoids: true}
    - id: glance
      # Only plain swings, which belong to no skill, and only at a monster of a higher level.
      if: "target.level > source.level and skill == '' and direct and not target.is_player"
      chance: "0.1 * (target.level - source.level)"
      amount: "0.7 * amount"
    - id: block
      if: "school == 'physical' and not behind"
      chance: "target.block"
      amount: "amount / 2"
    - {id: crit, chance: "source.crit_chance", amount: "amount * source.crit_multiplier"}

  # Armour is worth less against a higher level, and nothing against magic.
  mitigation: >-
    amount * (1 - target.armour / (target.armour + 400 + 85 * source.level))
    if school == 'physical' else amount

# Kinds of damage besides `physical`.
schools:
  light: {}
  nature: {}

# On one target, the second fear in a row lasts half as long, the third a quarter, and then none.
diminishing:
  fear: {}

effects:
  # Every class has this among its `passives`.
  adventurer:
    name: Adventurer
    dispellable: false
    triggers:
      - {when: hit, indirect: true, cooldown_ms: 1000, steps: [{do: apply, effect: in_combat, to: self}]}
      - {when: hurt, indirect: true, cooldown_ms: 1000, steps: [{do: apply, effect: in_combat, to: self}]}

  in_combat:
    name: In Combat
    description: Health comes back only between fights, and some skills must wait until then.
    duration_ms: 6000
    dispellable: false
    grants: [in_combat]
    modifiers:
      - {attribute: health_regen, op: override, value: 0}
