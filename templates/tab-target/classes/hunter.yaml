# The hunter fights beside a pet. The client's `order` request tells it to attack, follow or stay.
archetypes:
  hunter:
    name: Hunter
    description: An archer with a hound, who can borrow a wild beast too.
    attributes:
      agility: "8 + 2 * level"
      intellect: "5 + level"
      vitality: "11 + level"
      max_health: "table('base_health', level) + 10 * vitality"
      max_mana: "table('base_mana', level) + 3 * intellect"
      health_regen: "max_health / 25"
      mana_regen: "max_mana / 50"
      attack_power: "1.5 * agility"
      weapon_min: "0.9 * table('base_damage', level)"
      weapon_max: "1.4 * table('base_damage', level)"
      armour: "14 * agility"
      crit_chance: "0.03 + agility / (40 * level + 100)"
      dodge: "0.05 + agility / (50 * level + 100)"
      attack_speed: 0.45
      move_speed: 6
      detection: 3 # It sees the hidden within 3 m.
    passives: [adventurer]
    global_cooldown_ms: 1500
    skills: [heavy_shot, hobble, call_hound, tend, dismiss, beguile]
    combo:
      - animation: shoot
        windup_ms: 300
        range: 28
        damage: "roll(source.weapon_min, source.weapon_max) + source.attack_power / 10"

  hound:
    name: Hound
    description: The hunter's pet. It comes along to other zones, and is there after a relog.
    attributes:
      max_health: "table('base_health', level)"
      health_regen: "max_health / 100"
      weapon_min: "0.3 * table('base_damage', level)"
      weapon_max: "0.5 * table('base_damage', level)"
      armour: "30 * level"
      dodge: 0.05
      attack_speed: 0.6
      move_speed: 7
      threat_scale: 4 # So that monsters fight it, and not the hunter.
    body: {radius: 0.5, height: 1}
    combo:
      - {animation: bite, windup_ms: 250, range: 2.5, damage: "roll(source.weapon_min, source.weapon_max)"}
    behaviour: {follow_distance: 3}

skills:
  heavy_shot:
    name: Heavy Shot
    description: An arrow that follows its target.
    aim: {kind: entity, range: 28}
    cost_mana: 25
    cooldown_ms: 6000
    steps:
      - {do: launch, projectile: heavy_arrow, toward: target}

  hobble:
    name: Hobble
    description: >-
      A light hit that slows by {steps.apply.effect.modifiers.move_speed.value:abs}% for
      {steps.apply.effect.duration_ms:seconds} s.
    aim: {kind: entity, range: 28}
    cost_mana: 15
    cooldown_ms: 12000
    steps:
      - {do: damage, amount: "source.weapon_min"}
      - {do: apply, effect: hobbled, if: "landed"}

  call_hound:
    name: Call Hound
    description: Calls a hound of the hunter's level, in place of any that it has.
    aim: {kind: self}
    cost_mana: 40
    cooldown_ms: 20000
    windup_ms: 1500
    movement: cancels
    steps:
      - {do: summon_pet, archetype: hound, attributes: {level: "source.level"}}

  tend:
    name: Tend
    description: Heals the hunter's pets by a share of their health.
    aim: {kind: self}
    cost_mana: 30
    cooldown_ms: 10000
    steps:
      - {do: pick_pets}
      - {do: heal, amount: "target.max_health / 3"}

  dismiss:
    name: Dismiss
    description: Sends the hound away, and lets a beguiled beast go.
    aim: {kind: self}
    steps:
      - {do: dismiss_pet}

  beguile:
    name: Beguile
    description: >-
      For {steps.apply.effect.duration_ms:seconds} s, a beast of the hunter's level or lower is a
      second pet.
    aim: {kind: entity, range: 20, with_tags: [beast]}
    condition: "target.level <= source.level"
    cost_mana: 40
    cooldown_ms: 30000
    steps:
      - {do: apply, effect: beguiled}

talents:
  quick_nock:
    name: Quick Nock
    description: Each rank takes {cooldown_percent:abs}% off the cooldown of {skill}.
    skill: heavy_shot
    max_rank: 2
    cooldown_percent: -10

projectiles:
  heavy_arrow:
    speed: 45
    turn_rate: 720
    lifetime_ms: 1500
    damage: {amount: "roll(source.weapon_min, source.weapon_max) + 0.6 * source.attack_power"}

effects:
  hobbled:
    name: Hobbled
    description: Moves {modifiers.move_speed.value:abs}% slower.
    duration_ms: 4000
    harmful: true
    modifiers:
      - {attribute: move_speed, op: compound, value: -40}

  beguiled:
    name: Beguiled
    duration_ms: 20000
    harmful: true
    grants: [charmed] # A `charmed` monster serves whoever gave it the effect.
