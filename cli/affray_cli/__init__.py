"""The `affray` command, the development stack and the load bots."""
