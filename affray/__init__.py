"""What a game imports: the wire protocol, the client and the token helper."""

from affray.client.connection import Client
from affray.client.errors import Disconnected, RequestError
from affray.tokens import sign_token

__all__ = ["Client", "Disconnected", "RequestError", "sign_token"]
