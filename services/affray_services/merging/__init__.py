"""The parts of `pack_merge`, which work on plain data."""
