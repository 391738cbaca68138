"""What the players have written down during a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ...deduce import Facts
from ...render.sheet import Spot
from .guesses import Guess

_NEXT_MARK = {None: "no", "no": "yes", "yes": "maybe"}


@dataclass
class Pad:
    """Every seat's pencil marks and guesses. Only one seat's ever reach a widget."""

    marks: dict[str | None, dict[Spot, str]] = field(default_factory=dict)
    guesses: list[Guess] = field(default_factory=list)

    def cycle(self, seat: str | None, spot: Spot) -> None:
        """Blank, no, yes, maybe, and blank again."""
        marks = self.marks.setdefault(seat, {})
        if mark := _NEXT_MARK.get(marks.pop(spot, None)):
            marks[spot] = mark

    def guesses_of(self, seat: str | None) -> list[Guess]:
        """The guesses made from one seat."""
        return [guess for guess in self.guesses if guess.seat == seat]

    def settle(self, outcome: Callable[[Guess], bool | None]) -> None:
        """Record the outcome of each guess that now has one."""
        for guess in self.guesses:
            if guess.outcome is None:
                guess.outcome = outcome(guess)


def check_marks(
    marks: Mapping[Spot, str], facts: Facts, filled: Callable[[Spot], bool]
) -> tuple[list[Spot], list[Spot], int]:
    """The wrong marks, the unproven ones, and how many certain cells are still unmarked."""
    claims = {s: mark == "yes" for s, mark in marks.items() if mark != "maybe" and not filled(s)}
    wrong = [spot for spot, claim in claims.items() if spot in facts and facts[spot] != claim]
    unproven = [spot for spot in claims if spot not in facts]
    return wrong, unproven, sum(spot not in claims and not filled(spot) for spot in facts)
