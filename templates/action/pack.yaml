# An action game: aim every attack, spend stamina, and block, parry or roll out of the way.
#
# Every .yaml file in this folder is part of the pack, and any section can be in any file.
# Units are metres, milliseconds and degrees. Text in quotes is a formula.
# Start with rules.yaml. After an edit, run `affray check` on the folder.
format: 2

# Players read the descriptions in these sections, with each {path} replaced by its number.
tooltips: [archetypes, skills, effects, zones]

# What a new character gets, unless its token names another zone or class.
defaults:
  zone: ruins
  archetype: warrior
