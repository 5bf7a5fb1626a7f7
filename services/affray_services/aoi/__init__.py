"""Who sees whom, and what each player is told."""
