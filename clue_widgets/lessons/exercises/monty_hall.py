"""Lesson 4."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ...model.cards import standard_deck
from ...model.errors import ClueError
from ...model.numerals import read_number
from ...render.verdict import Verdict
from ..marking import Exercise, Probability, Value
from ..scenarios import NAMED, opening, prefers
from .functions import Calculation

_LIKINGS = {"Plum": 3, "Rope": 2, "Hall": 1}


@dataclass(frozen=True)
class Column(Exercise):
    """An answer that is a column of a Bayes table: a chance for each row."""

    right: Sequence[Value]
    hint: str
    mistakes: Mapping[str, Sequence[Value]]

    @property
    def wanted(self) -> str:
        return f"Give a list of {len(self.right)} chances, in square brackets, one for each row."

    def judge(self, answer: object) -> Verdict:
        if not isinstance(answer, list | tuple) or len(answer) != len(self.right):
            raise ClueError(self.wanted)
        given = [read_number(chance) for chance in answer]

        def is_near(column: Sequence[Value]) -> bool:
            gaps = (abs(mine - Fraction(value)) for mine, value in zip(given, column, strict=True))
            return max(gaps) <= Probability.tolerance

        if is_near(self.right):
            return Verdict("right")
        named = (why for why, wrong in self.mistakes.items() if is_near(wrong))
        return Verdict("wrong", next(named, self.hint))


def _shows_rope(held: Sequence[str]) -> Fraction:
    return Fraction(_LIKINGS["Rope"], sum(_LIKINGS[card] for card in held))


def exercises() -> list[Exercise]:
    before = opening().odds()
    rope = opening().add("Ann suggests Plum, Rope, Hall; Bo shows Rope")
    from_cy = opening().add("Ann suggests Plum, Rope, Hall; Cy shows Rope")
    habit = Fraction(3, 4)
    always = before.probability("Rope", "Bo")
    (at_random,) = (
        answer.chance
        for question in opening().advise("Hall")
        if question.cards == ("Plum", "Rope", "Hall")
        for answer in question.answers
        if (answer.refuter, answer.card) == ("Bo", "Rope")
    )
    opens = [Fraction(car != 3, len({2, 3} - {car})) for car in (1, 2, 3)]
    plum, weapon, hall = map(standard_deck().card, NAMED)
    return [
        Probability(
            (1 - Fraction(1, 4)) / 2,
            "Make a table with four rows. For each, how many doors could the host have opened?",
            {
                "Three doors are shut, but they are not equally likely.": Fraction(1, 3),
                "That is the chance if you stay.": Fraction(1, 4),
                "That is for the two other doors together. You can take only one.": Fraction(3, 4),
            },
        ),
        Probability(
            1 / (1 + habit),
            "Only one likelihood differs from your table for the host with the coin. Which?",
            {
                "That is for a host who tosses a coin. This one has a habit.": Fraction(2, 3),
                "Two doors are shut, but that does not make them equally likely.": Fraction(1, 2),
                "That is the chance if you stay.": habit / (1 + habit),
                "That would be right had he opened the door that he tends to avoid.": (
                    1 / (2 - habit)
                ),
            },
        ),
        Probability(
            from_cy.odds("random").probability("Plum"),
            "Cross out the deals in which Bo could answer. Weigh the rest by Cy's choice.",
            {
                "You counted the deals that fit, but Cy's choice makes some of them likelier.": (
                    from_cy.odds().probability("Plum")
                ),
                "That leaves out Bo's pass.": rope.odds("random").probability("Plum"),
            },
        ),
        Probability(
            rope.odds(prefers("suspect", "room", "weapon")).probability("Plum"),
            "If this Bo shows the Rope, what do you know for certain about his hand?",
            {
                "That is for a Bo who prefers weapons to rooms. This one gives away more.": (
                    rope.odds(prefers("suspect", "weapon", "room")).probability("Plum")
                ),
                "That ignores how Bo chooses.": rope.odds().probability("Plum"),
                "That is for a Bo who chooses at random.": rope.odds("random").probability("Plum"),
            },
        ),
        Probability(
            always / (always + at_random),
            "The rows of this table are the two habits. How often does each one show the Rope?",
            {
                "That is the prior. One kind of Bo shows the Rope more often than the other.": 0.5,
                "That is a likelihood: the chance of the Rope, given the habit.": always,
                "That is the chance that he chooses at random.": at_random / (always + at_random),
                "A Bo who chooses at random can show the Rope too.": 1,
            },
        ),
        Column(
            opens,
            "In each row, which doors may the host open? He never opens yours, or the car's.",
            {
                "That is the chance that door 3 hides a goat. Would he always open it?": [
                    int(chance > 0) for chance in opens
                ],
                "Those are posteriors. A column of likelihoods need not add up to one.": [
                    chance / sum(opens) for chance in opens
                ],
                "Those are prior × likelihood. Give the likelihoods alone.": [
                    chance / 3 for chance in opens
                ],
                "Those are the priors.": [Fraction(1, 3)] * 3,
                "Does he have a choice in both of those rows?": [Fraction(1, 2)] * 2 + [0],
            },
        ),
        Calculation(
            _shows_rope,
            [((weapon,),), ((weapon, hall),), ((plum, weapon),), ((plum, weapon, hall),)],
            "Set his liking for the Rope against his likings for all the cards that he could show.",
            {
                "That is a Bo who chooses at random. Use his likings.": lambda held: 1 / len(held),
                "He can only choose among the cards that he holds.": lambda _: _shows_rope(NAMED),
                "That is a liking. Turn it into a chance.": lambda _: _LIKINGS["Rope"],
            },
        ),
    ]
