"""The browser arena at /play."""
