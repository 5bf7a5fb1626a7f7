# The content of the `horde` case. bench/horde.py adds the zone's size, map and population.
defaults: {zone: horde, archetype: veteran}

archetypes:
  veteran:
    description: A player who outlasts a crowd, so that the load stays level.
    team: players
    attributes: {max_health: 100000, health_regen: 500, move_speed: 3}
    skills: [whirlwind]
    combo:
      - animation: slash
        windup_ms: 500
        shape: &reach {kind: sector, radius: 2, angle: 90}
        damage: 30

  brute:
    attributes: {max_health: 150, move_speed: 4.5, attack_speed: 0.5}
    behaviour: {notice_radius: 4.4, leash_radius: 25, wander_radius: 5}
    combo:
      - {animation: chop, windup_ms: 400, shape: *reach, damage: 5}

  archer:
    attributes: {max_health: 150, move_speed: 4.5, attack_speed: 0.4}
    behaviour: {notice_radius: 4.4, leash_radius: 25, attack_range: 12, wander_radius: 5}
    combo:
      - animation: loose
        windup_ms: 400
        steps:
          - {do: launch, projectile: bolt, count: 4, spread: 20}

skills:
  whirlwind:
    cooldown_ms: 5000
    blocking: false
    steps:
      - {do: wait, ms: 400}
      - {do: pick, shape: {kind: circle, radius: 3}}
      - {do: damage, amount: 20}

projectiles:
  bolt:
    speed: 6
    lifetime_ms: 5000
    radius: 0.2
    damage: {amount: 3}

zones:
  horde:
    width: 1000
    depth: 1000
    view_radius: 25
    max_entities: 60000
