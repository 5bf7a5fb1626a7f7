# The keep's garrison. Its captain and his escort are those of the siege.
archetypes:
  keep_guard:
    name: Keep Guard
    description: A foot soldier whose shove can put you off the bridge.
    attributes: {max_health: 110, move_speed: 4.2, attack_speed: 0.6}
    behaviour:
      attack_range: 1.9
      leash_radius: 60
      tactics:
        - {skill: shield_shove, range: 2}
    combo:
      - animation: chop
        windup_ms: 500
        shape: &reach {kind: sector, radius: 1.8, angle: 80, edge: true}
        max_targets: 1
        damage: 9

  keep_archer:
    name: Keep Archer
    description: Shoots from the walls. Its arrows don't reach under the bridge.
    attributes: {max_health: 70, move_speed: 4, attack_speed: 0.4}
    behaviour: {notice_radius: 22, attack_range: 26, leash_radius: 40}
    combo:
      - animation: loose
        windup_ms: 600
        steps:
          - {do: launch, projectile: keep_arrow}

  war_hound:
    name: War Hound
    description: Fast and frail. It takes the stairs.
    attributes: {max_health: 55, move_speed: 6, attack_speed: 0.8}
    body: {radius: 0.45, height: 1.2}
    behaviour: {notice_radius: 10, attack_range: 1.8, leash_radius: 60}
    combo:
      - {animation: bite, windup_ms: 350, shape: *reach, max_targets: 1, damage: 5}

  castellan:
    name: Castellan
    description: Sweeps his enemies off the roof. When wounded, he drags them in and calls archers.
    immune_to: [displacement, stunned, rooted]
    attributes: {max_health: 3000, armour: 10, move_speed: 4.2, attack_speed: 0.5}
    body: {radius: 0.85, height: 3}
    combo:
      - animation: smash
        windup_ms: 450
        shape: {kind: sector, radius: 2.6, angle: 90, edge: true}
        damage: 16
    behaviour:
      notice_radius: 13
      attack_range: 2.5
      leash_radius: 80
      tactics:
        - {skill: clear_the_roof, range: 4}
      phases:
        - below_health: 0.5
          on_enter:
            - {do: summon, archetype: keep_archer, count: 2, lasts_ms: 40000, radius: 5}
          tactics:
            - {skill: gale, at: self, range: 6}
            - {skill: castellans_hook, at: farthest_enemy, range: 16}
            - {skill: clear_the_roof, range: 4}

skills:
  shield_shove:
    name: Shield Shove
    description: >-
      After {windup_ms:seconds} s, deals {steps.damage.amount} to an enemy in front and pushes it
      {steps.knock_back.distance} m.
    cooldown_ms: 12000
    windup_ms: 900
    steps:
      - {do: pick, shape: {kind: box, length: 2.5, width: 1.4}, max_targets: 1}
      - {do: damage, amount: 6}
      - {do: knock_back, distance: 3, ms: 300}

  clear_the_roof:
    name: Clear the Roof
    description: >-
      After {windup_ms:seconds} s, deals {steps.damage.amount} to all in front and throws them
      {steps.knock_back.distance} m. Get behind him.
    cooldown_ms: 10000
    interruptible: false
    windup_ms: 1300
    steps:
      - {do: pick, shape: {kind: sector, radius: 6, angle: 130, height: 2}}
      - {do: damage, amount: 20}
      - {do: knock_back, distance: 7, ms: 450}

  castellans_hook:
    name: Castellan's Hook
    description: Drags the farthest enemy close, unless it is interrupted.
    cooldown_ms: 12000
    aim: {kind: entity, range: 16}
    windup_ms: 1000
    steps:
      - {do: pull, distance: 14, ms: 400}

  gale:
    name: Gale
    description: >-
      After {windup_ms:seconds} s, deals {steps.damage.amount} within {steps.pick.shape.radius} m
      and throws everyone {steps.knock_back.distance} m. Run, or stand by a wall.
    school: storm
    cooldown_ms: 18000
    aim: {kind: self}
    interruptible: false
    windup_ms: 2000
    steps:
      - {do: pick, shape: {kind: circle, radius: 7, height: 2}}
      - {do: damage, amount: 25, school: storm}
      - {do: knock_back, distance: 9, ms: 500}

projectiles:
  keep_arrow:
    speed: 26
    lifetime_ms: 1300
    radius: 0.1
    height: 1.6
    damage: {amount: 8}
