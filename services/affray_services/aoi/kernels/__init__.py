"""Interest and frame encoding: the work that is done for each pair of player and entity."""
