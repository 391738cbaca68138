"""A game through time: its seats, its luck and its history."""
