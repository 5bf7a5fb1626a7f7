# A party of about three crosses the bridge, takes the courtyard, and throws down the castellan.
# The level's named nodes give the spawn point, the portal, the doors and each spawner's place.
# docs/tutorials/level.md shows how keep.level is made.
zones:
  keep:
    description: A bridge, a gate and battlements, in 3D. Take them, and mind the drop.
    level: keep/keep.level
    player_team: attackers
    view_radius: 90
    respawn_ms: 6000
    max_players: 100
    max_entities: 1000
    weather: [{weather: hill_wind, ms: 60000}]
    fall_damage: {safe_height: 3, per_metre: 6}

    spawners:
      sally:
        members: {keep_guard: 4}
        radius: 2
        march_to: {x: 0, y: 0, z: -17}
        waves: {when_below: 2, warning_ms: 3000}
      # Along the road, under the bridge, and up the hill behind the party.
      road_pack:
        members: {war_hound: 3}
        radius: 2
        march_to: {x: 0, y: 1, z: -24}
        waves: {count: 1, warning_ms: 8000}
      west_archer: &lookout {members: {keep_archer: 1}, respawn_ms: 40000}
      east_archer: *lookout
      garrison:
        members: {war_captain: 1, keep_guard: 2}
        radius: 3
        waves: {warning_ms: 2000}
      west_wall: &wall {members: {keep_archer: 2}, radius: 1, respawn_ms: 60000}
      east_wall: *wall
      # Out of the hall, and up the stairs to its master.
      kennel:
        members: {war_hound: 4}
        radius: 2
        march_to: {x: 0, y: 7.5, z: 30}
        waves: {count: 1, warning_ms: 20000}
      castellan:
        members: {castellan: 1}
        waves: {count: 1, warning_ms: 3000}

    encounter:
      lose_on_wipe: false
      reset_ms: 20000
      stages:
        - id: muster
          description: The keep is across the bridge. You can jump here.
          until: {ms: 8000}
        - id: bridge
          description: Break the sally, under the archers' eyes. Whoever falls off has a long walk.
          until: {kills: 14}
          spawners: [sally, road_pack, west_archer, east_archer]
        - id: courtyard
          description: The gate is open. Stairs on both sides lead to the archers.
          until: {kills: 11}
          doors: {gate: true}
          spawners: [garrison, west_wall, east_wall]
        - id: castellan
          description: He is on the roof of the hall. Keep your back from the edge.
          until: {boss: castellan}
          time_limit_ms: 300000
          doors: {hall: true}
          spawners: [castellan, kennel]
          effects: [last_stand]

weathers:
  hill_wind:
    description: It never drops, so every class can jump here, and nowhere else.
    effects: [light_footed]

effects:
  light_footed:
    name: Light-Footed
    description: Can jump.
    modifiers:
      - {attribute: jump_speed, value: 7}
