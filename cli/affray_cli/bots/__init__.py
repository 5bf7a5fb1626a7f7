"""Headless players on the binary protocol, for load tests and for company."""
