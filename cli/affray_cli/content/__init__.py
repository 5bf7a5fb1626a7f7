"""`affray content`."""
