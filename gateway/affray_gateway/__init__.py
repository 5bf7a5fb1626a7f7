"""The websocket edge: sockets, tokens and rate limits. It knows no combat rule."""
