"""The clue sheet, from pencil marks to exact odds."""
