"""The content pack: what designers write, and how it is checked."""
