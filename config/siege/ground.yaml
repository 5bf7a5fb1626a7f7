# Snow, water and hot ground, the weather that changes them, and the heat that they give and take.
tiles:
  flagstones:
    description: Roads and the keep's yard.
    colour: "#8d8a82"
  snow:
    description: Slows all but the snowborn and those who fly. Fire melts it.
    colour: "#e9f1f7"
    speed: 0.6
    speeds: {snowborn: 1.2, flying: 1}
    # What a skill or the weather makes goes back to the map's own tile.
    lasts_ms: 40000
  slush:
    description: Melted snow.
    colour: "#9fb4bd"
    speed: 0.9
    speeds: {flying: 1}
    lasts_ms: 30000
  water:
    description: Slow to wade through, but it cools quickly.
    colour: "#3f7fbf"
    speed: 0.5
    speeds: {flying: 1}
    effects: [immersed]
    spares: [flying]
  hot_ground:
    description: Raises heat, and speeds the fireborn.
    colour: "#c4502a"
    speeds: {fireborn: 1.25}
    effects: [hot_footed]
    spares: [fireborn, flying]
    lasts_ms: 12000
  cooled_ground:
    description: Hot ground after rain.
    colour: "#4d4543"
    lasts_ms: 45000

weathers:
  rain:
    description: Cools the ground and those who stand in it.
    effects: [rained_on]
    change: {hot_ground: cooled_ground}
    change_chance: 0.25
  snowfall:
    description: Slowly covers open ground, and what fire has melted.
    change: {ground: snow, slush: snow}
    change_chance: 0.01
  ashfall:
    description: Heat fades slowly, and cooled ground flares again.
    effects: [sweltering]
    change: {cooled_ground: hot_ground, snow: slush}
    change_chance: 0.05

gauges:
  heat:
    description: >-
      Falls by {rate:abs} a second. From {thresholds.0.above} it burns, until it is back at
      {thresholds.0.until_below}.
    rate: -4
    thresholds:
      - {above: 70, until_below: 40, effect: overheated}

effects:
  hot_footed:
    name: Hot-Footed
    harmful: true
    modifiers:
      - {attribute: heat_rate, value: 16}

  sweltering:
    name: Sweltering
    harmful: true
    modifiers:
      - {attribute: heat_rate, value: 2}

  rained_on:
    name: Rained On
    modifiers:
      - {attribute: heat_rate, value: -8}

  immersed:
    name: Immersed
    grants: [soaked]
    modifiers:
      - {attribute: heat_rate, value: -30}

  overheated:
    name: Overheated
    description: Deals {on_tick.damage.amount} every {period_ms:seconds} s.
    harmful: true
    dispellable: false
    period_ms: 1000
    on_tick:
      - {do: damage, amount: 6, power_scale: 0, school: fire, can_crit: false}
