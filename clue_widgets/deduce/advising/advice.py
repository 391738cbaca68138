"""Suggestions ranked by how much they are expected to tell about the envelope."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from ...model.cards import Card, Triple
from ...model.drawable import Drawable
from ...model.errors import ClueError
from ...model.names import counted
from ...model.table import asked_after
from ..counting.hands import Needs, needs_of
from ..counting.weights import Model
from ..notation.header import Header
from ..results import percent

if TYPE_CHECKING:
    from .answers import Outcome

_SHOWN = 10


class Answer(NamedTuple):
    """One way that a suggestion can end. `refuter` and `card` are None if nobody shows."""

    refuter: str | None
    card: Card | None
    chance: float

    def __str__(self) -> str:
        reply = f"{self.refuter} shows {self.card}" if self.refuter else "nobody shows"
        return f"{reply} ({percent(self.chance)})"


class Question:
    """A suggestion that could be made, and what it is worth."""

    __slots__ = ("_asked", "_chances", "bits", "cards")

    def __init__(self, cards: Triple, outcome: "Outcome", asked: Sequence[str]) -> None:
        self.cards = cards
        self.bits = outcome.bits
        """The expected information about the envelope: how far its entropy falls on average."""
        self._chances, self._asked = outcome.chances, asked

    @property
    def answers(self) -> tuple[Answer, ...]:
        """Each possible answer with its chance, likeliest first."""
        replies = [*product(self._asked, self.cards), (None, None)]
        found = [(reply, p) for reply, p in zip(replies, self._chances, strict=True) if p > 0]
        found.sort(key=lambda item: -round(item[1], 12))
        top = 1 - 2**-53
        return tuple(Answer(*reply, min(p, top) if len(found) > 1 else 1.0) for reply, p in found)

    def __str__(self) -> str:
        return f"{self.cards}: {self.bits:.4f} bits"

    def __repr__(self) -> str:
        return f"<{self}>"


class Advice(tuple[Question, ...], Drawable):
    """Suggestions for `asker`, best first. Equally good ones are in the deck's order."""

    asker: str
    assumption: str
    """What the figures take for granted, in a sentence to show beside them."""

    def __new__(cls, questions: Iterable[Question], asker: str, assumption: str) -> Self:
        advice = super().__new__(cls, questions)
        advice.asker, advice.assumption = asker, assumption
        return advice

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (tuple(self), self.asker, self.assumption)

    def __str__(self) -> str:
        lines = [f"{question.bits:.4f} bits  {question.cards}" for question in self[:_SHOWN]]
        if len(self) > _SHOWN:
            lines.append(f"… and {len(self) - _SHOWN} more")
        return "\n".join([*lines, self.assumption])

    def __repr__(self) -> str:
        return f"<Advice on {counted(len(self), 'suggestion')}, best {self[0]}>"


class Adviser:
    """Ranks one asker's suggestions under one model, and remembers what it has worked out."""

    def __init__(self, asker: str, model: Model) -> None:
        from .answers import Answers

        premises = model.premises
        self._header = header = premises.header
        self._asker, self._model = asker, model
        revealed = [entry.player for entry in premises.entries if entry.verb == "reveals"]
        self._asked = asked_after(asker, header.players, revealed)
        evidence = premises.evidence.simplified()
        assert evidence is not None
        needs = needs_of(evidence, model.factors(premises.entries))
        # Cards with the same evidence are interchangeable, so the first stands in for them all.
        alike: dict[object, int] = {}
        self._stand_in = {}
        for card, bit in header.bit.items():
            role = card.kind, bit if callable(model.refuter) else _role(bit, needs)
            alike[role] = group = alike.get(role, 0) | bit
            self._stand_in[card] = group & -group
        seats = [header.seat[player] for player in self._asked]
        never_named = [group & (group - 1) for group in alike.values()]
        self._answers = Answers(needs, seats, model, never_named)
        self._outcomes: dict[tuple[int, ...], Outcome] = {}

    def rank(self, rooms: Sequence[Card]) -> Advice:
        """Every suggestion about these rooms."""
        deck, stand_in = self._header.deck, self._stand_in
        keys = {
            Triple(*cards): (stand_in[cards[0]], stand_in[cards[1]], stand_in[cards[2]])
            for cards in product(deck.suspects, deck.weapons, rooms)
        }
        new = [key for key in dict.fromkeys(keys.values()) if key not in self._outcomes]
        self._outcomes.update(zip(new, self._answers.outcomes(new), strict=True))
        questions = [
            Question(cards, self._outcomes[key], self._asked) for cards, key in keys.items()
        ]
        questions.sort(key=lambda question: -round(question.bits, 10))
        return Advice(questions, self._asker, self._model.assumption)


def _role(card: int, needs: Sequence[Needs]) -> object:
    """All that the evidence says about a card."""
    role: list[object] = []
    for need in needs:
        role += [bool(card & mask) for mask in (need.held, need.open, *need.one_of)]
        factors = [factor for factor in need.factors if factor.cards & need.open & card]
        role.append(tuple(logs[card] if cards == card else (card,) for _, cards, logs in factors))
    return tuple(role)


def checked_asker(header: Header, asker: str | None) -> str:
    """Who makes the suggestion: the writer, unless another is named."""
    if asker is not None:
        return header.player(asker)
    if header.me is None:
        raise ClueError(
            "These are a spectator's notes, so say who makes the suggestion, "
            f'as in advise(asker="{header.players[0]}").'
        )
    return header.me
