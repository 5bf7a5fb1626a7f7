"""The admin API: tuning, tokens, characters, zones and entities over HTTP."""
