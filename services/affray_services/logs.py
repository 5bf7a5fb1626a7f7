"""Log lines on standard error, as text or JSON. `extra` may hold a `traceback` as text.

Affray's own messages name no secret. What libraries, plug-ins and players put in is filtered.
"""

import json
import logging
import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime

SHORTEST_SECRET = 4
"""A shorter one would match all over, and the gaps would spell it out."""

_HIDDEN = "[hidden]"
_CREDENTIALS = re.compile(
    r"(?<![\w-])eyJ[\w-]+\.[\w-]+\.[\w-]*"  # A JWT.
    r"|(?<=://)[^\s/]+(?=@)"
    r"|(?<=password=)[^\s&'\"]+"
    r"|(?<=Bearer )[^\s'\"]+"
)


def hider(secrets: Iterable[str]) -> Callable[[str], str]:
    """A function that takes these secrets, and whatever looks like a credential, out of a text."""
    usable = (secret for secret in secrets if len(secret) >= SHORTEST_SECRET)
    forms = {form for secret in usable for form in (secret, repr(secret)[1:-1])}
    longest_first = sorted(forms, key=len, reverse=True)

    def hide(text: str) -> str:
        for secret in longest_first:
            text = text.replace(secret, _HIDDEN)
        return _CREDENTIALS.sub(_HIDDEN, text)

    return hide


def hide_from_logs(secrets: Iterable[str]) -> None:
    """Add to the secrets that `configure_logging` was given."""
    secrets = list(secrets)
    for handler in logging.getLogger().handlers:
        if isinstance(formatter := handler.formatter, _Formatter):
            formatter.secrets += secrets
            formatter.hide = hider(formatter.secrets)


class _Formatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self.secrets = list(secrets)
        self.hide = hider(self.secrets)


class _TextFormatter(_Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return self.hide(super().format(record))

    def formatMessage(self, record: logging.LogRecord) -> str:
        # A player's name must not be able to forge a line or drive the terminal.
        lines = [super().formatMessage(record)]
        lines += (f"  {line}" for line in getattr(record, "traceback", "").splitlines())
        return "\n".join(map(_printable, lines))


def _printable(line: str) -> str:
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in line)


class _JsonFormatter(_Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": self.hide(record.getMessage()),
        }
        if record.exc_info:
            entry["exception"] = self.hide(self.formatException(record.exc_info))
        elif traceback := getattr(record, "traceback", None):
            entry["exception"] = self.hide(traceback)
        return json.dumps(entry)


def configure_logging(
    level: str = "info", log_format: str = "text", secrets: Iterable[str] = ()
) -> None:
    """Set up this process's logging. Libraries speak only from warnings up."""
    handler = logging.StreamHandler()
    handler.setFormatter((_JsonFormatter if log_format == "json" else _TextFormatter)(secrets))
    logging.captureWarnings(True)
    number = logging.getLevelNamesMapping()[level.upper()]
    logging.basicConfig(level=max(number, logging.WARNING), handlers=[handler], force=True)
    for package in ("affray", "affray_cli", "affray_gateway", "affray_services"):
        logging.getLogger(package).setLevel(number)
