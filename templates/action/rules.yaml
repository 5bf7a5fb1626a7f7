# What every class shares. Nothing is left to chance: an attack that reaches you hits, unless you
# are doing something about it.

gauges:
  stamina: {max: 100, start: 100, rate: 15} # The rate is per second.

combat:
  # The first line whose `if` is true decides a hit. `source` is the attacker. `direct` is false for
  # the ticks of a burn or a bleed, which nothing stops.
  outcomes:
    - {id: dodge, if: "direct and target.has('rolling')", chance: 1, avoids: true}
    - {id: parry, if: "direct and target.has('parrying') and not behind", chance: 1, avoids: true}
    - {id: block, if: "direct and target.has('blocking') and not behind", chance: 1, amount: "amount / 4"}
    - {id: crit, if: "direct and (behind or target.has('stunned'))", chance: 1, amount: "1.5 * amount"}
  # With no `mitigation` here, physical damage is multiplied by 100 / (100 + armour).

# Kinds of damage besides `physical`.
schools:
  fire: {}

# On one target, the second stagger in a row lasts half as long, the third a quarter, and then none.
diminishing:
  stagger: {reset_ms: 8000}

skills:
  dodge_roll:
    name: Dodge Roll
    description: >-
      Rolls {steps.dash.distance} m the way that you are moving. Nothing hits you for the first
      {steps.apply.effect.duration_ms:seconds} s.
    aim: {kind: self}
    costs: {stamina: 35}
    cooldown_ms: 800
    steps:
      - {do: apply, effect: rolling}
      - {do: dash, toward: movement, distance: 5, ms: 400}

effects:
  # An effect `grants` tags, which the outcomes above look for.
  rolling:
    name: Rolling
    duration_ms: 300
    grants: [rolling]

  staggered:
    name: Staggered
    duration_ms: 1200
    harmful: true
    grants: [stunned] # A built-in tag: the `stunned` can't move or act.
    diminishing: stagger

  winding_up:
    name: Winding Up
    description: Held while an attack is charged. Slower, and no stamina comes back.
    modifiers:
      - {attribute: move_speed, op: compound, value: -50}
      - {attribute: stamina_rate, op: override, value: 0}
