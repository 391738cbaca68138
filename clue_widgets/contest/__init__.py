"""Bots against each other: tournaments, and a check for a bot of your own."""

from .check import BotCheck, check_bot
from .play import tournament
from .records import Record, Standing
from .results import Tournament

__all__ = ["BotCheck", "Record", "Standing", "Tournament", "check_bot", "tournament"]
