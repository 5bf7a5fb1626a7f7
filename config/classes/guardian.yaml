# The guardian closes in, keeps an enemy close, and outlasts it.
archetypes:
  guardian:
    name: Guardian
    description: An armoured fighter with a sword and shield.
    attributes:
      max_health: 420
      max_mana: 100
      health_regen: 2
      mana_regen: 4
      armour: 25
      move_speed: 5.5
      attack_speed: 0.6
      # Monsters mind its blows twice as much.
      threat_scale: 2
    body: {radius: 0.6, height: 2}
    gauges: [heat]
    global_cooldown_ms: 750
    passives: [spiked_plate, standard_bearer]
    skills:
      - reaping_arc
      - shield_rush
      - rising_strike
      - earthshaker
      - grappling_chain
      - red_thirst
      - unbroken
      - ringing_challenge
    combo:
      # With `edge`, touching a body is enough.
      - animation: cut
        windup_ms: 300
        shape: &sword {kind: sector, radius: 2.2, angle: 90, edge: true}
        damage: 14
      - {animation: backhand, windup_ms: 300, shape: *sword, damage: 14}
      - animation: thrust
        windup_ms: 450
        shape: {kind: box, length: 3, width: 1, edge: true}
        max_targets: 1
        damage: 22

skills:
  reaping_arc:
    name: Reaping Arc
    description: >-
      Deals {steps.damage.amount} to up to {steps.pick.max_targets} enemies in front, and makes them
      bleed for {steps.apply.effect.duration_ms:seconds} s.
    cost_mana: 15
    cooldown_ms: 5200
    windup_ms: 400
    recovery_ms: 200
    # On a slow connection the blow lands up to 100 ms sooner, and the recovery is that much longer.
    lag_compensation: {mode: early, max_ms: 100}
    steps:
      - {do: pick, shape: {kind: sector, radius: 3, angle: 160, edge: true}, max_targets: 4}
      - {do: damage, amount: 24}
      - {do: apply, effect: open_wound}

  shield_rush:
    name: Shield Rush
    description: >-
      Charges an enemy, deals {steps.damage.amount} and stuns it for
      {steps.apply.effect.duration_ms:seconds} s. Opens {steps.open.skill} for
      {steps.open.ms:seconds} s.
    cost_mana: 15
    cooldown_ms: 10000
    cooldown_group: guardian_approach
    aim: {kind: entity, range: 14}
    steps:
      # The curve starts slowly and ends fast.
      - {do: dash, toward: target, distance: 14, ms: 400, curve: [0, 0.15, 0.5, 1]}
      # The target may have moved, so the blow is for whoever is there.
      - {do: pick, shape: {kind: sector, radius: 2, angle: 120, edge: true}, max_targets: 1}
      - {do: damage, amount: 12}
      - {do: apply, effect: concussed}
      - {do: open, skill: rising_strike, ms: 3000}

  rising_strike:
    name: Rising Strike
    description: >-
      After Shield Rush, deals {steps.damage.amount} to the enemies in front and throws them upward.
    follow_up: true
    on_global_cooldown: false
    windup_ms: 150
    steps:
      - {do: pick, shape: *sword}
      - {do: damage, amount: 18}
      - {do: knock_up, ms: 600, height: 1.5}

  earthshaker:
    name: Earthshaker
    description: >-
      Leaps to a point, deals {steps.damage.amount} around it and throws enemies
      {steps.knock_back.distance} m back.
    cost_mana: 20
    cooldown_ms: 10000
    # It shares its cooldown with `shield_rush`.
    cooldown_group: guardian_approach
    aim: {kind: point, range: 12}
    interruptible: false
    steps:
      - {do: leap, toward: point, distance: 12, ms: 600, height: 3}
      - {do: pick, shape: {kind: circle, radius: 3.5}}
      - {do: damage, amount: 20}
      - {do: knock_back, distance: 3, ms: 300, curve: [0, 0.7, 1]}

  grappling_chain:
    name: Grappling Chain
    description: >-
      Drags an enemy close. A cast that this interrupts has its school locked for
      {steps.interrupt.lockout_ms:seconds} s.
    cost_mana: 15
    cooldown_ms: 14000
    aim: {kind: entity, range: 12}
    steps:
      - {do: interrupt, lockout_ms: 3000}
      - {do: pull, distance: 12, ms: 350}

  red_thirst:
    name: Red Thirst
    description: >-
      For {steps.apply.effect.duration_ms:seconds} s, regains
      {steps.apply.effect.modifiers.life_steal.value:percent}% of the damage dealt. Each kill adds
      as long again.
    cost_mana: 20
    cooldown_ms: 25000
    aim: {kind: self}
    steps:
      - {do: apply, effect: red_thirst}

  unbroken:
    name: Unbroken
    description: >-
      Breaks free of control and is invulnerable for {steps.apply.effect.duration_ms:seconds} s,
      then winded for {steps.apply.effect.triggers.expiry.steps.apply.effect.duration_ms:seconds} s.
    cooldown_ms: 45000
    on_global_cooldown: false
    usable_while: [stunned, silenced]
    blocked_by: [winded]
    aim: {kind: self}
    steps:
      - {do: apply, effect: unbroken}

  ringing_challenge:
    name: Ringing Challenge
    description: >-
      Monsters within {steps.pick.shape.radius} m attack the guardian, and nobody else for
      {steps.taunt.ms:seconds} s.
    cost_mana: 10
    cooldown_ms: 12000
    on_global_cooldown: false
    aim: {kind: self}
    steps:
      - {do: pick, shape: {kind: circle, radius: 8}}
      - {do: taunt, ms: 4000}

effects:
  spiked_plate:
    name: Spiked Plate
    description: >-
      Deals {modifiers.reflection.value:percent}% of each direct hit back. Being hit gives
      {triggers.hurt.steps.mana.amount} mana, at most every {triggers.hurt.cooldown_ms:seconds} s.
    modifiers:
      - {attribute: reflection, value: 0.1}
    triggers:
      - when: hurt
        cooldown_ms: 1000
        steps:
          - {do: mana, amount: 3, to: self}

  standard_bearer:
    name: Standard Bearer
    description: >-
      Allies within {aura.shape.radius} m have {aura.effects.0.modifiers.armour.value} more armour.
    aura: guardian_standard

  heartened:
    name: Heartened
    description: Has {modifiers.armour.value} more armour.
    modifiers:
      - {attribute: armour, value: 10}

  open_wound:
    name: Open Wound
    description: >-
      Deals {on_tick.damage.amount} every {period_ms:seconds} s for each stack. Every guardian keeps
      a copy of their own.
    duration_ms: 6000
    harmful: true
    tags: [bleed]
    stacking: {per: source, max_stacks: 3, duration: refresh, tick_clock: reset}
    period_ms: 1000
    on_tick:
      - {do: damage, amount: 2, power_scale: 0, can_crit: false}

  concussed:
    name: Concussed
    duration_ms: 1200
    harmful: true
    grants: [stunned]
    diminishing: hard_control

  red_thirst:
    name: Red Thirst
    description: Regains {modifiers.life_steal.value:percent}% of the damage dealt.
    duration_ms: 6000
    stacking: {duration: extend}
    modifiers:
      - {attribute: life_steal, value: 0.3}
    triggers:
      - when: kill
        steps:
          - {do: apply, effect: red_thirst, to: self}

  unbroken:
    name: Unbroken
    duration_ms: 2000
    dispellable: false
    grants: [invulnerable]
    # An immunity also removes what is already there.
    immune_to: [stunned, silenced, rooted, snare]
    triggers:
      - when: expiry
        steps:
          - {do: apply, effect: winded}

  winded:
    name: Winded
    description: Deals {modifiers.damage_dealt.value:abs}% less damage.
    duration_ms: 4000
    harmful: true
    dispellable: false
    grants: [winded]
    modifiers:
      - {attribute: damage_dealt, op: percent, value: -20}

areas:
  guardian_standard:
    shape: {kind: circle, radius: 8}
    who: allies
    effects: [heartened]
