"""The clue sheet, at each level of help."""
