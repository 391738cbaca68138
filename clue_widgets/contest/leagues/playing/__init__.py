"""The trial of each bot, and the games of a league."""
