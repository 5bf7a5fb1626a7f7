# The mage hits hard from afar, but must stand still to do it.
archetypes:
  mage:
    name: Mage
    description: A frail caster of fire, frost and storm.
    attributes:
      max_health: 380
      max_mana: 200
      health_regen: 2
      mana_regen: 6
      move_speed: 5
      # Each school in rules.yaml has a resistance.
      fire_resistance: 0.2
    gauges: [heat]
    global_cooldown_ms: 1000
    passives: [attunement]
    skills:
      [ember_bolt, flashover, forked_lightning, frost_ring, siphon, phase_step, glacial_ward]
    combo:
      # A ranged attack has no shape: it launches something.
      - animation: flick
        windup_ms: 300
        steps:
          - {do: launch, projectile: wand_spark}

skills:
  ember_bolt:
    name: Ember Bolt
    description: >-
      After {windup_ms:seconds} s of standing still, a homing bolt deals
      {steps.launch.projectile.damage.amount} and sets its victim alight.
    school: fire
    cost_mana: 16
    aim: {kind: entity, range: 25}
    windup_ms: 1000
    movement: cancels
    steps:
      - {do: launch, projectile: ember_bolt, toward: target}

  flashover:
    name: Flashover
    description: >-
      Puts out a burning enemy, dealing {steps.damage.amount} to it and the enemies within
      {steps.pick.shape.radius} m.
    school: fire
    cost_mana: 25
    cooldown_ms: 9000
    aim: {kind: entity, range: 25, with_tags: [alight]}
    steps:
      - {do: remove, effect: smoulder}
      - {do: pick, at: target, shape: {kind: circle, radius: 3}}
      - {do: damage, amount: 36, school: fire}
      - {do: terrain, at: target, shape: {kind: circle, radius: 3}, change: {snow: slush}}

  forked_lightning:
    name: Forked Lightning
    description: >-
      Deals {steps.damage.amount} and silences an enemy, then jumps to {steps.chain.jumps} more,
      {steps.chain.decay:percent}% weaker each time.
    school: storm
    cost_mana: 30
    cooldown_ms: 12000
    aim: {kind: entity, range: 20}
    windup_ms: 500
    steps:
      - {do: chain, jumps: 3, radius: 7, decay: 0.25}
      - {do: damage, amount: 24, school: storm}
      - {do: apply, effect: tongue_tied, to: target}

  frost_ring:
    name: Frost Ring
    description: >-
      Deals {steps.damage.amount} to enemies within {steps.pick.shape.radius} m, and roots them for
      {steps.apply.effect.duration_ms:seconds} s.
    school: frost
    cost_mana: 25
    cooldown_ms: 14000
    steps:
      - {do: pick, shape: {kind: circle, radius: 5}}
      - {do: damage, amount: 10, school: frost}
      - {do: apply, effect: icebound}

  siphon:
    name: Siphon
    description: >-
      Held in place for {channel.ms:seconds} s, deals {channel.steps.damage.amount} and steals
      {channel.steps.1.amount:abs} mana every {channel.period_ms:seconds} s.
    school: storm
    cooldown_ms: 15000
    aim: {kind: entity, range: 18}
    movement: rooted
    channel:
      ms: 3000
      period_ms: 500
      steps:
        - {do: damage, amount: 9, school: storm}
        - {do: mana, amount: -4}
        - {do: mana, amount: 4, to: self}

  phase_step:
    name: Phase Step
    description: >-
      Blinks {steps.blink.distance} m the way that the mage is moving. It has {charges} charges.
    school: storm
    cost_mana: 15
    cooldown_ms: 16000
    charges: 2
    on_global_cooldown: false
    steps:
      - {do: blink, toward: movement, distance: 8}

  glacial_ward:
    name: Glacial Ward
    description: >-
      Shields an ally from {steps.apply.effect.shield.amount} damage. When the ward ends, it chills
      enemies near it.
    school: frost
    cost_mana: 30
    cooldown_ms: 20000
    # With no target, a skill for allies is cast on oneself.
    aim: {kind: entity, who: allies, range: 20}
    steps:
      - {do: apply, effect: glacial_ward}

projectiles:
  wand_spark:
    speed: 30
    lifetime_ms: 700
    radius: 0.2
    damage: {amount: 11, school: storm}

  ember_bolt:
    speed: 18
    turn_rate: 240
    lifetime_ms: 3000
    radius: 0.3
    damage: {amount: 28, school: fire}
    on_hit:
      - {do: apply, effect: smoulder}
    on_impact:
      - {do: terrain, shape: {kind: circle, radius: 2}, change: {snow: slush}}

effects:
  attunement:
    name: Attunement
    description: >-
      A direct hit has a {triggers.hit.chance:percent}% chance to bring a clear mind, at most every
      {triggers.hit.cooldown_ms:seconds} s.
    triggers:
      - when: hit
        chance: 0.2
        cooldown_ms: 10000
        steps:
          - {do: apply, effect: clear_mind, to: self}

  clear_mind:
    name: Clear Mind
    description: >-
      Fire skills cost {skill_changes.0.cost_percent:abs}% less, and start a cooldown that is
      {skill_changes.0.cooldown_percent:abs}% shorter.
    duration_ms: 3000
    skill_changes:
      - {skills: [ember_bolt, flashover], cost_percent: -100, cooldown_percent: -50}

  smoulder:
    name: Smoulder
    description: >-
      Deals {on_tick.damage.amount} every {period_ms:seconds} s for each stack. A victim that dies
      sets its neighbours alight.
    duration_ms: 4000
    harmful: true
    tags: [magic]
    grants: [alight]
    blocked_by: [soaked]
    stacking: {per: source, max_stacks: 3}
    period_ms: 1000
    on_tick:
      - {do: damage, amount: 2, power_scale: 0, school: fire, can_crit: false}
    triggers:
      - when: death
        steps:
          - {do: pick, shape: {kind: circle, radius: 4}}
          - {do: apply, effect: smoulder}

  tongue_tied:
    name: Tongue-Tied
    duration_ms: 2000
    harmful: true
    tags: [magic]
    grants: [silenced]
    diminishing: hard_control

  icebound:
    name: Icebound
    duration_ms: 2500
    harmful: true
    tags: [magic]
    grants: [rooted]
    diminishing: bindings
    # Applying it again doesn't make it last longer.
    stacking: {duration: keep}

  glacial_ward:
    name: Glacial Ward
    description: Absorbs {shield.amount} damage.
    duration_ms: 8000
    tags: [magic]
    shield: {amount: 60}
    triggers:
      # `removal` is any end: used up, dispelled or run out.
      - when: removal
        steps:
          - {do: pick, shape: {kind: circle, radius: 4}}
          - {do: apply, effect: frostbitten}

  frostbitten:
    name: Frostbitten
    description: Moves {modifiers.move_speed.value:abs}% slower.
    duration_ms: 3000
    harmful: true
    tags: [magic, snare]
    modifiers:
      # Of the slows in one group, only the strongest counts.
      - {attribute: move_speed, op: compound, value: -30, group: snares}
