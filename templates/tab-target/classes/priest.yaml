# The priest pays with mana, stands still to cast, and keeps a party alive.
# Your game puts characters in a party with PATCH /v1/characters/{sub}.
archetypes:
  priest:
    name: Priest
    description: Heals, raises the dead, and frightens off whatever gets close.
    attributes:
      intellect: "10 + 2 * level"
      vitality: "5 + level"
      max_health: "table('base_health', level) + 10 * vitality"
      max_mana: "table('base_mana', level) + 5 * intellect"
      health_regen: "max_health / 25"
      mana_regen: "max_mana / 60"
      spell_power: "intellect + table('base_damage', level)"
      weapon_min: "0.5 * table('base_damage', level)"
      weapon_max: "0.8 * table('base_damage', level)"
      armour: "13 * level"
      crit_chance: "0.03 + intellect / (50 * level + 100)"
      crit_multiplier: 1.5
      dodge: 0.03
      attack_speed: 0.5
      move_speed: 6
    passives: [adventurer, kindness]
    global_cooldown_ms: 1500
    skills: [sunlance, scorch, mend, chorus, dread, resurrect, vigil]
    combo:
      - animation: wand
        windup_ms: 300
        range: 25
        school: light
        damage: "roll(source.weapon_min, source.weapon_max)"

skills:
  sunlance:
    name: Sunlance
    description: >-
      A bolt of light for about {values.power:percent}% of spell power, after {windup_ms:seconds} s
      of standing still.
    aim: {kind: entity, range: 25}
    cost_mana: 20
    school: light
    windup_ms: 2000
    movement: cancels
    values: {power: 1}
    ranks:
      - {values: {power: 1.15}, cost_mana: 45}
      - {values: {power: 1.3}, cost_mana: 90}
    steps:
      - {do: damage, amount: "values.power * source.spell_power * roll(0.9, 1.1)", school: light}

  scorch:
    name: Scorch
    description: Burns the target for {steps.apply.effect.duration_ms:seconds} s.
    aim: {kind: entity, range: 25}
    cost_mana: 25
    school: light
    steps:
      - {do: apply, effect: scorched}

  mend:
    name: Mend
    description: Heals an ally or, with no target, the priest, by {steps.heal.amount}.
    aim: {kind: entity, who: allies, range: 30}
    cost_mana: 50
    school: light
    windup_ms: 1500
    movement: cancels
    steps:
      - {do: heal, amount: "1.5 * source.spell_power"}

  chorus:
    name: Chorus
    description: >-
      Heals the party within {steps.pick.shape.radius} m, and its pets, by {values.power:percent}%
      of spell power.
    aim: {kind: self}
    cost_mana: 70
    cooldown_ms: 15000
    school: light
    values: {power: 1}
    steps:
      - {do: pick, who: party, shape: {kind: circle, radius: 20}}
      - {do: heal, amount: "values.power * source.spell_power"}

  dread:
    name: Dread
    description: >-
      Up to {steps.pick.max_targets} enemies within {steps.pick.shape.radius} m run away for
      {steps.apply.effect.duration_ms:seconds} s.
    aim: {kind: self}
    cost_mana: 30
    cooldown_ms: 25000
    steps:
      - {do: pick, shape: {kind: circle, radius: 8}, max_targets: 4}
      - {do: apply, effect: dread}

  resurrect:
    name: Resurrect
    description: Brings a dead ally back where it lies. Only between fights.
    aim: {kind: entity, who: allies, range: 20, dead: true}
    cost_mana: 100
    school: light
    blocked_by: [in_combat]
    windup_ms: 3000
    movement: cancels
    steps:
      - {do: revive, health: "0.4 * target.max_health"}

  vigil:
    name: Vigil
    description: While it is on, the party has more armour and the priest regains less mana.
    aim: {kind: self}
    toggle: vigil

talents:
  full_voice:
    name: Full Voice
    description: >-
      Each rank adds {values.power:percent}% of spell power to {skill}, and makes it
      {cost_percent:abs}% cheaper.
    skill: chorus
    max_rank: 3
    values: {power: 0.1}
    cost_percent: -10

areas:
  vigil:
    shape: {kind: circle, radius: 20}
    who: party
    effects: [watched_over]

effects:
  scorched:
    name: Scorched
    duration_ms: 12000
    harmful: true
    grants: [scorched]
    stacking: {per: source}
    period_ms: 3000
    on_tick:
      - {do: damage, amount: "0.38 * source.spell_power", school: light, can_avoid: false, can_crit: false}

  dread:
    name: Dread
    duration_ms: 4000
    harmful: true
    grants: [feared] # The server walks the `feared` away, and refuses their actions.
    diminishing: fear
    triggers:
      - {when: hurt, chance: 0.5, steps: [{do: remove, effect: dread, to: self}]}

  kindness:
    name: Kindness
    description: Healing somebody else heals the priest a little too.
    dispellable: false
    triggers:
      - {when: heal, if: "distance > 0", steps: [{do: heal, amount: "amount / 10", to: self}]}

  vigil:
    name: Vigil
    aura: vigil # An area that follows the priest.
    modifiers:
      - {attribute: mana_regen, op: percent, value: -50}

  watched_over:
    name: Watched Over
    description: Has {modifiers.armour.value}% more armour.
    modifiers:
      - {attribute: armour, op: percent, value: 25}
