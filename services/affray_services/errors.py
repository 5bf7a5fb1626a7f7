"""Failures that an operator can put right, each told in one plain line."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager


class StartupError(Exception):
    """A service can't start. Print the message and exit: a traceback would add nothing."""


class ShutdownError(Exception):
    """A service stopped, but lost something on the way."""


@contextmanager
def binding(purpose: str, host: str, port: int) -> Iterator[None]:
    """Wrap a call that listens, so that its failure becomes a `StartupError`."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "the port is already in use"
        elif error.errno is not None and error.errno > 0:
            cause = os.strerror(error.errno)
        else:
            cause = error.strerror or str(error)
        raise StartupError(f"cannot listen on {host}:{port} for {purpose}: {cause}") from None
