"""The server's side of live classes."""
