# The witch pays with mana, and with her own health when that runs out.
archetypes:
  witch:
    name: Witch
    description: Slow fire that covers a lot of ground.
    attributes:
      {max_health: 350, health_regen: 2, max_mana: 100, mana_regen: 5, attack_speed: 1, move_speed: 5.5}
    gauges: [stamina]
    skills: [fireball, eruption, lure, renewal, blood_price, dodge_roll]
    combo:
      - {animation: flick, windup_ms: 250, steps: [{do: launch, projectile: spark}]}

skills:
  fireball:
    name: Fireball
    description: >-
      Deals {steps.launch.projectile.damage.amount} and sets alight, and bursts on those nearby.
    cost_mana: 25
    cooldown_ms: 4000
    school: fire
    windup_ms: 600
    steps:
      - {do: launch, projectile: fireball}

  eruption:
    name: Eruption
    description: >-
      The ground at a point erupts for {steps.damage.amount} after {windup_ms:seconds} s, which is
      time to get off it.
    aim: {kind: point, range: 18}
    cost_mana: 30
    cooldown_ms: 8000
    school: fire
    windup_ms: 900
    steps:
      - {do: pick, at: point, shape: {kind: circle, radius: 3}}
      - {do: damage, amount: 55, school: fire}

  lure:
    name: Lure
    description: >-
      Charms the first one hit. A monster serves her for a while, and a player briefly walks to her.
    cost_mana: 20
    cooldown_ms: 15000
    steps:
      - {do: launch, projectile: wisp}

  renewal:
    name: Renewal
    description: Heals her and the allies within {steps.pick.shape.radius} m by {steps.heal.amount}.
    aim: {kind: self}
    cost_mana: 35
    cooldown_ms: 14000
    windup_ms: 500
    steps:
      - {do: pick, who: allies, shape: {kind: circle, radius: 6}}
      - {do: heal, amount: 45}

  blood_price:
    name: Blood Price
    description: Trades {costs.health} health for {steps.mana.amount} mana.
    aim: {kind: self}
    costs: {health: 30}
    condition: "source.mana < source.max_mana / 2"
    cooldown_ms: 5000
    steps:
      - {do: mana, amount: 40}

projectiles:
  spark:
    speed: 25
    lifetime_ms: 800
    radius: 0.25
    damage: {amount: 15, school: fire}

  fireball:
    speed: 20
    lifetime_ms: 1200
    radius: 0.4
    damage: {amount: 45, school: fire}
    splash: {amount: 25, radius: 3, school: fire}
    on_hit:
      - {do: apply, effect: burning, if: "landed"}

  wisp:
    speed: 18
    lifetime_ms: 900
    radius: 0.4
    damage: {amount: 5, school: fire}
    on_hit:
      - {do: apply, effect: lured, if: "landed", duration_ms: "2000 if target.is_player else 10000"}

effects:
  burning:
    name: Burning
    description: Deals {on_tick.damage.amount} every {period_ms:seconds} s.
    duration_ms: 3000
    harmful: true
    period_ms: 1000
    on_tick:
      - {do: damage, amount: 4, school: fire}

  lured:
    name: Lured
    duration_ms: 2000
    harmful: true
    grants: [charmed]
