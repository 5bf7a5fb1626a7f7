"""Log lines on standard error, as text or JSON. `extra` may hold a `traceback` as text."""

import json
import logging
from datetime import UTC, datetime


class _TextFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        # A player's name must not be able to forge a line or drive the terminal.
        lines = [super().formatMessage(record)]
        lines += (f"  {line}" for line in getattr(record, "traceback", "").splitlines())
        return "\n".join(map(_printable, lines))


def _printable(line: str) -> str:
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in line)


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        elif traceback := getattr(record, "traceback", None):
            entry["exception"] = traceback
        return json.dumps(entry)


def configure_logging(level: str = "info", log_format: str = "text") -> None:
    """Set up this process's logging. Libraries speak only from warnings up."""
    handler = logging.StreamHandler()
    text = _TextFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s")
    handler.setFormatter(_JsonFormatter() if log_format == "json" else text)
    number = logging.getLevelNamesMapping()[level.upper()]
    logging.basicConfig(level=max(number, logging.WARNING), handlers=[handler], force=True)
    for package in ("affray", "affray_cli", "affray_gateway", "affray_services"):
        logging.getLogger(package).setLevel(number)
