"""Every bound of the gateway: those that the protocol fixes, then those an operator can set."""

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

MAX_MESSAGE_BYTES = 4096
MESSAGES_PER_S = 60
BURST_MESSAGES = 120
FRAGMENT_COST = 1 / 16
"""Of one message. A proxy may split messages, but fragments must not be free."""

MAX_FRAME_BYTES = 64 * 1024
"""An oversize frame up to this is read, so that its sender gets a clean 1009 and not a reset."""

MAX_HELD_REQUESTS = BURST_MESSAGES
"""Between `hello` and `welcome`."""

MAX_DISCARDED_BYTES = 512 * 1024
"""Read from a closing socket in search of its close frame."""

CLOSE_GRACE_S = 2.0
SLOW_CLOSE_GRACE_S = 30.0
"""A slow reader's close frame is behind its backlog. It has this long to get there."""

MAX_JOINS = 4096
"""Claims under way, whose sockets may have gone already."""

FLUSH_INTERVAL_S = 0.01
MAX_BATCH_REQUESTS = 2048


class Limits(BaseSettings):
    """Each field is also a variable: `max_sockets` is AFFRAY_MAX_SOCKETS."""

    model_config = SettingsConfigDict(env_prefix="AFFRAY_", env_ignore_empty=True)

    max_sockets: int = Field(default=20_000, ge=1)
    max_sockets_before_hello: int = Field(default=2048, ge=1)
    write_buffer_bytes: int = Field(default=256 * 1024, ge=4096)
    hello_timeout_ms: int = Field(default=5000, ge=100)
    join_timeout_ms: int = Field(default=10_000, ge=100)
    heartbeat_interval_ms: int = Field(default=5000, ge=100)
    heartbeat_timeout_ms: int = Field(default=15_000, ge=100)
