# An archetype with a `behaviour` moves and fights by itself. Long wind-ups give players time to react.
archetypes:
  husk:
    name: Husk
    description: One slow swing, to practise parries on.
    attributes: {max_health: 110, attack_speed: 0.5, move_speed: 3.5}
    combo:
      - {animation: swipe, windup_ms: 700, damage: 22, shape: {kind: sector, radius: 2.2, angle: 100, edge: true}}
    behaviour: {notice_radius: 9, wander_radius: 4}

  slinger:
    name: Slinger
    description: Throws stones, and runs from whoever gets close.
    attributes: {max_health: 70, attack_speed: 0.4, move_speed: 4.5}
    combo:
      - {animation: sling, windup_ms: 600, steps: [{do: launch, projectile: stone}]}
    behaviour:
      notice_radius: 12
      attack_range: 12
      reactions:
        - {if: "distance < 3", cooldown_ms: 8000, steps: [{do: flee, ms: 1500}]}

  ogre:
    name: Ogre
    description: Roll through its slam, and hit it in the back while it recovers.
    attributes: {max_health: 900, armour: 20, attack_speed: 0.4, move_speed: 4}
    body: {radius: 1.1, height: 3.5}
    immune_to: [displacement, charmed]
    combo:
      - {animation: club, windup_ms: 800, damage: 40, shape: {kind: sector, radius: 3.5, angle: 120, edge: true}}
    behaviour:
      notice_radius: 10
      attack_range: 3
      # It uses the first tactic that it can, and otherwise its normal attack.
      tactics:
        - {skill: slam, range: 6}

skills:
  slam:
    name: Slam
    cooldown_ms: 8000
    windup_ms: 1200
    movement: rooted
    steps:
      - {do: pick, shape: {kind: box, length: 7, width: 3, edge: true}}
      - {do: damage, amount: 80}
      - {do: knock_back, distance: 4, ms: 300, if: "landed and outcome != 'block'"}
    recovery_ms: 1500

projectiles:
  stone:
    speed: 16
    lifetime_ms: 1200
    radius: 0.2
    damage: {amount: 14}
