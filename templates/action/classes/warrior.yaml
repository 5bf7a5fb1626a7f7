# The warrior earns rage by trading blows, and spends stamina to defend.
archetypes:
  warrior:
    name: Warrior
    description: Sword and shield.
    attributes: {max_health: 350, health_regen: 2, armour: 14, attack_speed: 1.25, move_speed: 5.5}
    gauges: [stamina, rage]
    passives: [temper]
    skills: [heavy_blow, block, parry, dodge_roll, whirl, rush]
    # The normal attack, a chain of three. Each swing hits whoever is in its `shape`.
    combo:
      - {animation: cut, windup_ms: 200, damage: 16, shape: {kind: sector, radius: 2.5, angle: 110, edge: true}}
      - {animation: backhand, windup_ms: 200, damage: 16, shape: {kind: sector, radius: 2.5, angle: 110, edge: true}}
      - {animation: thrust, windup_ms: 300, damage: 24, shape: {kind: box, length: 3.2, width: 1, edge: true}}

gauges:
  rage: {max: 100, rate: -2}

skills:
  heavy_blow:
    name: Heavy Blow
    description: >-
      Hold to charge, for up to {hold.max_ms:seconds} s. The longer, the more it deals, and near the
      end it staggers.
    costs: {stamina: 30}
    cooldown_ms: 4000
    # The rest waits for the client's `release`. `held_ms` is how long that took.
    hold: {max_ms: 1200, effects: [winding_up]}
    windup_ms: 200
    steps:
      - {do: pick, shape: {kind: sector, radius: 3, angle: 80, edge: true}}
      - {do: damage, amount: "30 + 40 * held_ms / 1000"}
      # `landed` is false after a dodge or a parry.
      - {do: apply, effect: staggered, if: "landed and held_ms >= 1000"}
    recovery_ms: 300

  block:
    name: Block
    description: Hold to take much less damage from the front. Each hit costs stamina.
    aim: {kind: self}
    condition: "source.stamina >= 10" # If this is false, the skill is refused.
    hold: {max_ms: 10000, effects: [blocking]}

  parry:
    name: Parry
    description: >-
      Turns aside whatever comes from the front in the next {steps.apply.effect.duration_ms:seconds}
      s. Too early leaves you open.
    aim: {kind: self}
    costs: {stamina: 15}
    cooldown_ms: 1500
    steps:
      - {do: apply, effect: parrying}
    recovery_ms: 600

  whirl:
    name: Whirl
    description: Spends all rage, {costs.rage.min} at least, on a spin that makes enemies bleed.
    costs: {rage: {min: 30}}
    windup_ms: 250
    steps:
      - {do: pick, shape: {kind: circle, radius: 3, edge: true}}
      - {do: damage, amount: "0.8 * spent.rage"}
      - {do: apply, effect: bleeding, if: "landed"}

  rush:
    name: Rush
    description: Runs {steps.dash.distance} m ahead, and slows those at the end of it.
    costs: {stamina: 20}
    cooldown_ms: 7000
    steps:
      - {do: dash, distance: 9, ms: 400}
      - {do: pick, shape: {kind: circle, radius: 2.5, edge: true}}
      - {do: damage, amount: 12}
      - {do: apply, effect: lamed, if: "landed"}

effects:
  temper:
    name: Temper
    description: Rage comes from damage, both dealt and taken.
    dispellable: false
    triggers:
      - {when: hit, if: "skill != 'whirl'", steps: [{do: gauge, gauge: rage, amount: "amount / 3", to: self}]}
      - {when: hurt, steps: [{do: gauge, gauge: rage, amount: "amount / 4", to: self}]}

  blocking:
    name: Blocking
    grants: [blocking]
    modifiers:
      - {attribute: move_speed, op: compound, value: -50}
      - {attribute: stamina_rate, op: override, value: 0}
    triggers:
      # In this trigger `source` is the warrior, and `amount` is what got through.
      - when: hurt
        outcomes: [block]
        steps:
          - {do: gauge, gauge: stamina, amount: "-5 - 2 * amount", to: self}
          - {do: apply, effect: staggered, to: self, if: "source.stamina == 0"}

  parrying:
    name: Parrying
    duration_ms: 300
    grants: [parrying]
    triggers:
      # The target is the attacker, who is staggered if it is close.
      - when: hurt
        outcomes: [parry]
        steps:
          - {do: apply, effect: staggered, if: "distance < 4"}
          - {do: gauge, gauge: rage, amount: 20, to: self}

  bleeding:
    name: Bleeding
    description: Deals {on_tick.damage.amount} every {period_ms:seconds} s. Any healing stops it.
    duration_ms: 4000
    harmful: true
    period_ms: 1000
    on_tick:
      - {do: damage, amount: 4}
    triggers:
      - {when: healed, steps: [{do: remove, effect: bleeding, to: self}]}

  lamed:
    name: Lamed
    description: Moves {modifiers.move_speed.value:abs}% slower.
    duration_ms: 2500
    harmful: true
    modifiers:
      - {attribute: move_speed, op: compound, value: -40}
