"""`affray replay`."""


def replay() -> None:
    raise NotImplementedError
