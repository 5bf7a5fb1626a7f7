# The archer's arrows fly where they are aimed, and can be sidestepped.
archetypes:
  archer:
    name: Archer
    description: Quick and frail.
    attributes: {max_health: 380, health_regen: 2, armour: 10, attack_speed: 1.2, move_speed: 6}
    gauges: [stamina]
    skills: [drawn_shot, fan, shove, dodge_roll]
    combo:
      - {animation: shoot, windup_ms: 250, steps: [{do: launch, projectile: arrow}]}

skills:
  drawn_shot:
    name: Drawn Shot
    description: >-
      Hold to draw, for up to {hold.max_ms:seconds} s. The longer, the more it deals. The arrow goes
      through {steps.launch.projectile.pierce} enemies.
    costs: {stamina: 30}
    cooldown_ms: 4000
    hold: {min_ms: 200, max_ms: 1500, effects: [winding_up]}
    steps:
      - {do: launch, projectile: drawn_arrow}

  fan:
    name: Fan
    description: Shoots {steps.launch.count} arrows at once. Up close they all hit.
    costs: {stamina: 25}
    cooldown_ms: 6000
    windup_ms: 300
    steps:
      - {do: launch, projectile: arrow, count: 3, spread: 10}

  shove:
    name: Shove
    description: >-
      Deals {steps.damage.amount} to those in front, and throws them {steps.knock_back.distance} m
      back.
    costs: {stamina: 20}
    cooldown_ms: 8000
    windup_ms: 150
    steps:
      - {do: pick, shape: {kind: sector, radius: 2.5, angle: 120, edge: true}}
      - {do: damage, amount: 10}
      - {do: knock_back, distance: 5, ms: 300, if: "landed"}

projectiles:
  arrow:
    speed: 35
    lifetime_ms: 700
    radius: 0.15
    damage: {amount: 17}

  drawn_arrow:
    speed: 55
    lifetime_ms: 700
    radius: 0.15
    pierce: 2
    # A projectile remembers how long the skill that launched it was held.
    damage: {amount: "25 + 40 * held_ms / 1000"}
