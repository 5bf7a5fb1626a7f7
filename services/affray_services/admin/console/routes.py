"""The console's page. It holds no data: all that it shows comes from /v1, with a token."""

from pathlib import Path

from affray_services.admin.pages import page_router

router = page_router("/console", Path(__file__).with_name("static"))
