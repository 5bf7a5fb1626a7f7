# Plain numbers, for the manual's examples and for load tests.
archetypes:
  recruit:
    description: The simplest fighter. No regeneration, armour or critical hits.
    attributes:
      max_health: 100
      max_mana: 100
      move_speed: 5
      attack_speed: 1
      additional_attack_speed: 0
    body: {radius: 0.5, height: 2}
    combo: &recruit_combo
      - animation: slash
        windup_ms: 500
        shape: {kind: sector, radius: 2, angle: 60}
        damage: 10
      - animation: backslash
        windup_ms: 500
        shape: {kind: sector, radius: 2, angle: 60}
        damage: 10
    skills: &recruit_skills [whirlwind]

  sparrer:
    description: A recruit that stays alive and casting in a crowd, for load tests.
    attributes:
      max_health: 10000
      max_mana: 100
      health_regen: 500
      mana_regen: 5
      move_speed: 5
    combo: *recruit_combo
    skills: *recruit_skills

  dummy:
    description: Does nothing. It has no team, so anyone may hit it.
    attributes:
      max_health: 1000

skills:
  whirlwind:
    cost_mana: 2
    cooldown_ms: 5000
    blocking: false
    steps:
      - {do: wait, ms: 400}
      - {do: pick, shape: {kind: circle, radius: 3}}
      - {do: damage, amount: 20}
