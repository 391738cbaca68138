"""From the games of a league to its standings and its files."""
