"""What players read: display names, and descriptions that name their entry's numbers."""
