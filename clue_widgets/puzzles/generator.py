"""Makes a puzzle's clues from a seed. Links store only the seed, so no step here may change.

Random clues rarely need hard reasoning, so the hard step is planted first: clues that clear one
innocent card, the decoy, only by the rules of the level. Later clues must leave it so. Then they
are pared and disguised.
"""

from collections.abc import Iterator, Sequence

from ..deduce.logic.evidence import Claim, Evidence, envelope_of
from ..rules.luck import Draws
from .clues import Clue, SecretDeal, any_card
from .disguise import disguised
from .levels import CASE_SPLIT, COUNTING, FULL_HANDS, deduced, is_solved, known, level_of, solves

_EFFORT = 40_000
"""How many clues may be drawn for one puzzle. Machines would differ on a time limit."""
_DRAWS_TO_PLANT, _DRAWS_TO_FINISH, _MOST_TOO_EASY = 300, 150, 8
_TOO_FEW_TO_PLANT = 8
"""With so few hidden cards, the clues that follow a planted count nearly always undo it."""
_HIDDEN_CARDS_A_CLUE = 3
"""A puzzle has at least one clue for so many hidden cards."""


def generate(
    kinds: Sequence[int], seats: int, level: int, seed: int
) -> tuple[SecretDeal, list[Clue]] | None:
    """A deal and its clues in a random order, or None if none were found."""
    draws, effort = Draws(seed, f"puzzle/{level}"), iter(range(_EFFORT))
    for _ in effort:
        deal = SecretDeal(kinds, seats, draws)
        if clues := _Search(deal, level, draws, effort).clues():
            return deal, draws.shuffled(clues)
    return None


class _Search:
    """One try, with one deal."""

    def __init__(self, deal: SecretDeal, level: int, draws: Draws, effort: Iterator[int]) -> None:
        self.deal, self.level, self.draws, self.effort = deal, level, draws, effort
        innocent = deal.hidden - deal.envelope
        self.kind = draws.one([kind for kind in deal.kinds if kind & innocent])
        self.decoy = any_card(draws, self.kind & innocent)
        cell = ((len(deal.hands) + deal.kinds.index(self.kind), self.decoy),)
        self.supposed, self.denied = [Claim(one_of=cell)], [Claim(none_of=cell)]

    def clues(self) -> list[Clue] | None:
        """Clues of just this level, of which none can be dropped."""
        if self.level < COUNTING:
            clues = self._finished([])
        elif self.level == COUNTING and self.deal.hidden.bit_count() <= _TOO_FEW_TO_PLANT:
            clues = self._chanced_on()
        else:
            clues = (planted := self._planted()) and self._finished(planted)
        if not clues:
            return None
        clues = self._pared(disguised(self.deal, self._pared(clues), self._fit, self.draws))
        if len(clues) < self.deal.hidden.bit_count() // _HIDDEN_CARDS_A_CLUE:
            return None
        others = (self.deal.evidence(clues[:n] + clues[n + 1 :]) for n in range(len(clues)))
        if any(solves(evidence, CASE_SPLIT) for evidence in others):
            return None
        return clues if level_of(self.deal.evidence(clues)) == self.level else None

    def _tries(self, most: int) -> Iterator[object]:
        return zip(range(most), self.effort, strict=False)

    def _planted(self) -> list[Clue] | None:
        """Suppose the decoy, and take clues that lengthen what follows, until it is refuted."""
        clues: list[Clue] = []
        sure = known(self.deal.evidence([]), FULL_HANDS)
        supposing, forced = deduced(sure.plus(self.supposed), FULL_HANDS), self.decoy
        for _ in self._tries(_DRAWS_TO_PLANT):
            if not supposing:
                break
            clue, is_aside = self.deal.any_clue(forced, 30), self.draws.happens(2)
            if not clue or not (is_aside or clue.cards & forced):
                continue
            then = deduced(supposing.plus([clue.claim]), FULL_HANDS)
            if then and then.placed() == supposing.placed() and not is_aside:
                continue
            after = known(sure.plus([clue.claim]), FULL_HANDS)
            if self._clears_decoy(after):
                continue
            more = then.placed() & ~after.placed() if then else 0
            if then and more.bit_count() + is_aside <= forced.bit_count():
                continue
            if self._clears_decoy(known(after, COUNTING)):
                if self.level == COUNTING:
                    return [*clues, clue]
            elif then:
                clues, sure, supposing, forced = [*clues, clue], after, then, more
            elif self.level == CASE_SPLIT:
                return [*clues, clue]
        return None

    def _finished(self, clues: list[Clue]) -> list[Clue] | None:
        """Take clues that bring the solution nearer, unless the level below gains too much."""
        deal, below, too_easy = self.deal, self.deal.evidence(clues), 0
        sure = self._at_level(below)
        aims, percent = ~deal.envelope, 20
        if self.level >= COUNTING:
            # Clearing every innocent card would fill the hands, and so give the decoy away.
            aims, percent = self.kind ^ deal.envelope, 55
        for _ in self._tries(_DRAWS_TO_FINISH):
            if not (unsettled := _unsettled(sure)):
                return clues
            clue = deal.any_clue(unsettled & aims, percent)
            if not clue or not clue.cards & unsettled:
                continue
            after = known(sure.plus([clue.claim]), min(self.level, FULL_HANDS))
            if all(not (a ^ b) & unsettled for a, b in zip(after.can, sure.can, strict=True)):
                continue
            if self.level > 1:
                easier = known(below.plus([clue.claim]), self.level - 1)
                if self._is_too_easy(easier):
                    if (too_easy := too_easy + 1) > _MOST_TOO_EASY:
                        break
                    continue
                below = easier
            clues, sure = [*clues, clue], self._at_level(after)
        return None

    def _chanced_on(self) -> list[Clue] | None:
        """Pare two dozen random suggestions, in case what is left needs the level."""
        drawn = (self.deal.any_clue(0, 0) for _ in self._tries(8) for _ in range(3))
        clues = sorted((clue for clue in drawn if clue and clue.asker), key=lambda clue: clue.asker)
        if not self._solve(self.deal.evidence(clues)):
            return None
        return clues if self._fit(clues := self._pared(clues)) else None

    def _pared(self, clues: list[Clue]) -> list[Clue]:
        for clue in clues:
            others = [other for other in clues if other is not clue]
            clues = others if self._solve(self.deal.evidence(others)) else clues
        return clues

    def _fit(self, clues: Sequence[Clue]) -> bool:
        evidence = self.deal.evidence(clues)
        return self._solve(evidence) and not (self.level > 1 and solves(evidence, self.level - 1))

    def _solve(self, evidence: Evidence) -> bool:
        """Whether the level's rules find the envelope. One case split, on the decoy, must do."""
        if not is_solved(self._at_level(evidence)):
            return False
        return self.level < CASE_SPLIT or not deduced(evidence.plus(self.supposed), COUNTING)

    def _at_level(self, evidence: Evidence) -> Evidence:
        if self.level == CASE_SPLIT:
            return known(evidence.plus(self.denied), COUNTING)
        return known(evidence, self.level)

    def _is_too_easy(self, sure: Evidence) -> bool:
        return self._clears_decoy(sure) if self.level >= COUNTING else is_solved(sure)

    def _clears_decoy(self, sure: Evidence) -> bool:
        return not envelope_of(sure.can) & self.decoy


def _unsettled(sure: Evidence) -> int:
    """The cards that may or may not be in the envelope."""
    return envelope_of(sure.can) & ~sure.placed()
