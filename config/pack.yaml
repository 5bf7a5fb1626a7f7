# Every .yaml file in this folder is part of the pack. Units: metres, milliseconds, degrees.
# After an edit, run `affray check` on the folder.
format: 2

# Players read the descriptions in these sections, with each {path} replaced by its number.
tooltips: [archetypes, skills, effects, areas, gauges, zones]

defaults:
  zone: training
  archetype: recruit
