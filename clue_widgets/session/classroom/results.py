"""What a teacher's program is handed. Each draws itself in a notebook, without names."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from ...deduce import percent
from ...model.names import counted
from ...render.markup import tag
from ...render.notebook import still
from . import scores
from .pictures import calibration_picture, comparison, outcome_picture, students_bits
from .record import ClassRecord, PollRecord, TablesRecord

Answers = dict[str, float | str]
"""Each student's chance or choice, by name."""


def by_name(poll: PollRecord, answers: Mapping[int, float], names: Mapping[int, str]) -> Answers:
    """Some answers, in the order in which their students joined."""
    choices = poll.question.choices
    return {names[s]: choices[int(a)] if choices else a for s, a in sorted(answers.items())}


class PollResult:
    """A revealed poll."""

    def __init__(self, poll: PollRecord, names: Mapping[int, str]) -> None:
        self._poll, self._names = poll, names

    @property
    def exact(self) -> Fraction | str | None:
        """The exact chance or the right choice. None for a matter of opinion."""
        key, choices = self._poll.key, self._poll.question.choices
        return scores.exact_chance(key) if key.choice is None else choices[key.choice]

    @property
    def naive(self) -> Fraction | None:
        """The naive answer, if there is one."""
        return scores.naive_answer(self._poll.key)

    @property
    def mean(self) -> float | None:
        """The mean of `answers`, if they are chances."""
        return scores.tallies(self._poll)[-1].mean

    @property
    def answers(self) -> Answers:
        """Each student's last answer, which is the one that is scored."""
        return by_name(self._poll, scores.final_answers(self._poll), self._names)

    @property
    def scores(self) -> dict[str, float]:
        """Each student's expected Brier score. Lower is better."""
        return {self._names[s]: n for s, n in sorted(scores.scores(self._poll).items())}

    @property
    def bits(self) -> dict[str, float]:
        """In a vote on a suggestion, each choice's worth."""
        return dict(zip(self._poll.question.choices, self._poll.key.bits, strict=False))

    @property
    def played(self) -> str | None:
        """In a vote on a suggestion, the one that was played."""
        place = self._poll.played
        return None if place is None else self._poll.question.choices[place]

    @property
    def explanation(self) -> str:
        """The reasons for the answer."""
        return "\n".join(self._poll.key.explanation)

    def _repr_html_(self) -> str:
        outcome = scores.outcome(self._poll)
        return still(
            tag("div.result", tag("p.headline", outcome.question.text), outcome_picture(outcome))
        )

    def __repr__(self) -> str:
        exact = percent(self.exact, 1) if isinstance(self.exact, Fraction) else self.exact
        facts = [counted(len(self.answers), "answer")]
        facts += [] if self.mean is None else [f"mean {percent(self.mean, 1)}"]
        facts += [] if exact is None else [f"exact {exact}"]
        return f"<{self._poll.question.text} {', '.join(facts)}>"


class ClassScores:
    """The revealed polls, taken together. It draws the calibration plot."""

    def __init__(self, room: ClassRecord) -> None:
        self._room = room

    @property
    def points(self) -> dict[str, float]:
        """Each student's points, most first."""
        return scores.standings(self._room)

    @property
    def calibration(self) -> Sequence[tuple[float, float, int]]:
        """For answers of about one size: their mean, the mean exact chance, and how many."""
        return scores.forecasts(self._room.polls).by_size

    def _repr_html_(self) -> str:
        return still(calibration_picture(scores.forecasts(self._room.polls)))

    def __repr__(self) -> str:
        return f"<Scores of {counted(len(self._room.students), 'student')}>"


class TablesResult:
    """A round of tables that has ended. Its mappings are by table, counted from 1."""

    def __init__(self, tables: TablesRecord) -> None:
        self._results, self._solution = tables.results or (), tables.solution

    @property
    def turns(self) -> dict[int, int]:
        """How many turns each table played."""
        return {result.table: result.turns for result in self._results}

    @property
    def bits(self) -> dict[int, float | None]:
        """How far each table's students narrowed the envelope down, on average."""
        return {result.table: students_bits(result) for result in self._results}

    def _repr_html_(self) -> str:
        return still(comparison(self._results, self._solution))

    def __repr__(self) -> str:
        return f"<{counted(len(self._results), 'table')}, with turns {self.turns}>"
