"""What the client raises."""

from affray.protocol.messages import CloseCode


class Disconnected(ConnectionError):
    """The socket could not be opened, or has closed.

    `code` is the websocket close code, to compare with `affray.protocol.CloseCode`. It is None
    if the connection failed or was lost without one.
    """

    def __init__(self, code: int | None, reason: str) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason

    def __str__(self) -> str:
        if self.code is None:
            return self.reason
        meanings = {code.value: code.name.lower().replace("_", " ") for code in CloseCode}
        reason = self.reason or meanings.get(self.code, "no reason given")
        return f"closed with {self.code}: {reason}"


class RequestError(Exception):
    """A request was not run and gets no `result`. A refusal by the rules is a result, not this."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"
