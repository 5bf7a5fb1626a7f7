# Two teams fight over three points, and the first to 200 wins. To watch bots play it:
#   affray bots --zone crossing --count 6 --archetype warrior,archer,witch --matches 1
zones:
  crossing:
    name: Crossing
    description: Red and blue fight over a mill, a ford and a tower. It needs two players.
    width: 72
    depth: 42
    max_players: 20
    duels: false
    map:
      tile_size: 3
      rows: |
        ........................
        ........................
        ...........##...........
        .....#..................
        .....#..............#...
        .........#..............
        ..............#.........
        .........#..............
        ..............#.........
        ...#..............#.....
        ..................#.....
        ...........##...........
        ........................
        ........................
    spawn_points:
      - {x: 4, z: 21, radius: 2, team: red}
      - {x: 68, z: 21, radius: 2, team: blue}
    # Nobody can be attacked as they come back.
    safe_areas:
      - {x: 4, z: 21, radius: 4}
      - {x: 68, z: 21, radius: 4}
    respawn_ms: 8000
    encounter:
      # A player whose token names neither team is put on the smaller.
      teams: [red, blue]
      min_players: 1 # On each team.
      kill_score: 5
      # A team takes a point by standing on it alone. It then earns 1 a second, until it loses it.
      capture_points:
        mill: {x: 24, z: 35, radius: 4}
        tower: {x: 48, z: 7, radius: 4}
        ford:
          x: 36
          z: 21
          radius: 5
          capture_ms: 8000
          score_per_second: 2
          # Those who took it are picked, so a step acts on each of them.
          on_capture:
            - {do: score, amount: 10}
            - {do: heal, amount: 100}
      stages:
        # Nothing counts yet. Afterwards everyone is sent back to their spawn point.
        - {id: warmup, until: {ms: 5000}, warmup: true}
        # If time runs out, the higher score wins.
        - {id: battle, until: {score: 200}, time_limit_ms: 600000}
      overtime_ms: 60000 # After a tie, the next score wins.
      reset_ms: 10000
