"""`affray replay`."""
