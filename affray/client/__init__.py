"""The client. `connection`, `line` and `view` run a `game` on asyncio; the rest has no I/O."""
