# Two teams, `red` and `blue`, fight over the spring in the middle.
zones:
  arena:
    description: A walled ground for the guardian, the mage and the ranger.
    width: 60
    depth: 42
    map:
      # 30 by 21 tiles of 2 m. x runs to the right, and the last line is at z = 0.
      tile_size: 2
      legend: {"=": parapet, "~": shallows}
      rows: |
        ##############################
        #............................#
        #............................#
        #.......####......####.......#
        #.......#............#.......#
        #.......#............#.......#
        #............====............#
        #....#..................#....#
        #....#..................#....#
        #....#....=...~~...=....#....#
        #.........=..~~~~..=.........#
        #....#....=...~~...=....#....#
        #....#..................#....#
        #....#..................#....#
        #............====............#
        #.......#............#.......#
        #.......#............#.......#
        #.......####......####.......#
        #............................#
        #............................#
        ##############################
    spawn_points:
      - {x: 6, z: 21, radius: 3, team: red}
      - {x: 54, z: 21, radius: 3, team: blue}
      # For everyone else.
      - {x: 30, z: 5, radius: 2}
      - {x: 30, z: 37, radius: 2}
    triggers:
      - {area: arena_spring, x: 30, z: 21}
      - {area: portal_to_siege, x: 3.5, z: 38.5}

tiles:
  parapet:
    description: It stops bodies and sight, but a lobbed pot clears it.
    wall_height: 1.2
    colour: "#6b655c"
  shallows:
    description: Open ground, which clients can draw as water.

areas:
  portal_to_siege:
    description: In the north-west corner. Whoever steps in joins the siege, on the same socket.
    shape: {kind: circle, radius: 1.2}
    who: any
    on_enter:
      - {do: travel, zone: siege}

  arena_spring:
    description: >-
      Puts out flames, heals {on_stay.heal.amount} every {period_ms:seconds} s, and leaves those who
      step out dripping for {on_exit.apply.effect.duration_ms:seconds} s.
    shape: {kind: circle, radius: 3}
    who: any
    effects: [wading]
    on_enter:
      - {do: remove, effect: smoulder}
    on_stay:
      - {do: heal, amount: 4}
    on_exit:
      - {do: apply, effect: dripping}

effects:
  wading:
    name: Wading
    grants: [soaked]

  dripping:
    name: Dripping
    duration_ms: 3000
    grants: [soaked]
    modifiers:
      - {attribute: storm_resistance, value: -0.25}
