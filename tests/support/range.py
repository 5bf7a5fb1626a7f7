"""Content that has one of everything that a client predicts."""

import json

ROWS = ["." * 50 for _ in range(50)]
# With 4 m tiles: mud from x = 104 to 108, then a wall from x = 112 for z from 96 to 108.
for row in (23, 24, 25):
    ROWS[row] = "." * 26 + "m.#" + "." * 21
MAP = json.dumps({"tile_size": 4, "legend": {"m": "mud"}, "rows": "\n".join(ROWS)})

RANGE = f"""
zones: {{training: {{map: {MAP}, respawn_ms: 500}}}}
tiles:
  mud: {{speed: 0.4, speeds: {{wader: 0.7, winged: 2}}}}
archetypes:
  recruit: {{tags: [wader]}}
  dummy: {{tags: [winged]}}
effects:
  root: {{duration_ms: 800, harmful: true, grants: [rooted]}}
  stun: {{duration_ms: 600, harmful: true, grants: [stunned]}}
  wings: {{duration_ms: 60000, grants: [winged]}}
  haste: {{duration_ms: 60000, modifiers: [{{attribute: additional_attack_speed, value: 1}}]}}
projectiles:
  bolt: {{speed: 20, lifetime_ms: 1500, damage: {{amount: 1}}}}
  pot: {{speed: 15, gravity: -9, lifetime_ms: 4000}}
  seeker: {{speed: 12, turn_rate: 240, lifetime_ms: 3000, damage: {{amount: 1}}}}
skills:
  fire: {{cost_mana: 30, cooldown_ms: 2000, blocking: false}}
  frost: {{cost_mana: 10, cooldown_ms: 900, charges: 2, blocking: false}}
  portal: {{cost_mana: 5, cooldown_ms: 1000, local_predicted: false}}
  snipe: {{cost_mana: 8, cooldown_ms: 1500, aim: {{kind: point, range: 5}}}}
  brace: {{cost_mana: 1, windup_ms: 500, recovery_ms: 200, movement: rooted}}
  pray: {{cost_mana: 1, windup_ms: 400, movement: cancels}}
  rush: {{steps: [{{do: dash, distance: 6, ms: 400, curve: [0, 0.2, 0.6, 1]}}]}}
  hop: {{steps: [{{do: leap, distance: 5, ms: 500, height: 2}}]}}
  warp: {{steps: [{{do: blink, distance: 5}}]}}
  shove:
    aim: {{kind: entity}}
    steps: [{{do: knock_back, distance: 3, ms: 300}}]
  shoot: {{cost_mana: 5, steps: [{{do: launch, projectile: bolt}}]}}
  fan:
    cost_mana: 5
    windup_ms: 300
    steps: [{{do: launch, projectile: bolt, count: 3, spread: 20}}]
  lob: {{aim: {{kind: point}}, steps: [{{do: launch, projectile: pot, toward: point}}]}}
  seek: {{aim: {{kind: entity}}, steps: [{{do: launch, projectile: seeker}}]}}
  storm:
    windup_ms: 100
    steps:
      - {{do: dash, distance: 2, ms: 200}}
      - {{do: pick, shape: {{kind: box, length: 4, width: 2, offset: 1}}}}
      - {{do: damage, amount: 1}}
    channel:
      ms: 900
      period_ms: 300
      steps:
        - {{do: pick, shape: {{kind: circle, radius: 3}}, who: allies}}
        - {{do: heal, amount: 1}}
"""
