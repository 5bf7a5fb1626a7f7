"""`affray simulate`."""
