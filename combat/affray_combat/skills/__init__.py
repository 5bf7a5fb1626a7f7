"""Skills: the checks, the factory, casts under way and the steps of a timeline."""
