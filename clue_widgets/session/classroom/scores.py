"""Answers scored and counted. A `Tally`, an `Outcome` and `Forecasts` name nobody."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import fsum
from statistics import fmean
from typing import NamedTuple

from ...deduce.guessing import CALIBRATION_BINS, bin_of, brier
from .question import AnswerKey, PollQuestion
from .record import ClassRecord, PollRecord

BINS = 10


@lru_cache(maxsize=512)
def _as_float(ratio: str) -> float:
    return float(Fraction(ratio))


def exact_chance(key: AnswerKey) -> Fraction | None:
    """The answer to a question about a chance."""
    return Fraction(key.chance) if key.chance else None


def naive_answer(key: AnswerKey) -> Fraction | None:
    """What most people would say instead."""
    return Fraction(key.naive) if key.naive else None


def score(key: AnswerKey, answer: float) -> float | None:
    """The expected Brier score, which is lowest for an honest answer. None if nothing is right.

    A choice is a claim to be certain, so it scores 0 or 1.
    """
    if key.chance:
        return brier([answer], [_as_float(key.chance)])
    return None if key.choice is None else float(answer != key.choice)


def last_of(answers: Sequence[float | None]) -> float | None:
    """Of one student's answers in each round, the one that is scored."""
    return next((answer for answer in reversed(answers) if answer is not None), None)


def own_score(key: AnswerKey, answers: Sequence[float | None]) -> float | None:
    """One student's score in a poll. None if they gave no answer, or nothing is right."""
    return None if (answer := last_of(answers)) is None else score(key, answer)


def final_answers(poll: PollRecord) -> dict[int, float]:
    """Each student's last answer. Whoever missed the second round keeps their first."""
    return poll.rounds[0] | poll.rounds[-1]


def scores(poll: PollRecord) -> dict[int, float]:
    """Each student's score, for their last answer."""
    scored = ((student, score(poll.key, answer)) for student, answer in final_answers(poll).items())
    return {student: each for student, each in scored if each is not None}


def points_for(brier_score: float) -> float:
    """A missed poll gives none, so skipping a hard one never pays."""
    return 100 * (1 - brier_score)


def points(polls: Iterable[PollRecord], student: int) -> float:
    """One student's total over the revealed polls."""
    scored = (own_score(p.key, p.answers_of(student)) for p in polls if p.stage == "revealed")
    return fsum(points_for(each) for each in scored if each is not None)


def standings(room: ClassRecord) -> dict[str, float]:
    """Each student's points by name, most first."""
    totals = {name: points(room.polls, number) for number, name in room.names.items()}
    return dict(sorted(totals.items(), key=lambda item: -item[1]))


class Tally(NamedTuple):
    """One round's answers: how many gave each choice, or fell in each range of chances."""

    counts: tuple[int, ...]
    mean: float | None


def tallies(poll: PollRecord) -> tuple[Tally, ...]:
    """The tally after each round. So the last is of the answers that are scored."""
    choices = poll.question.choices

    def tally(answers: Sequence[float]) -> Tally:
        counts = Counter(int(each) if choices else bin_of(each, BINS) for each in answers)
        mean = fmean(answers) if answers and not choices else None
        return Tally(tuple(counts[place] for place in range(len(choices) or BINS)), mean)

    return tuple(tally(list((poll.rounds[0] | each).values())) for each in poll.rounds)


class Outcome(NamedTuple):
    """A revealed poll, without names."""

    question: PollQuestion
    key: AnswerKey
    rounds: tuple[Tally, ...]
    played: int | None


def outcome(poll: PollRecord) -> Outcome:
    """What the projector shows of a revealed poll."""
    return Outcome(poll.question, poll.key, tallies(poll), poll.played)


class Group(NamedTuple):
    """Some answers: their mean, the mean of the exact chances, and how many they are."""

    guess: float
    exact: float
    answers: int


class Forecasts(NamedTuple):
    """Every revealed answer about a chance, grouped by its poll and by its size."""

    by_poll: tuple[Group, ...]
    by_size: tuple[Group, ...]
    score: float | None
    best_score: float | None


def forecasts(polls: Iterable[PollRecord]) -> Forecasts:
    """How well calibrated the class is."""
    by_poll = [
        [(answer, float(exact)) for answer in final_answers(poll).values()]
        for poll in polls
        if poll.stage == "revealed" and (exact := exact_chance(poll.key)) is not None
    ]
    pairs = [pair for group in by_poll for pair in group]
    by_size = [
        [pair for pair in pairs if bin_of(pair[0], CALIBRATION_BINS) == place]
        for place in range(CALIBRATION_BINS)
    ]

    def groups(lists: Iterable[list[tuple[float, float]]]) -> tuple[Group, ...]:
        means = (
            (fmean(p[0] for p in each), fmean(p[1] for p in each), len(each))
            for each in lists
            if each
        )
        return tuple(Group(*each) for each in means)

    if not pairs:
        return Forecasts((), (), None, None)
    guesses, exacts = zip(*pairs, strict=True)
    return Forecasts(
        groups(by_poll), groups(by_size), brier(guesses, exacts), brier(exacts, exacts)
    )
