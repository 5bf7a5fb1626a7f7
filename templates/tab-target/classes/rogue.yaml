# The rogue pays with energy, builds combo points, and spends them all on a finisher.
archetypes:
  rogue:
    name: Rogue
    description: Opens from hiding, and from behind.
    attributes:
      # A formula here reads the other attributes, so a buff to agility raises all that follow it.
      strength: "8 + level"
      agility: "10 + 2 * level"
      vitality: "3 + level"
      max_health: "table('base_health', level) + 10 * vitality"
      health_regen: "max_health / 25"
      attack_power: "strength + agility"
      weapon_min: "0.7 * table('base_damage', level)"
      weapon_max: "1.1 * table('base_damage', level)"
      armour: "5 * agility"
      crit_chance: "0.05 + agility / (30 * level + 100)"
      dodge: "0.01 + agility / (40 * level + 100)"
      parry: 0.05
      attack_speed: 0.6 # Swings a second.
      move_speed: 6
    gauges: [energy, combo]
    passives: [adventurer]
    global_cooldown_ms: 1000
    skills: [slash, backstab, flourish, execute, envenom, kick, stealth]
    # The swing that `auto_attack` repeats. With a `range`, it hits only the target.
    combo:
      - animation: stab
        windup_ms: 200
        range: 3
        damage: "roll(source.weapon_min, source.weapon_max) + source.attack_power / 10"

gauges:
  energy: {max: 100, start: 100, rate: 10} # The rate is per second.
  combo: {max: 5}

skills:
  slash:
    name: Slash
    description: >-
      A weapon hit for {values.bonus} more damage, which gives {steps.gauge.amount} combo point.
    aim: {kind: entity, range: 3}
    costs: {energy: 35}
    # Ranks and talents change `values`, and the formulas read them.
    values: {bonus: 7}
    ranks:
      - {values: {bonus: 24}}
      - {values: {bonus: 55}, costs: {energy: 30}}
    steps:
      - {do: damage, amount: "roll(source.weapon_min, source.weapon_max) + values.bonus"}
      # `landed` is false after a miss, a dodge or a parry.
      - {do: gauge, gauge: combo, amount: 1, to: self, if: "landed"}

  backstab:
    name: Backstab
    description: >-
      Only from behind. Deals {values.weapons:percent}% of a weapon hit, and more from hiding. It
      gives {steps.gauge.amount} combo points.
    aim: {kind: entity, range: 3}
    costs: {energy: 50}
    condition: "behind" # If this is false, the skill is refused and costs nothing.
    values: {weapons: 2.5}
    steps:
      - do: damage
        amount: >-
          values.weapons * roll(source.weapon_min, source.weapon_max)
          * (1.5 if source.has('hidden') else 1)
      - {do: gauge, gauge: combo, amount: 2, to: self, if: "landed"}

  flourish:
    name: Flourish
    description: A finisher, which spends every combo point.
    aim: {kind: entity, range: 3}
    costs: {energy: 25, combo: {min: 1, max: 5}}
    steps:
      - {do: damage, amount: "spent.combo * (source.weapon_max + source.attack_power / 10)"}

  execute:
    name: Execute
    description: Only on a target that is nearly dead. It can't be avoided.
    aim: {kind: entity, range: 3}
    costs: {energy: 30}
    cooldown_ms: 8000
    condition: "target.health < 0.25 * target.max_health"
    steps:
      - {do: damage, amount: "2 * source.weapon_max + source.attack_power / 2", can_avoid: false}

  envenom:
    name: Envenom
    description: >-
      Poisons the target for {steps.apply.effect.duration_ms:seconds} s, and gives
      {steps.gauge.amount} combo point.
    aim: {kind: entity, range: 3}
    costs: {energy: 25}
    steps:
      - {do: apply, effect: venom}
      - {do: gauge, gauge: combo, amount: 1, to: self}

  kick:
    name: Kick
    description: Stops a cast, and locks its school for {steps.interrupt.lockout_ms:seconds} s.
    aim: {kind: entity, range: 3}
    costs: {energy: 15}
    cooldown_ms: 25000
    on_global_cooldown: false
    steps:
      - {do: interrupt, lockout_ms: 2000}

  stealth:
    name: Stealth
    description: Hide, or stop hiding.
    aim: {kind: self}
    toggle: stealth
    blocked_by: [in_combat]
    cooldown_ms: 6000
    on_global_cooldown: false

# Your game gives a character its `ranks` and `talents` with PATCH /v1/characters/{sub}.
talents:
  cruel_edge:
    name: Cruel Edge
    description: Each rank adds {values.weapons:percent}% of a weapon hit to {skill}.
    skill: backstab
    max_rank: 3
    values: {weapons: 0.25}

  second_wind:
    name: Second Wind
    description: A {skill} gives back energy for each combo point.
    skill: flourish
    steps:
      - {do: gauge, gauge: energy, amount: "5 * spent.combo", to: self}

effects:
  stealth:
    name: Stealth
    # Enemies are told nothing of the `hidden`, unless it comes within their `detection`.
    grants: [hidden]
    modifiers:
      - {attribute: move_speed, op: compound, value: -30}
    triggers:
      - {when: cast, steps: [{do: remove, effect: stealth, to: self}]}
      - {when: hit, steps: [{do: remove, effect: stealth, to: self}]}
      - {when: hurt, indirect: true, steps: [{do: remove, effect: stealth, to: self}]}

  venom:
    name: Venom
    duration_ms: 12000
    harmful: true
    grants: [poisoned]
    stacking: {per: source}
    # It keeps the rogue's attributes as they were, whatever becomes of the rogue.
    snapshot: true
    period_ms: 2000
    on_tick:
      - {do: damage, amount: "source.attack_power / 7", school: nature, can_avoid: false, can_crit: false}
