"""How a command fails."""

from affray_services.errors import ShutdownError, StartupError


class CommandError(Exception):
    """Ends the command with status 1. The message is shown as it is, with no traceback."""


EXPECTED_ERRORS = (CommandError, ShutdownError, StartupError, OSError)


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename and error.strerror:
        return f"{error.filename}: {error.strerror}"
    return str(error)
