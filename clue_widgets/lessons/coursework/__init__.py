"""Work that counts toward a grade: problems drawn with a secret, handed out, and marked."""

from .drawing import graded
from .parts import GradedProblem, Part, check_form

__all__ = ["GradedProblem", "Part", "check_form", "graded"]
