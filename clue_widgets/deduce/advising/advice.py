"""Suggestions ranked by how much they are expected to tell about the envelope."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from ...model.cards import Card, Triple
from ...model.drawable import Drawable
from ...model.names import counted
from ..results import percent

if TYPE_CHECKING:
    from .replies import Ending, Outcome

_SHOWN = 10


class Answer(NamedTuple):
    """One way that a suggestion can end. `refuter` and `card` are None if nobody shows.

    If several players show, they are the first, and `replies` has them all.
    """

    refuter: str | None
    card: Card | None
    chance: float

    @property
    def replies(self) -> tuple[tuple[str, Card], ...]:
        """Each player who shows, with their card, in the order of asking."""
        return ((self.refuter, self.card),) if self.refuter and self.card else ()

    def __str__(self) -> str:
        shows = ", ".join(f"{player} shows {card}" for player, card in self.replies)
        return f"{shows or 'nobody shows'} ({percent(self.chance)})"


class _Several(Answer):
    """An answer with later replies, which its three fields have no room for."""

    later: tuple[tuple[str, Card], ...] = ()

    @property
    def replies(self) -> tuple[tuple[str, Card], ...]:
        return (*super().replies, *self.later)

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and getattr(other, "later", ()) == self.later

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Answer.__hash__

    def __repr__(self) -> str:
        return f"<Answer: {self}>"


def _answer(replies: Sequence[tuple[str, Card]], chance: float) -> Answer:
    if len(replies) < 2:
        return Answer(*replies[0], chance) if replies else Answer(None, None, chance)
    answer = _Several(*replies[0], chance)
    answer.later = tuple(replies[1:])
    return answer


class Question:
    """A suggestion that could be made, and what it is worth."""

    __slots__ = ("_chances", "_endings", "_players", "bits", "cards", "exact")

    def __init__(
        self, cards: Triple, outcome: "Outcome", endings: Sequence["Ending"], players: Sequence[str]
    ) -> None:
        self.cards = cards
        self.bits = outcome.bits
        """The expected information about the envelope: how far its entropy falls on average."""
        self.exact = outcome.exact
        """False if `bits` and the chances of the answers are estimates."""
        self._chances, self._endings, self._players = outcome.chances, endings, players

    @property
    def answers(self) -> tuple[Answer, ...]:
        """Each possible answer with its chance, likeliest first. An estimate may miss rare ones."""
        chances = zip(self._endings, map(float, self._chances), strict=True)
        found = [(ending, chance) for ending, chance in chances if chance > 0]
        found.sort(key=lambda item: -round(item[1], 12))
        is_certain = self.exact and len(found) == 1
        return tuple(
            _answer(
                [(self._players[seat], self.cards[kind]) for seat, kind in ending],
                1.0 if is_certain else min(chance, 1 - 2**-53),
            )
            for ending, chance in found
        )

    def __str__(self) -> str:
        return f"{self.cards}: {_worth(self)}"

    def __repr__(self) -> str:
        return f"<{self}>"


def _worth(question: Question) -> str:
    return f"{question.bits:.4f} bits" if question.exact else f"about {question.bits:.2f} bits"


class Advice(tuple[Question, ...], Drawable):
    """Suggestions for `asker`, best first. Equally good ones are in the deck's order."""

    asker: str
    assumption: str
    """What the figures take for granted, in a sentence to show beside them."""

    def __new__(cls, questions: Iterable[Question], asker: str, assumption: str) -> Self:
        advice = super().__new__(cls, questions)
        advice.asker, advice.assumption = asker, assumption
        return advice

    @property
    def exact(self) -> bool:
        """False if exact figures would take too long, so that some are estimates."""
        return all(question.exact for question in self)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (tuple(self), self.asker, self.assumption)

    def __str__(self) -> str:
        lines = [f"{_worth(question)}  {question.cards}" for question in self[:_SHOWN]]
        if len(self) > _SHOWN:
            lines.append(f"… and {len(self) - _SHOWN} more")
        return "\n".join([*lines, self.assumption])

    def __repr__(self) -> str:
        return f"<Advice on {counted(len(self), 'suggestion')}, best {self[0]}>"
