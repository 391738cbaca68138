"""Puzzles: notes with one solution, graded by the reasoning that they need."""

from .facade import Puzzle, PuzzleHint, puzzle
from .pictures import WorkedSolution

__all__ = ["Puzzle", "PuzzleHint", "WorkedSolution", "puzzle"]
