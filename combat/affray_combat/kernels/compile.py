"""The decorator that compiles a kernel, and keeps the result on disk safely."""

import hashlib
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

_config: Any = numba.config

# Without numba's runtime and with inlining, passing columns between kernels costs nothing;
# otherwise it costs more than the work. `fastmath` stays off because it would break replay.
_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "_nrt": False,
    "forceinline": True,
    "no_cfunc_wrapper": True,
}


def kernel(function: F) -> F:
    """Compile `function` on its first call. It can't allocate: pass it scratch arrays.

    numba's cache notices neither an edit to a kernel or constant in another file nor a change of
    NUMBA_BOUNDSCHECK, so each state of those gets a cache folder of its own.
    """
    usual = _config.CACHE_DIR
    _config.CACHE_DIR = _cache_folder(Path(function.__code__.co_filename).parent)
    # Only other kernels call a private one, and its way in from Python is slow to compile.
    options = _OPTIONS | {"no_cpython_wrapper": function.__name__.startswith("_")}
    try:
        return cast(F, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # Nowhere to write. Compiling at each start still works.
        return cast(F, numba.njit(**options)(function))
    finally:
        _config.CACHE_DIR = usual


@cache
def _cache_folder(package: Path) -> str:
    digest = hashlib.sha256(str(_config.BOUNDSCHECK).encode())
    for source in sorted({*package.glob("*.py"), *Path(__file__).parent.glob("*.py")}):
        digest.update(source.read_bytes())
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    root = _config.CACHE_DIR or os.path.join(home, "affray")
    return os.path.join(root, f"kernels-{digest.hexdigest()[:16]}")


@kernel
def natural(index: int) -> int:
    """An index that is not negative. Told so, numba leaves out its test for one that is."""
    return index & 0x7FFFFFFF
