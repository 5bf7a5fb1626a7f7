"""An earlier or later content version, from a running admin API."""

import ipaddress
from pathlib import Path

import httpx

from affray_cli.errors import CommandError
from affray_cli.secrets import read_dev_secrets
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError, parse_pack

TIMEOUT_S = 30


def fetch_version(version: int, url: str, token: str | None, data: Path) -> Pack:
    try:
        place = httpx.URL(f"{url.rstrip('/')}/v1/content/versions/{version}")
        local = _is_loopback(place.host)
        if not token and local and (secrets := read_dev_secrets(data)):
            token = secrets.admin_token
        if not token:
            raise CommandError(
                "--version needs the admin token: set AFFRAY_ADMIN_TOKEN or --token."
            )
        headers = {"Authorization": f"Bearer {token}"}
        response = httpx.get(place, headers=headers, timeout=TIMEOUT_S, trust_env=not local)
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise CommandError(f"cannot reach the admin API at {url}: {error}") from None
    try:
        if not response.is_success:
            raise CommandError(f"the admin API refused: {response.json()['detail']}")
        return parse_pack(response.json()["pack"])
    except PackError as error:
        raise CommandError(f"content version {version} can't be used here: {error}") from None
    except (ValueError, LookupError, TypeError):
        raise CommandError(f"{url} does not answer as an admin API does") from None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
