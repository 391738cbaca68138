"""The Puzzles screen. A student's phone in a live class shares `solving`."""
