# Two declared teams are neutral, unless one names the other. So nobody fights the traders.
teams:
  dawn: {hostile_to: [dusk, monsters]}
  dusk: {hostile_to: [monsters]}
  traders: {}
  monsters: {} # The team of any monster that names none.

zones:
  vale:
    name: Vale
    description: A market town in the south, boars outside it, and bandits to the north.
    width: 100
    depth: 110
    player_team: dawn # For a character whose token has no `team`.
    # The town. Nobody can fight in it, into it or out of it.
    safe_areas:
      - {x: 50, z: 18, radius: 14}
    spawn_points:
      - {x: 45, z: 24, radius: 3, team: dawn}
      - {x: 55, z: 24, radius: 3, team: dusk}
      - {x: 50, z: 24, radius: 3}
    duels: true # Outside the town, two players can agree to fight, even on the same side.
    respawn_ms: 15000 # Time enough for a priest to get there.
    routes:
      north_road:
        mode: back_and_forth
        points:
          - {x: 15, z: 95, pause_ms: 4000}
          - {x: 50, z: 100}
          - {x: 85, z: 95, pause_ms: 4000}
    spawners:
      market: {members: {trader: 2}, at: {x: 50, z: 14}, radius: 4}
      meadow: {members: {boar: 6}, at: {x: 50, z: 48}, radius: 10, respawn_ms: 15000}
      camp: {members: {bandit: 3, bandit_healer: 1}, at: {x: 72, z: 72}, radius: 7}
      lookout: {members: {bandit: 2}, at: {x: 30, z: 70}, radius: 9}
      patrol: {members: {bandit_captain: 1}, route: north_road, respawn_ms: 60000}
      hoard: {members: {strongbox: 1}, at: {x: 80, z: 76}, respawn_ms: 60000}
