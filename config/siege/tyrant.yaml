# The boss. Each phase replaces its tactics.
archetypes:
  ash_tyrant:
    name: Ash Tyrant
    description: Cleaves at first, then calls imps and throws fire, and ends in a rage.
    tags: [fireborn]
    immune_to: [displacement, stunned, rooted]
    attributes:
      max_health: 6800
      armour: 10
      move_speed: 4.2
      attack_speed: 0.5
      fire_resistance: 0.25
    body: {radius: 0.95, height: 3.5}
    combo:
      - animation: smash
        windup_ms: 400
        shape: {kind: sector, radius: 2.8, angle: 90, edge: true}
        damage: 18
    behaviour:
      notice_radius: 16
      attack_range: 2.6
      leash_radius: 80
      tactics:
        - {skill: wide_cleave, range: 3}
      phases:
        - below_health: 0.7
          on_enter:
            - {do: summon, archetype: ash_bat, count: 4, lasts_ms: 40000}
          tactics:
            - {skill: call_imps, at: self, range: 20}
            - {skill: hurl_embers, at: random_enemy, range: 20}
            - {skill: wide_cleave, range: 3}
        - below_health: 0.3
          effects: [tyrants_rage]
          on_enter:
            - {do: summon, archetype: bone_shaman, lasts_ms: 60000, radius: 6}
            - {do: message, name: yell, to: zone, data: {text: Burn with the rest!}}
          tactics:
            - {skill: eruption, at: self, range: 6}
            - {skill: hurl_embers, at: random_enemy, range: 20}

skills:
  call_imps:
    name: Call Imps
    description: >-
      Summons {steps.summon.count} imps for {steps.summon.lasts_ms:seconds} s, unless it is
      interrupted.
    school: fire
    cooldown_ms: 16000
    aim: {kind: self}
    windup_ms: 1500
    steps:
      - {do: summon, archetype: cinder_imp, count: 3, lasts_ms: 25000}

  hurl_embers:
    name: Hurl Embers
    description: Throws a fan of {steps.launch.count} fire pots.
    school: fire
    cooldown_ms: 10000
    aim: {kind: point, range: 22}
    windup_ms: 900
    steps:
      - {do: launch, projectile: fire_pot, toward: point, count: 3, spread: 30}

  eruption:
    name: Eruption
    description: >-
      After {windup_ms:seconds} s, deals {steps.damage.amount} and {steps.gauge.amount} heat within
      {steps.pick.shape.radius} m, and leaves the ground hot. Run.
    school: fire
    cooldown_ms: 14000
    aim: {kind: self}
    interruptible: false
    windup_ms: 2000
    steps:
      - {do: pick, shape: {kind: circle, radius: 6}}
      - {do: damage, amount: 40, school: fire}
      - {do: gauge, gauge: heat, amount: 40}
      - do: terrain
        shape: {kind: circle, radius: 4}
        change: {ground: hot_ground, flagstones: hot_ground, cooled_ground: hot_ground, snow: slush}

effects:
  tyrants_rage:
    name: Tyrant's Rage
    description: Attacks faster, and deals {modifiers.damage_dealt.value}% more.
    dispellable: false
    modifiers:
      - {attribute: additional_attack_speed, value: 0.15}
      - {attribute: damage_dealt, op: percent, value: 20}
