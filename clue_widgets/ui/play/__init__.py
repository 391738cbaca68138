"""The screen on which a game is played, replayed or projected."""
