"""A folder of built files, served as a page that can load nothing from another host."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

from fastapi import APIRouter, Request, Response

# Python's own table comes from the registry on Windows, where `.js` is often plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}

Origins = Callable[[Request], Iterable[str]]


def security_headers(connect: Iterable[str] = ()) -> dict[str, str]:
    """No inline script or style, no framing, and connections only to this host and `connect`."""
    policy = (
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self' data:",
        " ".join(("connect-src 'self'", *connect)),
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
    )
    return {
        "Content-Security-Policy": "; ".join(policy),
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "X-Frame-Options": "DENY",
    }


def page_router(path: str, folder: Path, connect: Origins = lambda _: ()) -> APIRouter:
    """Serves `folder/index.html` at `path`, and each file beside it at `path/NAME`.

    The page must name its files as `path/NAME`, since it is served with and without a final slash.
    `connect` gives the other origins that it may reach, such as `ws://127.0.0.1:8001`.
    """
    router = APIRouter(include_in_schema=False)

    def serve(request: Request) -> Response:
        name = request.path_params.get("name", "index.html")
        headers = security_headers(connect(request))
        # Looked up in a listing, so that no text from a request ever becomes a path.
        files = {file.name: file for file in folder.glob("*") if file.suffix in _MEDIA_TYPES}
        if name not in files:
            return Response("There is no such file.\n", 404, headers, "text/plain")
        body = files[name].read_bytes()
        tag = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
        headers |= {"ETag": tag, "Cache-Control": "no-cache"}
        if tag in request.headers.get("if-none-match", ""):
            return Response(None, 304, headers)
        return Response(body, 200, headers, _MEDIA_TYPES[files[name].suffix])

    for route in (path, f"{path}/", f"{path}/{{name}}"):
        router.add_api_route(route, serve, methods=["GET", "HEAD"])
    return router
