"""Bots against each other: tournaments, leagues, and a check for a bot of your own."""

from .check import BotCheck, check_bot
from .leagues.records import Fault, LeagueStanding, SetAside
from .leagues.results import League
from .leagues.run import league
from .play import tournament
from .records import Record, Standing
from .results import Tournament

__all__ = [
    "BotCheck",
    "Fault",
    "League",
    "LeagueStanding",
    "Record",
    "SetAside",
    "Standing",
    "Tournament",
    "check_bot",
    "league",
    "tournament",
]
