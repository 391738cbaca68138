"""The board game Clue, for playing and for teaching probability and logic.

`play()` is the whole app as a widget, and `Game` is one game, to be played from cells.
"""

import importlib
from typing import TYPE_CHECKING

from .bots import Bot, Inquisitor, Logician, Novice, RandomBot, Sleuth
from .bots.hints import hint
from .bots.travel import head_for
from .contest import check_bot, league, tournament
from .deduce import Notes, Odds, OverBudget, Proof, percent
from .model import events
from .model.actions import Accuse, Action, Call, EndTurn, Move, Passage, Roll, Show, Stay, Suggest
from .model.board import Board
from .model.cards import Card, Deck
from .model.edition import Edition
from .model.errors import (
    BoardError,
    ClueError,
    Contradiction,
    EditionError,
    IllegalMove,
    MatchError,
    NotesError,
    SaveError,
    SetupError,
    UnknownName,
)
from .model.options import Rules
from .model.plan import Square
from .model.table import Phase
from .model.view import View
from .puzzles import Puzzle, puzzle
from .session.classroom.student import attend
from .session.classroom.teacher import Classroom
from .session.game import Game, load
from .session.match.opener import Match
from .session.match.remote import join

if TYPE_CHECKING:
    from ipywidgets import Widget

__all__ = [
    "Accuse",
    "Action",
    "Board",
    "BoardError",
    "Bot",
    "Call",
    "Card",
    "Classroom",
    "ClueError",
    "Contradiction",
    "Deck",
    "Edition",
    "EditionError",
    "EndTurn",
    "Game",
    "IllegalMove",
    "Inquisitor",
    "Logician",
    "Match",
    "MatchError",
    "Move",
    "Notes",
    "NotesError",
    "Novice",
    "Odds",
    "OverBudget",
    "Passage",
    "Phase",
    "Proof",
    "Puzzle",
    "RandomBot",
    "Roll",
    "Rules",
    "SaveError",
    "SetupError",
    "Show",
    "Sleuth",
    "Square",
    "Stay",
    "Suggest",
    "UnknownName",
    "View",
    "attend",
    "check_bot",
    "events",
    "head_for",
    "hint",
    "join",
    "league",
    "load",
    "percent",
    "play",
    "puzzle",
    "real_table",
    "tournament",
]


def play() -> "Widget":
    """The whole app, as a widget. Under Voila it obeys the page's address, such as `?seed=7`."""
    from .ui.app import open_app

    return open_app()


def real_table(notes: Notes | str | None = None, edition: Edition | None = None) -> "Widget":
    """The companion for a game on a cardboard board, empty or holding some case notes."""
    from .ui.app import real_table_widget

    return real_table_widget(notes, edition)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """`clue.env` is imported when it is first used, since it needs an extra."""
        if name != "env":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return importlib.import_module(".env", __name__)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    """Where `jupyter server extension enable clue_widgets` finds matches and classes."""
    return [{"module": "clue_widgets.serve.join.extension"}]
