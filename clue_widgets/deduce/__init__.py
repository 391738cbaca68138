"""Case notes and all that follows from them: certain facts, exact odds, proofs and advice."""

from .advice import Advice, Answer, Question
from .entries import Entry
from .errors import Conflict, OverBudget
from .header import ENVELOPE
from .history import Shift
from .notes import Notes
from .odds import Odds, Solution
from .proof import Proof
from .results import Deal, Facts, percent
from .steps import Step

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
