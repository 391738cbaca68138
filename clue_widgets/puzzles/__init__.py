"""Puzzles: notes with one solution, graded by the reasoning that they need."""

from .asking import PuzzleHint
from .facade import Puzzle, puzzle
from .pictures import WorkedSolution

__all__ = ["Puzzle", "PuzzleHint", "WorkedSolution", "puzzle"]
