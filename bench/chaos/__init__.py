"""Real processes under seeded faults, and a checker of what players were told. See `make chaos`."""
