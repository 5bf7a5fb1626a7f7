"""A case takes the command's options, prints its figures and returns what failed."""

from argparse import Namespace
from collections.abc import Callable

from bench.cases import horde, overhead

CASES: dict[str, Callable[[Namespace], list[str]]] = {
    "overhead": lambda options: overhead.run(options.bots, options.seconds, options.rounds),
    "horde": lambda options: horde.run(options.seconds * options.rounds, options.size),
}
