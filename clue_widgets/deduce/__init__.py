"""Case notes and all that follows from them: certain facts, exact odds, proofs and advice."""

from .advice import Advice, Answer, Question
from .entries import Entry
from .errors import Conflict, OverBudget
from .header import ENVELOPE
from .notes import Notes
from .odds import Odds, Solution
from .results import Deal, Facts, percent

__all__ = [
    "ENVELOPE",
    "Advice",
    "Answer",
    "Conflict",
    "Deal",
    "Entry",
    "Facts",
    "Notes",
    "Odds",
    "OverBudget",
    "Question",
    "Solution",
    "percent",
]
