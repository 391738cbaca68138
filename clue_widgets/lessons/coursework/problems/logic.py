"""Lesson 2: a witness's claims about Bo's hand, and their truth table."""

from typing import NamedTuple

import numpy as np

from ....model.cards import Card, standard_deck
from ....model.names import listed
from ....rules.luck import Draws
from ..parts import GradedProblem, Part
from .writing import plus


class _Claim(NamedTuple):
    """A clause: Bo has one of `has`, or lacks one of `lacks`."""

    has: list[Card]
    lacks: list[Card]

    def __str__(self) -> str:
        some = listed((card.phrase for card in self.has), "or")
        both = listed(card.phrase for card in self.lacks)
        if not self.has:
            return f"Bo does not have both {both}."
        return f"If Bo has {both}, then he has {some}." if self.lacks else f"Bo has {some}."

    @property
    def clause(self) -> str:
        statements = [f"lacks {card}" for card in self.lacks] + [f"has {card}" for card in self.has]
        return "{" + ", ".join(f"Bo {each}" for each in statements) + "}"


def logic(draws: Draws) -> GradedProblem:
    """Clauses, a truth table, counterexamples, and a witness who lies once."""
    unseen = set(draws.some(standard_deck().cards, draws.one(range(13, 16))))
    cards = [card for card in standard_deck().cards if card in unseen]
    size = draws.one(range(5, 8))
    shapes = draws.shuffled([(3, 0), (3, 0), (3, 0), (2, 0), (0, 2), (1, 1), (2, 1), (1, 2)])
    named = [draws.some(cards, has + lacks) for has, lacks in shapes]
    claims = [_Claim(some[:has], some[has:]) for some, (has, _) in zip(named, shapes, strict=True)]
    doubted = draws.one(cards)

    table = {card: (np.arange(2 ** len(cards)) >> bit) & 1 == 1 for bit, card in enumerate(cards)}
    true = np.array(
        [np.any([table[c] for c in has] + [~table[c] for c in lacks], 0) for has, lacks in claims]
    )
    sized = np.sum(list(table.values()), 0) == size
    remaining = np.logical_and.accumulate(true).sum(1).tolist()
    worlds = true.all(0) & sized
    count, against = int(worlds.sum()), int((worlds & ~table[doubted]).sum())
    lies = (~true & (true.sum(0) == len(claims) - 1) & sized).sum(1).tolist()
    if not 30 < against < count:
        return logic(draws)
    return GradedProblem(
        f"You cannot place these {len(cards)} cards: {listed(cards)}. Bo holds no others. A row of "
        "the truth table says, for each of them, whether Bo has it. There are too many rows for "
        "paper, so let Python list them, with product or combinations.\n"
        "A witness has seen Bo's hand, and makes eight claims. In each, "
        '"or" means "at least one of", and "if A, then B" is false only when A is true and B is '
        "false.\n"
        + "\n".join(f"Claim {number}: {claim}" for number, claim in enumerate(claims, 1)),
        [
            Part(
                "Take no account of how many cards Bo holds. In how many rows of the truth table "
                "are all eight claims true?",
                remaining[-1],
                f'"If A, then B" is the clause "not A, or B". Start from {2 ** len(cards):,} rows, '
                "and cross out those in which a clause is false.\n"
                + "\n".join(
                    f"{claim.clause} leaves {rows:,}."
                    for claim, rows in zip(claims, remaining, strict=True)
                ),
                form="count",
            ),
            Part(
                f"Bo holds exactly {size} cards. How many hands make all eight claims true?",
                count,
                f"List the {int(sized.sum()):,} hands with combinations(cards, {size}), and keep "
                "those in which every clause has a true statement. Write a statement as a pair, "
                "such as (card, True) for has. Then the test is:\n"
                "all(any((card in hand) == has for card, has in clause) for clause in clauses)",
                form="count",
                mistakes={"Those are rows with any number of cards.": remaining[-1]},
            ),
            Part(
                f"Bo holds exactly {size} cards, and all eight claims are true. Cy says that this "
                f'entails "Bo has {doubted.phrase}". How many hands that fit the claims are '
                "counterexamples: hands in which Cy's conclusion is false?",
                against,
                "A counterexample makes the evidence true and the conclusion false. Of the "
                f"{count:,} hands that fit, {count - against:,} have {doubted.phrase}, and the "
                "rest are counterexamples. A single one would show that Cy is wrong.",
                form="count",
                mistakes={"In those hands Cy's conclusion is true.": count - against},
            ),
            Part(
                f"Bo holds exactly {size} cards, but the witness has lied: exactly one of the "
                "eight claims is false. How many hands fit that?",
                sum(lies),
                "For each claim in turn, count the hands in which it is false and the other seven "
                f"are true. No hand is in two of these groups, so add them: {plus(lies)}.",
                form="count",
                mistakes={
                    "That includes the hands with no false claim.": sum(lies) + count,
                    "That includes hands with several false claims.": int(sized.sum()) - count,
                },
            ),
        ],
    )
