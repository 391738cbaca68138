"""What one seat sees and does in a game. It is given a View, and nothing else of the game."""
