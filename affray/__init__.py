"""What a game imports: the wire protocol, the client and the token helper."""
