"""The authenticated connection from a gateway or the admin API to a zone server."""
