"""The asyncio client. `connection` does the I/O; the other modules have none."""
