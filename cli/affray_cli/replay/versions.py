"""A content version from a running admin API."""

from pathlib import Path

from affray_cli.content.api import connect
from affray_cli.errors import CommandError
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError, parse_pack


def fetch_version(version: int, url: str, data: Path) -> Pack:
    with connect(url, data) as api:
        found = api.version(version)
    try:
        return parse_pack(found.get("pack"))
    except PackError as error:
        raise CommandError(f"content version {version} can't be used here: {error}") from None
