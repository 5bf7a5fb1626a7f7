"""`affray dev`: Redis and the three services, as child processes on loopback."""
