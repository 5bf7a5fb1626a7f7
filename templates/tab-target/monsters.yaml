# An archetype with a `behaviour` moves and fights by itself. Change a `level`, and the rest follows.
archetypes:
  boar:
    name: Boar
    description: Fights only when provoked. A hunter can beguile it.
    tags: [beast]
    attributes:
      level: 8
      max_health: "0.8 * table('base_health', level)"
      weapon_min: "0.7 * table('base_damage', level)"
      weapon_max: "table('base_damage', level)"
      armour: "20 * level"
      dodge: 0.05
      attack_speed: 0.5
      move_speed: 5
    body: {radius: 0.6, height: 1}
    combo:
      - {animation: gore, windup_ms: 400, range: 2.5, damage: "roll(source.weapon_min, source.weapon_max)"}
    behaviour: {notice_radius: 0, wander_radius: 6}

  bandit:
    name: Bandit
    description: Runs for help when it is losing.
    attributes:
      level: 10
      max_health: "table('base_health', level)"
      weapon_min: "0.7 * table('base_damage', level)"
      weapon_max: "table('base_damage', level)"
      armour: "20 * level"
      dodge: 0.05
      parry: 0.05
      crit_chance: 0.05
      attack_speed: 0.5
      move_speed: 5
    combo:
      - {animation: swing, windup_ms: 400, range: 2.5, damage: "roll(source.weapon_min, source.weapon_max)"}
    behaviour:
      notice_radius: 9
      # Each reaction happens once in a fight.
      reactions:
        - below_health: 0.25
          steps: [{do: flee, ms: 4000, to_ally_within: 25, call_radius: 6}]

  bandit_healer:
    name: Bandit Healer
    description: Shouts for help as a fight starts, and heals whoever needs it most.
    attributes:
      level: 10
      max_health: "0.7 * table('base_health', level)"
      max_mana: 150
      mana_regen: 2
      spell_power: "1.5 * table('base_damage', level)"
      move_speed: 5
    behaviour:
      notice_radius: 9
      attack_range: 15
      reactions:
        - steps: [{do: call_for_help, radius: 12}]
      # It uses the first tactic that it can. These are the priest's skills.
      tactics:
        - {skill: mend, at: weakest_ally, below_health: 0.5, range: 20}
        - {skill: scorch, if: "not target.has('scorched')"}
        - {skill: sunlance}

  bandit_captain:
    name: Bandit Captain
    description: Walks the road with {behaviour.followers.bandit} guards. Bring a party.
    attributes:
      level: 13
      max_health: "3 * table('base_health', level)"
      weapon_min: "table('base_damage', level)"
      weapon_max: "1.4 * table('base_damage', level)"
      armour: "45 * level"
      dodge: 0.05
      parry: 0.08
      block: 0.2
      crit_chance: 0.05
      attack_speed: 0.5
      move_speed: 5
      detection: 4
    body: {radius: 0.7, height: 2.2}
    combo:
      - {animation: swing, windup_ms: 500, range: 3, damage: "roll(source.weapon_min, source.weapon_max)"}
    behaviour:
      notice_radius: 10
      followers: {bandit: 2}
      tactics:
        - {skill: cut_down, if: "target.health < 0.3 * target.max_health"}

  trader:
    name: Trader
    description: Neutral to everybody. What it sells is up to your game.
    team: traders
    attributes: {move_speed: 2}
    behaviour: {notice_radius: 0, wander_radius: 3}
    # With no steps, it only tells your game, in the event stream, who wants to trade.
    interaction: {range: 4}

  strongbox:
    name: Strongbox
    description: The bandits' takings. Whoever opens it first gets them.
    tags: [untargetable] # Nothing can hit it, and monsters don't notice it.
    body: {radius: 0.5, height: 0.8}
    interaction:
      range: 3
      cast_ms: 2000
      condition: "not source.has('in_combat')"
      uses: 1 # Then it is gone, until its spawner brings another.
      steps:
        - {do: heal, amount: "0.5 * source.max_health", to: self}
        - {do: emit, name: loot, data: {table: bandit_camp}}

skills:
  cut_down:
    name: Cut Down
    description: A slow, heavy blow, which a kick can stop.
    aim: {kind: entity, range: 3}
    cooldown_ms: 10000
    windup_ms: 1500
    steps:
      - {do: damage, amount: "2.5 * source.weapon_max"}
