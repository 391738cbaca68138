"""Case notes as a header and entries: typed, built in Python, or witnessed in a game."""
