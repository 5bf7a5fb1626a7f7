"""CSV, TSV and xlsx files as part of a pack. Start at `files.read_sheets`."""
