"""Balance runs: fights on the real `World`, with no clock and no sockets, and what they show."""
