"""`affray bots`."""

import ipaddress
import math
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import msgspec
import typer

from affray_cli.errors import CommandError
from affray_cli.secrets import read_dev_secrets
from affray_services.runtime import run, stop_signals

if TYPE_CHECKING:
    from affray_cli.bots.report import Report
    from affray_cli.bots.swarm import Swarm

_SPARE_FILES = 64
_USUAL_SECONDS = 60


def bots(
    url: Annotated[str, typer.Option(help="The gateway.")] = "ws://127.0.0.1:8001",
    zone: Annotated[str | None, typer.Option(help="Default: the pack's default zone.")] = None,
    count: Annotated[int, typer.Option(min=1, max=100_000, help="How many bots.")] = 10,
    seconds: Annotated[
        float | None,
        typer.Option(
            min=0,
            help="How long to fight once all have joined; 0 until stopped. "
            "Default: 60, or 0 with --matches.",
        ),
    ] = None,
    matches: Annotated[
        int | None, typer.Option(min=1, help="Stop when this many matches have ended.")
    ] = None,
    archetype: Annotated[
        str | None,
        typer.Option(
            help="One, or several with commas to take in turn. "
            "Default: sparrer in field, a mix in siege, else the pack's default."
        ),
    ] = None,
    team: Annotated[
        str | None,
        typer.Option(help="One, or several with commas to take in turn. Default: the zone's."),
    ] = None,
    observers: Annotated[
        int, typer.Option(min=0, help="How many bots decode whole frames; the rest skim.")
    ] = 3,
    prefix: Annotated[
        str, typer.Option(help="Starts each character id. Give runs that share a zone their own.")
    ] = "bot",
    token_secret: Annotated[
        str | None,
        typer.Option(
            envvar="AFFRAY_TOKEN_SECRET",
            help="Signs the bots' tokens. Default, on loopback only: the one `affray dev` made up.",
        ),
    ] = None,
    data: Annotated[Path, typer.Option(help="The data folder of `affray dev`.")] = Path(".affray"),
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Run headless players against a gateway, and report what they saw."""
    from rich.console import Console

    from affray_cli.bots.report import as_table
    from affray_cli.bots.swarm import Swarm
    from affray_gateway.file_limit import raise_file_limit

    url, host = _check_url(url)
    if seconds is None:
        seconds = 0 if matches else _USUAL_SECONDS
    if not math.isfinite(seconds):
        raise CommandError("--seconds must be a finite number.")
    # Of several keys, the first signs.
    keys = [key.strip() for key in (token_secret or "").split(",") if key.strip()]
    tokens = bot_tokens(
        keys[0] if keys else _dev_secret(host, data), count, zone, archetype, prefix, team
    )
    room = raise_file_limit(count + _SPARE_FILES) - _SPARE_FILES
    if room < count:
        raise CommandError(f"The open-file limit has room for {room} bots. Raise it: ulimit -n.")

    report = run(_run(Swarm(url, tokens, observers, matches), count, seconds))
    if as_json:
        typer.echo(msgspec.json.encode(report))
    elif report.joined:
        Console().print(as_table(report))
    why = report.first_failure or "stopped while joining"
    if report.joined < count:
        raise CommandError(f"{count - report.joined} of {count} bots could not join: {why}")
    if report.closes:
        raise CommandError(f"{sum(report.closes.values())} of {count} bots were cut off: {why}")
    if matches and len(report.matches) < matches:
        raise CommandError(f"Only {len(report.matches)} of {matches} matches ended.")


def bot_tokens(
    secret: str,
    count: int,
    zone: str | None,
    archetype: str | None = None,
    prefix: str = "bot",
    team: str | None = None,
) -> list[str]:
    """A token for each bot. The same arguments name the same characters, so reruns add none."""
    from affray.tokens import TokenError
    from affray_cli.bots.playbooks import PARTY
    from affray_services.settings import TokenSettings, load_settings

    signer = load_settings(TokenSettings, token_secret=secret)
    usual = {"field": ("sparrer",), "siege": PARTY}
    classes = _listed(archetype) or usual.get(zone or "") or (None,)
    # Each team gets every class.
    kinds = [(kind, side) for kind in classes for side in _listed(team) or (None,)]
    # A character that exists ignores its token's zone, class and team, so they are part of its id.
    try:
        return [
            signer.sign_token(
                f"{prefix}:{zone or ''}:{kind or ''}:{f'{side}:' if side else ''}{n}",
                ttl_s=3600,
                name=f"Bot {n}",
                archetype=kind,
                team=side,
                zone=zone,
            )
            for n, (kind, side) in zip(range(1, count + 1), cycle(kinds))
        ]
    except TokenError as error:
        raise CommandError(f"Can't make the bots' tokens: {error}") from None


def _listed(names: str | None) -> list[str]:
    return [name.strip() for name in (names or "").split(",") if name.strip()]


def _check_url(url: str) -> tuple[str, str]:
    """The whole URL, with the usual path if it had none, and its host."""
    from affray.protocol import PATH

    try:
        parts = urlsplit(url)
        if parts.scheme in ("ws", "wss") and parts.hostname and parts.port != 0:
            path = PATH if parts.path in ("", "/") else parts.path
            return parts._replace(path=path).geturl(), parts.hostname
    except ValueError:
        pass
    raise CommandError(f"--url must look like ws://HOST:PORT{PATH}, not {url!r}.")


def _dev_secret(host: str, data: Path) -> str:
    try:
        loopback = ipaddress.ip_address(host).is_loopback
    except ValueError:
        loopback = host == "localhost"
    advice = "Set AFFRAY_TOKEN_SECRET or --token-secret"
    if not loopback:
        raise CommandError(f"{advice}: dev secrets are used only on loopback, not for {host}.")
    secrets = read_dev_secrets(data_dir=data)
    if secrets is None:
        raise CommandError(f"{advice}, or run beside `affray dev`: {data} holds no secrets.")
    return secrets.token_secret


async def _run(swarm: "Swarm", count: int, seconds: float) -> "Report":
    def announce(joined: int) -> None:
        typer.echo(f"{joined} of {count} bots joined.", err=True)

    with stop_signals() as stop:
        return await swarm.run(seconds, stop, announce)
