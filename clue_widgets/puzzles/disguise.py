"""Keeps the answer from being the card that is named most, or least. No step here may change.

The clues that solve a case name its answer unusually often, or else never. But most suggestions
have a card that plays no part, and another can take its place.
"""

from collections.abc import Callable, Sequence

from ..deduce.logic.evidence import bits
from ..rules.luck import Draws
from .clues import Clue, SecretDeal


def disguised(
    deal: SecretDeal, clues: list[Clue], fit: Callable[[Sequence[Clue]], bool], draws: Draws
) -> list[Clue]:
    """Clues that still `fit`, in which each answer is as near to a random rank as they allow."""
    for kind in deal.kinds:
        answer, rivals = kind & deal.envelope, list(bits(kind & deal.hidden & ~deal.envelope))
        # An answer that cannot be moved stays first or last, so those are aimed at less often.
        wanted = 2 * draws.one([0, *[*range(1, len(rivals))] * 3, len(rivals)])
        swaps = draws.shuffled((place, card) for place in range(len(clues)) for card in bits(kind))
        for place, card in swaps * 2:
            named = [clue.cards & kind for clue in clues]
            rank, lead = _standing(named, answer, rivals, wanted)
            if not rank:
                break
            named[place] = card
            if _standing(named, answer, rivals, wanted) >= (rank, lead):
                continue
            clue = deal.clue(clues[place].asker, clues[place].cards & ~kind | card)
            if clue and fit(changed := [*clues[:place], clue, *clues[place + 1 :]]):
                clues = changed
    return clues


def _standing(named: list[int], answer: int, rivals: list[int], wanted: int) -> tuple[int, int]:
    """How far the answer is from the wanted rank, and then how many mentions would take it there.

    Its rank counts 2 for each rival that is named more often, and 1 for each tie.
    """
    leads = sorted((named.count(card) - named.count(answer) for card in rivals), reverse=True)
    rank = sum((lead > 0) + (lead >= 0) for lead in leads)
    above, below = leads[: wanted // 2], leads[wanted // 2 :]
    lacking = sum(max(0, 1 - lead) for lead in above) + sum(max(0, 1 + lead) for lead in below)
    return abs(rank - wanted), lacking
