"""One device's screen at a match. It is given a MatchView, and nothing else of the match."""
