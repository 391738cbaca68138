"""A class's results as HTML, for the projector and for a notebook. None of it names a student."""

from collections.abc import Sequence
from statistics import fmean

from ...deduce import percent
from ...model.names import counted
from ...render.charts import calibration_chart
from ...render.histogram import histogram
from ...render.markup import Content, Html, figures, picture, tag
from .question import AnswerKey
from .record import TableResult
from .scores import BINS, Forecasts, Outcome, Tally, exact_chance, naive_answer

_ROUND_NAMES = ("First vote", "After discussion")
_FEW_TABLES = 8


def outcome_picture(outcome: Outcome) -> Html:
    """How the room answered, round by round, beside the answer. Then the reasons."""
    chart = _choices(outcome) if outcome.question.choices else _chances(outcome)
    is_wide = len(outcome.rounds) > 1 and not outcome.question.choices
    return tag(f"div.outcome.{'wide' * is_wide}", chart, reasons(outcome.key))


def reasons(key: AnswerKey) -> Html | None:
    """The explanation of an answer."""
    return (
        tag("div.reasons", (tag("p", line) for line in key.explanation))
        if key.explanation
        else None
    )


def _chances(outcome: Outcome) -> Html:
    names, key = _ROUND_NAMES if len(outcome.rounds) > 1 else ["The room"], outcome.key
    tallest = max(max(each.counts) for each in outcome.rounds)

    def chart(name: str, tally: Tally) -> Html:
        values = {"Exact": exact_chance(key), "Mean": tally.mean, "Naive": naive_answer(key)}
        marks = {k: (float(v), f"{k} {percent(v)}") for k, v in values.items() if v is not None}
        title = f"{name}: {counted(sum(tally.counts), 'answer')}"
        words = ". ".join([f"Histogram. {title}", *(label for _, label in marks.values())])
        return picture(histogram(title, tally.counts, tallest, marks), f"{words}.", "picture")

    step = 100 // BINS
    ranges = [
        f"{low}% to {'under ' * (low + step < 100)}{low + step}%" for low in range(0, 100, step)
    ]
    rows = [[text, *(str(r.counts[n]) for r in outcome.rounds)] for n, text in enumerate(ranges)]
    table = figures(["Answer", *names], rows, "How many gave each answer")
    return tag(
        "div.answers",
        tag("div.histograms", map(chart, names, outcome.rounds)),
        tag("details.in-words", tag("summary", "The histogram as a table"), table),
    )


def _choices(outcome: Outcome) -> Html:
    key, tallest = outcome.key, max(max(each.counts) for each in outcome.rounds) or 1

    def row(place: int, choice: str) -> list[Content]:
        flags = {"✓ right": place == key.choice, "▶ played": place == outcome.played}
        marks = [(" ", tag("b.flag", flag)) for flag in flags if flags[flag]]
        bars: list[Content] = [
            tag(
                f"span.votes.{'chosen' if marks else ''}",
                tag("i", style=f"width:{80 * each.counts[place] / tallest:.1f}%"),
                str(each.counts[place]),
            )
            for each in outcome.rounds
        ]
        worth = [tag("b.bits", f"{bits:.2f}") for bits in key.bits[place : place + 1]]
        return [(tag("bdi", choice), marks), *bars, *worth]

    names = _ROUND_NAMES if len(outcome.rounds) > 1 else ["Votes"]
    rows = [row(*each) for each in enumerate(outcome.question.choices)]
    table = figures(["Choice", *names, *["Bits"] * bool(key.bits)], rows, "How the room voted")
    return tag("div.answers.ballot", table)


def calibration_picture(forecasts: Forecasts) -> Html:
    """The class's calibration plot, with the same in words."""
    if forecasts.score is None:
        return tag("p", "The calibration plot begins once a poll about a chance is revealed.")
    rings, squares = ([(g.guess, g.exact) for g in each] for each in forecasts[:2])
    rows = [[percent(g.guess), percent(g.exact), f"{g.answers:,}"] for g in forecasts.by_size]
    return tag(
        "div.class-calibration",
        picture(calibration_chart(rings, squares, "Exact, %"), "Calibration plot.", "picture"),
        tag(
            "div",
            figures(["We said", "Exact", "Answers"], rows, "Answers of about one size"),
            tag(
                "p",
                f"Mean Brier score: {forecasts.score:.3f}. Lower is better, and the exact answers "
                f"score {forecasts.best_score:.3f}.",
            ),
            tag("p", "○ is one poll, and ■ one row above. Good guesses lie on the dashed line."),
        ),
    )


def students_bits(result: TableResult) -> float | None:
    """The mean gain of a table's students, or of its bots if no student is left."""
    seats = [seat for seat in result.seats if not seat.is_bot] or result.seats
    gains = [seat.bits for seat in seats if seat.bits is not None]
    return fmean(gains) if len(gains) == len(seats) else None


def _figure(value: float | None, digits: int) -> str:
    return "–" if value is None else f"{value:.{digits}f}"


def comparison(results: Sequence[TableResult], solution: str) -> Html:
    """The tables side by side: those that a student won first, and the quickest first."""

    def ending(result: TableResult) -> tuple[int, str]:
        winner = next((seat for seat in result.seats if seat.character == result.winner), None)
        if winner:
            return winner.is_bot, f"{winner.character}{' (bot)' * winner.is_bot} won"
        return (2, "Nobody won") if result.is_over else (3, "Unfinished")

    def row(result: TableResult) -> list[Content]:
        bits, by_bots = students_bits(result), all(seat.is_bot for seat in result.seats)
        return [
            str(result.table),
            ending(result)[1],
            str(result.turns),
            tag("b.bits", _figure(bits, 1), " (bots)" * by_bots),
            _figure(bits / result.turns if bits is not None and result.turns else None, 2),
            *("bot" if seat.is_bot else _figure(seat.bits, 1) for seat in result.seats if solution),
        ]

    characters = [seat.character for result in results[:1] for seat in result.seats if solution]
    ranked = sorted(results, key=lambda each: (ending(each)[0], each.turns * each.is_over))
    headings = ["Table", "Result", "Turns", "Bits gained", "Bits a turn", *characters]
    about = "Bits gained is how far the students’ uncertainty about the envelope fell, on average."
    about += " A character’s column compares seats with the same hand." * bool(solution)
    return tag(
        f"div.comparison.{'long' * (len(results) > _FEW_TABLES)}",
        tag("p.headline", f"It was {solution}.") if solution else None,
        tag("p.minor", about),
        figures(headings, list(map(row, ranked)), "The tables compared"),
    )
