"""The server's side of matches. It runs in `clue-widgets`, or in a Jupyter server."""
