# An archetype with a `behaviour` is a monster.
archetypes:
  raider:
    name: Raider
    description: A foot soldier with an axe.
    attributes: {max_health: 110, move_speed: 4.2, attack_speed: 0.6}
    behaviour: {attack_range: 1.9, leash_radius: 60}
    combo:
      - animation: chop
        windup_ms: 500
        shape: &reach {kind: sector, radius: 1.8, angle: 80, edge: true}
        max_targets: 1
        damage: 10

  slinger:
    name: Slinger
    description: Keeps its distance. Its stones are slow enough to dodge.
    attributes: {max_health: 70, move_speed: 4.2, attack_speed: 0.45}
    behaviour: {notice_radius: 14, attack_range: 12, leash_radius: 60}
    combo:
      - animation: sling
        windup_ms: 500
        steps:
          - {do: launch, projectile: sling_stone}

  snow_wolf:
    name: Snow Wolf
    description: Frail, and faster on snow than off it.
    tags: [snowborn]
    attributes: {max_health: 60, move_speed: 5.5, attack_speed: 0.8, frost_resistance: 0.5}
    body: {radius: 0.45, height: 1.2}
    behaviour: {notice_radius: 10, attack_range: 1.8, wander_radius: 4}
    combo:
      - {animation: bite, windup_ms: 350, shape: *reach, max_targets: 1, damage: 5}

  pack_mother:
    name: Pack Mother
    description: Leads a pack of wolves, and howls them into a frenzy.
    tags: [snowborn]
    attributes: {max_health: 240, move_speed: 5, attack_speed: 0.7, frost_resistance: 0.5}
    body: {radius: 0.7, height: 1.5}
    behaviour:
      attack_range: 2
      leash_radius: 60
      followers: {snow_wolf: 4}
      tactics:
        - {skill: pack_howl, at: self, range: 8}
    combo:
      - {animation: bite, windup_ms: 400, shape: *reach, max_targets: 1, damage: 12}

  cinder_imp:
    name: Cinder Imp
    description: Scorches what it touches, and bursts when it dies.
    tags: [fireborn]
    attributes: {max_health: 45, move_speed: 4.6, fire_resistance: 0.5}
    body: {radius: 0.4, height: 1.2}
    passives: [volatile]
    behaviour:
      attack_range: 0.7
      leash_radius: 60
      contact: {amount: 6, school: fire, period_ms: 1000}

  ash_bat:
    name: Ash Bat
    description: Flies, so no ground slows or harms it.
    tags: [flying]
    attributes: {max_health: 45, move_speed: 7, attack_speed: 0.8}
    body: {radius: 0.4, height: 2.5}
    behaviour: {notice_radius: 16, attack_range: 1.8, leash_radius: 60}
    combo:
      - {animation: swoop, windup_ms: 300, shape: *reach, max_targets: 1, damage: 5}

  bombardier:
    name: Bombardier
    description: Lobs fire pots, which raise heat and leave the ground hot.
    tags: [fireborn]
    attributes: {max_health: 110, move_speed: 3.6, fire_resistance: 0.5}
    behaviour:
      notice_radius: 16
      attack_range: 14
      leash_radius: 60
      tactics:
        - {skill: lob_fire_pot, at: random_enemy}

  bone_shaman:
    name: Bone Shaman
    description: Heals whichever ally is worst hurt. Its chant can be interrupted.
    attributes: {max_health: 130, move_speed: 4.2, attack_speed: 0.4}
    behaviour:
      attack_range: 11
      leash_radius: 60
      tactics:
        - {skill: knit_bones, at: weakest_ally, range: 16, below_health: 0.7}
    combo:
      - animation: sling
        windup_ms: 500
        steps:
          - {do: launch, projectile: sling_stone}

  war_captain:
    name: War Captain
    description: An armoured leader, who comes with an escort and a shaman.
    attributes: {max_health: 520, armour: 30, move_speed: 4, attack_speed: 0.5}
    body: {radius: 0.8, height: 2.4}
    behaviour:
      attack_range: 2.2
      leash_radius: 60
      followers: {raider: 3, slinger: 1, bone_shaman: 1}
      tactics:
        - {skill: wide_cleave, range: 3}
    combo:
      - {animation: chop, windup_ms: 500, shape: *reach, max_targets: 1, damage: 18}

skills:
  pack_howl:
    name: Pack Howl
    description: >-
      For {steps.apply.effect.duration_ms:seconds} s, allies within {steps.pick.shape.radius} m
      attack faster.
    cooldown_ms: 15000
    aim: {kind: self}
    windup_ms: 700
    steps:
      - {do: pick, who: allies, shape: {kind: circle, radius: 10}}
      - {do: apply, effect: frenzied}

  lob_fire_pot:
    name: Lob Fire Pot
    school: fire
    cooldown_ms: 5000
    aim: {kind: point, range: 20}
    windup_ms: 800
    steps:
      - {do: launch, projectile: fire_pot, toward: point}

  knit_bones:
    name: Knit Bones
    description: Heals an ally by {steps.heal.amount}.
    cooldown_ms: 5000
    aim: {kind: entity, who: allies, range: 16}
    windup_ms: 1200
    steps:
      - {do: heal, amount: 70}

  wide_cleave:
    name: Wide Cleave
    description: >-
      After {windup_ms:seconds} s, deals {steps.damage.amount} to all in front and throws them back.
    cooldown_ms: 8000
    windup_ms: 1000
    steps:
      - {do: pick, shape: {kind: sector, radius: 4, angle: 150}}
      - {do: damage, amount: 30}
      - {do: knock_back, distance: 3, ms: 300}

projectiles:
  sling_stone:
    speed: 16
    lifetime_ms: 1100
    radius: 0.15
    damage: {amount: 8}

  fire_pot:
    speed: 16
    gravity: -10
    lifetime_ms: 4000
    height: 1.8
    damage: {amount: 14, school: fire}
    splash: {amount: 14, school: fire, radius: 4}
    on_impact:
      - {do: pick, shape: {kind: circle, radius: 4}}
      - {do: gauge, gauge: heat, amount: 20}
      - do: terrain
        shape: {kind: circle, radius: 2}
        change: {ground: hot_ground, flagstones: hot_ground, cooled_ground: hot_ground, snow: slush}

effects:
  frenzied:
    name: Frenzied
    duration_ms: 5000
    modifiers:
      - {attribute: additional_attack_speed, value: 0.5}

  volatile:
    name: Volatile
    description: >-
      On death, deals {triggers.death.steps.damage.amount} and {triggers.death.steps.gauge.amount}
      heat to enemies within {triggers.death.steps.pick.shape.radius} m, and melts snow.
    triggers:
      - when: death
        steps:
          - {do: pick, shape: {kind: circle, radius: 3}}
          - {do: damage, amount: 8, school: fire}
          - {do: gauge, gauge: heat, amount: 15}
          - {do: terrain, shape: {kind: circle, radius: 3}, change: {snow: slush}}
