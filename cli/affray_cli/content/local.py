"""Where `affray dev` is, unless it is told otherwise."""

from pathlib import Path

LOCAL_URL = "http://127.0.0.1:8000"
LOCAL_DATA = Path(".affray")
