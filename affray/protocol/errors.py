"""The one exception that the codecs raise."""


class ProtocolError(ValueError):
    """Bytes that are not a valid message. `code` and `message` suit an `error` reply."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
