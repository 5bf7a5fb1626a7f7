"""The settings that only the admin API has."""

from pathlib import Path

from pydantic import Field

from affray_services.settings import AdminSettings


class AdminServerSettings(AdminSettings):
    content_dir: Path | None = None
    """The pack that seeds an empty Redis. The default pack if not given."""
    issue_tokens: bool = False
    """Whether `POST /v1/tokens` signs player tokens."""
    ops_on_main_port: bool = False
    """Also serve /healthz, /readyz and /metrics on `port`, ready once a player can join."""
    gateway_ops_url: str | None = Field(default=None, pattern=r"^https?://")
    """The ops port of the gateway that such a /readyz waits for, as `http://host:port`."""
    play_url: str | None = Field(default=None, pattern=r"^ws://")
    """Set by `affray dev` to its gateway, which turns on /play and its guest login."""
    max_body_bytes: int = Field(default=4 * 1024 * 1024, ge=1024)
