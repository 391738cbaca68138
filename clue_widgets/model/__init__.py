"""The vocabulary of the game: cards, board, options, actions, events and views."""
