# A party of about five keeps a beacon alight through three assaults, then kills the Ash Tyrant.
zones:
  siege:
    description: A keep with three gates, between a snowfield and a burning waste.
    width: 82
    depth: 66
    player_team: defenders
    respawn_ms: 8000
    max_players: 100
    max_entities: 1000
    map:
      # 41 by 33 tiles of 2 m. The beacon stands in the middle of the keep, at (41, 21).
      tile_size: 2
      legend: {",": flagstones, "=": parapet, "*": snow, "^": hot_ground, "~": water}
      rows: |
        #########################################
        #************......,,,..............^...#
        #*************.....,,,...........^^^^^^.#
        #**************....,,,..........^^^^^^^^#
        #**************....,,,.........^^^^^^^^^#
        #*************.....,,,..........^^^^^^^.#
        #************..#...,,,...#.......^^^^^..#
        #***********...#...,,,...#.........^....#
        #**********.####...,,,...####...........#
        #*********.........,,,..................#
        #**********........,,,..................#
        #***********.......,,,..................#
        #***********.......,,,................^.#
        #**********~~~~~~~~,,,~~~~~~~~....^^^^^^#
        #**********~~~~~~~~,,,~~~~~~~~...^^^^^^^#
        #**********~~......,,,......~~..^^^^^^^^#
        #*****##***~~######,,,######~~.^^##^^^^^#
        #*****##***~~#***,,,,,,,,^^#~~.^^##^^^^^#
        #**********~~#***,,,,,,,,^^#~~.^^^^^^^^^#
        #************#***=,,,,,=,^^#...^^^^^^^^^#
        #************#**,,,,,,,,,,,#..^^^^^^^^^^#
        #********,,,,,,,,,,,,,,,,,,,,,,,^^^^^^^^#
        #********,,,,,,,,,,,,,,,,,,,,,,,^^^^^^^^#
        #********,,,,,,,,,,,,,,,,,,,,,,,^^^^^^^^#
        #***********.#,,,,,,,,,,,,,#...^^^^^^^^^#
        #************#,,,=,,,,,=,,,#....^^^^^^^^#
        #***********.#,,,,,,,,,,,,,#...^^^^^^^^^#
        #*****##***..#~~,,,,,,,,,~~#.....##^^^^^#
        #*****##***..#~~,,,~~~,,,~~#.....##^^^^^#
        #*********...###############........^^^^#
        #********............................^^.#
        #******.................................#
        #########################################
    spawn_points:
      - {x: 41, z: 14, radius: 3}

    # A stage that names a weather overrides this.
    weather:
      - {ms: 70000}
      - {weather: rain, ms: 20000}

    spawners:
      # The encounter doesn't name this one, so it is always on.
      wildlife:
        members: {snow_wolf: 4}
        at: {x: 10, z: 58}
        radius: 5
        respawn_ms: 30000
      beacon:
        members: {beacon: 1}
        at: &beacon {x: 41, z: 21}
      west_pack:
        members: {pack_mother: 1}
        at: {x: 5, z: 21}
        radius: 2
        march_to: *beacon
        waves: {when_below: 1, warning_ms: 6000}
      north_raid:
        members: {raider: 6, slinger: 4}
        at: &north {x: 41, z: 58}
        radius: 4
        march_to: *beacon
        waves: {when_below: 3, warning_ms: 3000}
      east_swarm:
        members: {cinder_imp: 5, ash_bat: 4, bombardier: 2}
        at: &east {x: 76, z: 21}
        radius: 3
        march_to: *beacon
        waves: {when_below: 4, warning_ms: 3000}
      warband:
        members: {war_captain: 2, bombardier: 1}
        at: *north
        radius: 4
        march_to: *beacon
        waves: {when_below: 1, warning_ms: 4000}
      tyrant:
        members: {ash_tyrant: 1}
        at: *east
        march_to: *beacon
        waves: {warning_ms: 8000, count: 1}

    encounter:
      spawners: [beacon]
      protect: beacon
      reset_ms: 20000
      stages:
        - id: muster
          description: Time to gather and find the gates.
          until: {ms: 10000}
        - id: first_assault
          description: Wolves from the west, and raiders from the north.
          until: {kills: 50}
          spawners: [west_pack, north_raid]
          weather: snowfall
        - id: firestorm
          description: Hold the east gate for {until.ms:seconds} s. Stand in water to cool down.
          until: {ms: 60000}
          spawners: [east_swarm]
          weather: ashfall
        - id: lull
          description: Rain cools the ground, and wounds close.
          until: {ms: 15000}
          weather: rain
          effects: [second_wind]
        - id: warband
          description: Kill the shaman first.
          until: {kills: 45}
          spawners: [warband, west_pack]
        - id: tyrant
          description: Those who fall now stay down.
          until: {boss: ash_tyrant}
          time_limit_ms: 240000
          spawners: [tyrant]
          respawn: false
          effects: [last_stand]

archetypes:
  beacon:
    name: Beacon
    description: The siege is lost if it falls. It can be healed and shielded.
    team: defenders
    attributes: {max_health: 2000, health_regen: 3}
    body: {radius: 1, height: 4}
    immune_to: [displacement]

effects:
  second_wind:
    name: Second Wind
    description: >-
      Regains {modifiers.health_regen.value} more health and {modifiers.mana_regen.value} more mana
      a second.
    modifiers:
      - {attribute: health_regen, value: 20}
      - {attribute: mana_regen, value: 10}

  last_stand:
    name: Last Stand
    description: >-
      Deals {modifiers.damage_dealt.value}% more damage, and is healed
      {modifiers.healing_taken.value}% more.
    modifiers:
      - {attribute: damage_dealt, op: percent, value: 15}
      - {attribute: healing_taken, op: percent, value: 50}
