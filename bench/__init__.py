"""Benchmarks of the real services, on loopback. Run them with `python -m bench`."""
