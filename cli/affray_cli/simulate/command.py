"""`affray simulate`."""


def simulate() -> None:
    raise NotImplementedError
