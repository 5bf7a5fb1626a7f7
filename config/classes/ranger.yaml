# The ranger keeps moving, keeps its distance, and patches up the team.
archetypes:
  ranger:
    name: Ranger
    description: A quick archer and field medic.
    attributes:
      max_health: 380
      max_mana: 120
      health_regen: 2
      mana_regen: 12
      armour: 10
      move_speed: 6
      attack_speed: 1.1
      crit_chance: 0.1
      crit_multiplier: 1.5
    body: {radius: 0.45, height: 1.9}
    gauges: [heat]
    global_cooldown_ms: 750
    skills:
      [bodkin_shot, snap_shot, tar_bomb, counter_volley, back_flip, field_dressing, eagle_eye]
    combo:
      - animation: loose
        windup_ms: 350
        steps:
          - {do: launch, projectile: hunting_arrow}

skills:
  bodkin_shot:
    name: Bodkin Shot
    description: >-
      An arrow deals {steps.launch.projectile.damage.amount} to an enemy and up to
      {steps.launch.projectile.pierce} more behind it, and exposes the tarred.
    cost_mana: 20
    cooldown_ms: 5000
    windup_ms: 600
    steps:
      - {do: launch, projectile: bodkin_arrow}

  snap_shot:
    name: Snap Shot
    description: >-
      At once, deals {steps.damage.amount} to the first enemy within {steps.pick.shape.length} m and
      strips a helpful effect.
    cost_mana: 15
    cooldown_ms: 6000
    # It is tested against where enemies were on the ranger's screen.
    lag_compensation: {mode: rewind, max_ms: 200, view_delay_ms: 100}
    steps:
      - {do: pick, shape: {kind: box, length: 22, width: 0.4, edge: true}, max_targets: 1}
      - {do: damage, amount: 16}
      - {do: dispel, harmful: false, count: 1}

  tar_bomb:
    name: Tar Bomb
    description: >-
      Lobs a pot at a point. It deals up to {steps.launch.projectile.splash.amount}, and leaves tar
      for {steps.launch.projectile.on_impact.area.area.duration_ms:seconds} s.
    cost_mana: 25
    cooldown_ms: 12000
    aim: {kind: point, range: 20}
    steps:
      - {do: launch, projectile: tar_pot, toward: point}

  counter_volley:
    name: Counter Volley
    description: >-
      A fan of {steps.launch.count} darts that shoot down enemy projectiles, or deal
      {steps.launch.projectile.damage.amount} each.
    cost_mana: 15
    cooldown_ms: 9000
    on_global_cooldown: false
    steps:
      - {do: launch, projectile: counter_dart, count: 5, spread: 12}

  back_flip:
    name: Back Flip
    description: Springs {steps.leap.distance} m backward, and sheds slows.
    cost_mana: 10
    cooldown_ms: 10000
    on_global_cooldown: false
    steps:
      - {do: dispel, tags: [snare], to: self}
      - {do: leap, toward: backward, distance: 6, ms: 350, height: 0.8}

  field_dressing:
    name: Field Dressing
    description: >-
      After {windup_ms:seconds} s of standing still, heals an ally by
      {steps.apply.effect.on_apply.heal.amount} and ends bleeding and magic.
    cost_mana: 30
    cooldown_ms: 18000
    aim: {kind: entity, who: allies, range: 10}
    windup_ms: 1200
    movement: cancels
    steps:
      - {do: apply, effect: dressed_wounds}

  eagle_eye:
    name: Eagle Eye
    description: >-
      For {steps.apply.effect.duration_ms:seconds} s, every hit is critical and attacks are faster.
    cost_mana: 20
    cooldown_ms: 25000
    aim: {kind: self}
    steps:
      - {do: apply, effect: eagle_eye}

projectiles:
  hunting_arrow:
    speed: 40
    lifetime_ms: 600
    radius: 0.1
    damage: {amount: 12}

  bodkin_arrow:
    speed: 55
    lifetime_ms: 600
    radius: 0.15
    pierce: 2
    interceptable: false
    damage: {amount: 30}
    on_hit:
      - {do: apply, effect: laid_bare}

  tar_pot:
    speed: 18
    gravity: -14
    lifetime_ms: 4000
    height: 1.5
    damage: {amount: 18}
    splash: {amount: 18, radius: 4}
    on_impact:
      - {do: area, area: tar_slick}

  counter_dart:
    speed: 25
    lifetime_ms: 500
    radius: 0.5
    intercepts: true
    damage: {amount: 5}

areas:
  tar_slick:
    description: >-
      Slows enemies by {effects.0.modifiers.move_speed.value:abs}%, and deals
      {on_stay.damage.amount} every {period_ms:seconds} s to those who are alight.
    shape: {kind: circle, radius: 3.5}
    duration_ms: 5000
    effects: [tarred]
    on_stay:
      - {do: damage, amount: 6, school: fire, can_crit: false, with_tags: [alight]}

effects:
  tarred:
    name: Tarred
    description: Moves {modifiers.move_speed.value:abs}% slower.
    # With no duration, it lasts for as long as the area holds it.
    harmful: true
    tags: [snare]
    grants: [tarred]
    modifiers:
      - {attribute: move_speed, op: compound, value: -40, group: snares}

  laid_bare:
    name: Laid Bare
    description: >-
      Takes {modifiers.damage_taken.value}% more damage, and is healed
      {modifiers.healing_taken.value:abs}% less.
    duration_ms: 5000
    harmful: true
    requires: [tarred]
    modifiers:
      - {attribute: damage_taken, op: percent, value: 15}
      - {attribute: healing_taken, op: percent, value: -25}

  dressed_wounds:
    name: Dressed Wounds
    # An instant effect runs `on_apply` and leaves nothing behind.
    duration_ms: 0
    on_apply:
      - {do: dispel, tags: [bleed, magic]}
      - {do: heal, amount: 55}

  eagle_eye:
    name: Eagle Eye
    duration_ms: 4000
    modifiers:
      - {attribute: crit_chance, op: override, value: 1}
      - {attribute: additional_attack_speed, value: 0.4}
