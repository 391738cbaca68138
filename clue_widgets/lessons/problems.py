"""The homework problem of each lesson.

Teachers hold keys made by earlier releases, so what a student is asked must never change: not the
names of the draws, their order, nor the lists that they choose from.
"""

from fractions import Fraction
from math import comb, prod, sqrt
from typing import NamedTuple

from ..deduce import Notes
from ..deduce.results import entropy
from ..model.cards import ROOMS, SUSPECTS, WEAPONS, Deck
from ..model.looks import KINDS
from ..model.names import listed
from ..rules.luck import Draws
from .marking import Count, Probability, Quantity
from .scenarios import PLAYERS, by_kind, in_proportion
from .walking import corridor_turns, totals


class Problem(NamedTuple):
    """A question, the notes that it is about, and its answer."""

    question: str
    notes: Notes | None
    answer: Quantity


class _Table:
    """A secret deal, and Ann's notes on it, which therefore never contradict themselves."""

    def __init__(self, draws: Draws, sizes: tuple[int, int, int] = (6, 6, 9)) -> None:
        self.draws = draws
        kinds = [kind[:size] for kind, size in zip((SUSPECTS, WEAPONS, ROOMS), sizes, strict=True)]
        while True:
            envelope = [draws.one(kind) for kind in kinds]
            rest = [card for kind in kinds for card in kind if card not in envelope]
            dealt = draws.some(rest, len(rest))
            self.hands = {player: dealt[seat::3] for seat, player in enumerate(PLAYERS)}
            self.unseen = [[c for c in kind if c not in self.hands["Ann"]] for kind in kinds]
            if min(map(len, self.unseen)) > 2:
                break
        self.notes = Notes(PLAYERS, "Ann", self.hands["Ann"], deck=Deck(*kinds))

    def name_three(self) -> list[str]:
        return [self.draws.one(kind) for kind in self.unseen]

    def rival_suggests(self, asker: str) -> list[str]:
        """Bo or Cy names three cards that Ann lacks, and the other shows a card if they can."""
        other, cards = "Cy" if asker == "Bo" else "Bo", self.name_three()
        refuter = other if set(cards) & set(self.hands[other]) else None
        self.notes = self.notes.suggests(asker, *cards, refuter=refuter)
        return cards

    def lacks(self, player: str, count: int) -> list[str]:
        lacked = [card for kind in self.unseen for card in kind if card not in self.hands[player]]
        cards = self.draws.some(lacked, count)
        self.notes = self.notes.lacks(player, *cards)
        return cards


def _counting(draws: Draws) -> Problem:
    size = draws.one(range(6, 11))
    suspects, weapons = draws.some(range(4, size + 2), 2)
    kinds = (suspects, weapons, 3 * size + 3 - suspects - weapons)
    hand = draws.some([kind for kind, count in enumerate(kinds) for _ in range(count - 1)], size)
    envelopes = prod(count - hand.count(kind) for kind, count in enumerate(kinds))
    return Problem(
        f"An edition of Clue has {by_kind(kinds)}. Three people play, with "
        f"{size} cards each. You hold {by_kind(map(hand.count, range(3)))}. "
        "How many deals are possible, given your hand?",
        None,
        Count(
            envelopes * comb(2 * size, size),
            "Choose the envelope, then one rival's hand.",
            {"Those are the envelopes. A deal also says who holds the rest.": envelopes},
        ),
    )


def _logic(draws: Draws) -> Problem:
    table = _Table(draws, (4, 4, 4))
    for asker in ("Bo", "Cy", "Bo"):
        table.rival_suggests(asker)
    table.lacks("Bo", 1)
    return Problem(
        "Each player holds three cards of this deck of twelve. Write the four events as clauses. "
        "How many possible worlds satisfy them?",
        table.notes,
        Count(table.notes.odds().deals, "List the worlds. Did you write a clause for each pass?"),
    )


def _bayes(draws: Draws) -> Problem:
    table = _Table(draws)
    before = table.notes.odds()
    card = draws.one(table.lacks("Bo", draws.one(range(2, 5))))
    table.rival_suggests("Cy")
    if table.notes.odds().probability(card) in (0, 1, before.probability(card)):
        return _bayes(draws)
    return Problem(
        "If every deal that fits these notes is equally likely, "
        f"what is the probability that the envelope has {table.notes.deck.card(card).phrase}?",
        table.notes,
        Probability(
            table.notes.odds().probability(card),
            "List the deals for this hand, and keep those that fit both events.",
            {"That is the prior. Use the evidence.": before.probability(card)},
        ),
    )


def _monty_hall(draws: Draws) -> Problem:
    table = _Table(draws)
    cards = table.name_three()
    shown, asked = draws.some(cards, 2)
    notes = table.notes.suggests("Ann", *cards, refuter="Bo", shown=shown)
    likings = dict(zip(KINDS, draws.some(range(1, 10), 3), strict=True))
    shares = listed(f"{liking} for a {kind}" for kind, liking in likings.items())
    return Problem(
        f"When Bo has a choice of cards to show, he picks in proportion to these weights: {shares}."
        f" What is the probability that the envelope has {notes.deck.card(asked).phrase}?",
        notes,
        Probability(
            notes.odds(in_proportion(likings)).probability(asked),
            "Weigh each deal by the chance that Bo, with that hand, shows that card.",
            {"That ignores how Bo chooses.": notes.odds().probability(asked)},
        ),
    )


def _information(draws: Draws) -> Problem:
    table = _Table(draws)
    table.lacks("Bo", draws.one(range(2, 5)))
    table.lacks("Cy", draws.one(range(1, 4)))
    odds = table.notes.odds()
    return Problem(
        "If every deal that fits these notes is equally likely, "
        "what is the entropy of the envelope, in bits?",
        table.notes,
        Quantity(
            odds.entropy,
            "Count the deals that go with each envelope, and turn the counts into chances.",
            {
                "The envelopes that are left are not equally likely.": entropy(
                    *[Fraction(1, len(odds.solutions))] * len(odds.solutions)
                )
            },
        ),
    )


def _simulation(draws: Draws) -> Problem:
    table = _Table(draws)
    card = draws.one(table.lacks("Bo", 2))
    table.rival_suggests("Bo")
    table.rival_suggests("Cy")
    if table.notes.odds().probability(card, "Cy") in (0, 1) or table.notes.odds().deals < 1000:
        return _simulation(draws)
    return Problem(
        "Use rejection sampling to estimate the probability that Cy has "
        f"{table.notes.deck.card(card).phrase}. Report how many deals you kept, and an error bar.",
        table.notes,
        Probability(
            table.notes.odds().probability(card, "Cy"),
            "Is your error bar well inside the tolerance? Does every kept deal fit every line?",
            tolerance=0.02,
        ),
    )


def _dice(draws: Draws) -> Problem:
    sides, steps = sorted(draws.some((4, 6, 8, 10, 12), 2)), draws.one(range(14, 41))
    return Problem(
        f"You roll one fair die numbered 1 to {sides[0]} and one numbered 1 to {sides[1]}, and "
        f"move up to their total. A door is {steps} steps away, along a corridor. "
        "What is the expected number of turns to get in?",
        None,
        Quantity(
            corridor_turns(steps, totals(*sides)),
            "One turn, plus the expected turns from wherever that roll leaves you.",
            {"Distance over average roll forgets the wasted steps.": steps / (sum(sides) / 2 + 1)},
        ),
    )


def _detective(draws: Draws) -> Problem:
    seats, games = draws.one(range(3, 7)), 60 * draws.one(range(3, 21))
    wins, fair = games // seats + draws.one(range(4, 41)), 1 / seats
    return Problem(
        f"Your bot takes one of {seats} seats, and wins {wins} of {games:,} independent games. "
        "Suppose that it is really no better than its rivals. How many standard errors above "
        "its fair share is its win rate? Say whether you would claim that it is better.",
        None,
        Quantity(
            (wins - games // seats) * seats / sqrt(games * (seats - 1)),
            "If the bot is no better, p in the standard error is the fair share.",
            {"That is the gap itself. Measure it in standard errors.": wins / games - fair},
        ),
    )


def _random_variables(draws: Draws) -> Problem:
    kinds = (draws.one(range(5, 11)), draws.one(range(5, 11)), draws.one(range(7, 17)))
    size, dealt = draws.one(range(3, 9)), sum(kinds) - 3
    share = Fraction(kinds[2] - 1, dealt)
    independent = size * share * (1 - share)
    return Problem(
        f"An edition of Clue has {by_kind(kinds)}. One of each kind goes into "
        f"the envelope, and you are dealt {size} of the rest. "
        "What is the variance of the number of rooms in your hand?",
        None,
        Quantity(
            independent * Fraction(dealt - size, dealt - 1),
            "How many cards are dealt, and how many of those are rooms?",
            {"That is the binomial's variance. A dealt card is not put back.": independent},
        ),
    )


PROBLEMS = (
    *(_counting, _logic, _bayes, _monty_hall, _information, _simulation, _dice, _detective),
    _random_variables,
)
