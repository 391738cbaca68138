"""Checks that the problems of one topic are alike in shape, and unlike in their answers."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from ...model.errors import ClueError
from ...model.names import counted
from .drawing import Topic
from .parts import GradedProblem, Part, banks


def check_alike(problems: Sequence[GradedProblem]) -> None:
    """A gradebook has the same columns for everyone."""
    if len({tuple((p.form, p.points) for p in problem.parts) for problem in problems}) > 1:
        raise ClueError(
            "Give every student the same number of parts, with the same forms and points."
        )


def best_guess(parts: Sequence[Part]) -> int:
    """The most of these parts that one fixed answer passes."""
    lows = sorted(part.answer - part.tolerance for part in parts)
    highs = sorted(-part.answer - part.tolerance for part in parts)
    return max(bisect_right(lows, low) + bisect_right(highs, -low) for low in lows) - len(parts)


def guessable(problems: Sequence[GradedProblem]) -> Iterator[str]:
    """A warning for each part that one answer passes for more than one problem in ten."""
    for letter, parts in banks(problems).items():
        share = best_guess(parts) / len(parts)
        if share > 0.1:
            yield (
                f"One fixed answer passes part {letter} for {share:.0%} of students. "
                "Draw from wider ranges, or lower its tolerance."
            )


def different_variants(topic: Topic, secret: str, how_many: int) -> list[GradedProblem]:
    """Variants of which no two ask the same question."""
    variants, asked = [], set[str]()
    for number in range(20 * how_many):
        variant = topic.variant(number, secret)
        if asked.isdisjoint(questions := [part.question for part in variant.parts]):
            variants.append(variant)
            asked.update(questions)
        if len(variants) == how_many:
            check_alike(variants)
            return variants
    raise ClueError(
        f"This problem gave only {counted(len(variants), 'different variant')}. "
        "Ask for fewer, or draw from wider ranges."
    )
