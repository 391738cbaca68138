"""The board game Clue, for playing and for teaching probability and logic."""
