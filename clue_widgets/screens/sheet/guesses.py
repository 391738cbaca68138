"""Predict, then reveal: guesses at a cell's chance, and how they score."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Annotated, Any
from urllib.parse import parse_qsl
from zlib import crc32

from msgspec import Meta, Struct
from msgspec.structs import replace

from ...deduce import Notes, percent
from ...deduce.guessing import CALIBRATION_BINS, bin_of, brier, naive_chance
from ...deduce.results import Chance
from ...model.errors import ClueError
from ...render.charts import calibration_chart
from ...render.markup import Content, Html, figures, picture, tag

_Share = Annotated[float, Meta(ge=0, le=1)]


class Guess(Struct, frozen=True, array_like=True):
    """A committed guess, made from `seat`."""

    seat: str | None
    evidence: int | None
    """The fingerprint of the notes. None in a later game, where it counts only as a score."""
    card: str
    holder: str
    chance: _Share
    exact: _Share
    naive: _Share
    outcome: bool | None = None
    """Whether the holder had the card, if the end of a game has shown it."""


def new_guess(notes: Notes, card: str, holder: str, submitted: str) -> Guess:
    """The guess in a submitted form."""
    chance, exact = _read_chance(submitted), notes.odds().probability(card, holder)
    naive = naive_chance(notes, notes.deck.card(card), holder)[0]
    return Guess(notes.me, fingerprint(notes), card, holder, chance, float(exact), float(naive))


def settled(guesses: Iterable[Guess], truth: Mapping[Any, bool]) -> tuple[Guess, ...]:
    """The guesses, with the outcome of each whose (card, holder) is in `truth`."""
    return tuple(
        replace(g, outcome=truth.get((g.card, g.holder))) if g.outcome is None else g
        for g in guesses
    )


def scored(guesses: Iterable[Guess], notes: Notes) -> tuple[Guess, ...]:
    """The guesses of these notes' writer, settled as far as the notes allow."""
    return settled((guess for guess in guesses if guess.seat == notes.me), notes.facts())


def fingerprint(notes: Notes) -> int:
    """A number that changes whenever the notes do."""
    return crc32(str(notes).encode())


def guess_form(refusal: str) -> Content:
    """Asks for one student's percentage, or a class's show of hands."""

    def number(name: str, label: str, **limits: object) -> Html:
        return tag("label", label, tag("input", name=name, type="number", required=True, **limits))

    def form(*fields: Html, button: str) -> Html:
        return tag("form.inline", fields, tag("button.submit", button), data_do="guess")

    return (
        tag("p.refusal", refusal)
        if refusal
        else tag("p", "The odds stay hidden until you commit."),
        form(
            number("percent", "Your guess, %", min=0, max=100, step="any", data_focus=True),
            button="Commit",
        ),
        form(
            number("up", "Or hands up", min=0), number("of", "out of", min=1), button="Count hands"
        ),
    )


def _read_chance(submitted: str) -> float:
    fields = dict(parse_qsl(submitted))
    try:
        part, whole = (
            (fields["percent"], "100") if "percent" in fields else (fields["up"], fields["of"])
        )
        chance = float(part) / float(whole)
    except (KeyError, ValueError, ZeroDivisionError):
        chance = -1
    if not 0 <= chance <= 1:
        raise ClueError("Give a percentage from 0 to 100, or no more hands than there are people.")
    return chance


def comparison(guess: Guess, naive_words: str) -> Content:
    """The guess beside the exact and the naive answer."""
    bars = chance_bars({"Your guess": guess.chance, "Exact": guess.exact, "Naive": guess.naive})
    return bars, tag("p.minor", f"The naive answer treats this as {naive_words}.")


def chance_bars(chances: Mapping[str, Chance]) -> Html:
    """A labelled bar for each chance."""
    bars = (
        tag(
            f"div.bar-row.{'exact' * (name == 'Exact')}",
            tag("span", name),
            tag("span.track", tag("span", style=f"width:{100 * float(chance):.1f}%")),
            tag("b", percent(chance)),
        )
        for name, chance in chances.items()
    )
    return tag("div", bars)


def score_table(guesses: Sequence[Guess]) -> Html:
    """Running Brier scores. The real one waits until a cell is settled, so as not to spoil it."""
    settled = [guess for guess in guesses if guess.outcome is not None]
    rows = {
        f"Expected ({len(guesses)})": (guesses, [guess.exact for guess in guesses]),
        f"Settled ({len(settled)})": (settled, [float(bool(guess.outcome)) for guess in settled]),
    }

    def scores(group: Sequence[Guess], truths: Sequence[float]) -> list[str]:
        columns = zip(*((g.chance, g.exact, g.naive) for g in group), strict=True)
        return [f"{brier(each, truths):.3f}" for each in columns] or ["–"] * 3

    body = ([name, *scores(*row)] for name, row in rows.items())
    return figures(("Brier score", "You", "Exact", "Naive"), body)


def calibration(guesses: Sequence[Guess]) -> Content:
    """The calibration plot, with how to read it."""
    bins: dict[int, list[Guess]] = {}
    for guess in guesses:
        if guess.outcome is not None:
            bins.setdefault(bin_of(guess.chance, CALIBRATION_BINS), []).append(guess)
    observed = [
        (fmean(g.chance for g in group), fmean(bool(g.outcome) for g in group))
        for group in bins.values()
    ]
    chart = calibration_chart([(guess.chance, guess.exact) for guess in guesses], observed)
    return tag(
        "div.calibration",
        picture(chart, "Calibration plot of the guesses so far.", "picture"),
        tag(
            "div",
            score_table(guesses),
            tag(
                "p.minor",
                "A lower score is better. Expected is what the exact odds say that you will score; "
                "settled counts only cells whose answer is now known. Each ring is a guess against "
                "the exact chance. Each square is how often settled guesses of about that size "
                "came true. Good guesses lie on the diagonal.",
            ),
        ),
    )
