"""Effects on an entity: reading them, applying and ending them, and their triggers."""
