"""Ranks one player's suggestions, with the figures that a method gives for each."""

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING

from ...model.cards import Card, Triple
from ...model.errors import ClueError
from ...model.table import asked_after
from ..counting.weights import Model
from ..notation.header import Header
from .advice import Advice, Question

if TYPE_CHECKING:
    from .replies import Outcome, Suggestion

_ESTIMATED = " The figures are estimates from a sample of deals: exact ones would take too long."


class Adviser:
    """Ranks one asker's suggestions under one model, and remembers what it has worked out."""

    def __init__(self, asker: str, model: Model) -> None:
        from .methods import Methods

        self._header = header = model.header
        self._asker, self._model = asker, model
        revealed = [entry.player for entry in model.premises.entries if entry.verb == "reveals"]
        asked = asked_after(asker, header.players, revealed)
        self._methods = Methods([header.seat[player] for player in asked], model)
        self._outcomes: dict[type, dict[Suggestion, Outcome]] = {}

    def rank(self, rooms: Sequence[Card]) -> Advice:
        """Every suggestion about these rooms. What was asked before never changes the result."""
        header, methods = self._header, self._methods
        stand_in = {card: methods.stand_in[bit] for card, bit in header.bit.items()}
        keys = {
            Triple(*cards): (stand_in[cards[0]], stand_in[cards[1]], stand_in[cards[2]])
            for cards in product(header.deck.suspects, header.deck.weapons, rooms)
        }
        suggestions = tuple(dict.fromkeys(keys.values()))
        method = methods.best(suggestions)
        known = self._outcomes.setdefault(type(method), {})
        if new := [key for key in suggestions if key not in known]:
            known.update(zip(new, method.outcomes(new), strict=True))
        endings, players = methods.replies.endings, header.players
        questions = [Question(cards, known[key], endings, players) for cards, key in keys.items()]
        questions.sort(key=lambda question: -round(question.bits, 10))
        is_exact = all(known[key].exact for key in suggestions)
        return Advice(questions, self._asker, self._model.assumption + _ESTIMATED * (not is_exact))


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
