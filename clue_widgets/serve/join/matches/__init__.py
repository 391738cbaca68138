"""The server's side of matches."""
