"""Every socket is an open file, and many systems start a process with room for only 1,024."""

import sys


def raise_file_limit(wanted: int) -> int:
    """Raise this process's limit towards `wanted`. Returns how many of those it may open."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    while limit > soft:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
        except (ValueError, OSError):
            limit //= 2  # macOS has a further cap, below the hard limit that it reports.
        else:
            return limit
    return soft
