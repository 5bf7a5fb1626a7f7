"""How a command fails."""


class CommandError(Exception):
    """Ends the command with status 1. The message is shown as it is, with no traceback."""
