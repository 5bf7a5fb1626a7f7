"""`python -m affray_cli`, for when the `affray` script is not on the path."""

from affray_cli.main import main

main()
