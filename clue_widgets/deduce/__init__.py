"""Case notes and all that follows from them: certain facts, exact odds, proofs and advice."""

from ..model.view import ENVELOPE
from .advising.advice import Advice, Answer, Question
from .counting.history import Shift
from .counting.odds import Odds, Solution
from .errors import Conflict, OverBudget
from .notation.entries import Entry
from .notes import Notes
from .proving.proof import Proof
from .proving.steps import Step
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
    "Proof",
    "Question",
    "Shift",
    "Solution",
    "Step",
    "percent",
]
