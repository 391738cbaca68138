"""The review of a finished game: its analysis as HTML."""

from ..deduce import Proof
from ..model.names import capitalised, counted
from ..render.cards import badge
from ..render.charts import uncertainty_chart
from ..render.markup import Content, Html, picture, tag
from ..render.notebook import still
from ..render.odds import proof_steps
from .analysis import Analysis, Comparison, Miss

_MISSES_SHOWN = 8
_NO_BITS = 0.005


class Review(Analysis):
    """An analysis that draws itself."""

    def _repr_html_(self) -> str:
        return still(review_page(self))

    def __repr__(self) -> str:
        return f"<Review for {self.player}>"


def review_page(review: Analysis) -> Html:
    """The chart, who could have known when, and one player's questions and deductions."""
    words = "Each player's uncertainty about the envelope, in bits, by turn."
    deductions = f"Deductions missing from {review.player}’s sheet"
    if review.marks is None:
        deductions = f"What {review.player} could deduce"
    sections = {
        "Uncertainty by turn": (
            picture(uncertainty_chart(review.bits, review.deck), words, "picture", width=560),
            tag(
                "p.minor",
                "Each bit halves the envelopes that are still plausible, and zero means solved. "
                "Every deal that fits counts the same, as if a choice of card told nothing.",
            ),
        ),
        "When each could have known": (_insight(review, player) for player in review.players),
        f"{review.player}’s suggestions": _suggestions(review),
        deductions: _misses(review),
    }
    return tag("div.review", (tag("section", tag("h2", k), v) for k, v in sections.items()))


def _proved(proof: Proof) -> Content:
    return tag("p", tag("b", proof.claim)), proof_steps(proof)


def _insight(review: Analysis, player: str) -> Html:
    if not (insight := review.insights[player]):
        left = review.bits[player][-1]
        return tag(
            "p.unsolved",
            badge(player, review.deck),
            f" {player} never could: {left:.2f} bits were left.",
        )
    when = f"after turn {insight.turn}" if insight.turn else "from the deal"
    summary = tag("summary", badge(player, review.deck), f" {player} could have known {when}.")
    voice = tag("p.minor", f"As {player} could have reasoned:")
    return tag("details", summary, voice, map(_proved, insight.proofs))


def _suggestions(review: Analysis) -> Content:
    if not review.suggestions:
        return tag("p", "None were made.")
    head = tag(
        "tr",
        (tag("th", h, scope="col") for h in ("Turn", "Asked", "Bits", "Best available", "Bits")),
    )
    room, estimated = review.deck.nouns[2], review.estimated
    rows = (
        tag(
            "tr",
            tag("td", str(each.turn)),
            tag("td", str(each.cards)),
            tag("td", "≈" * (each in estimated), f"{each.bits:.2f}"),
            tag("td", _best(each, room.name)),
            tag("td", "≈" * (each in estimated), f"{each.best_bits:.2f}"),
        )
        for each in review.suggestions
    )
    about = (
        "Bits are what a question was expected to tell, if a refuter picks a card at random. "
        f"{capitalised(room.link)} {room.one}, only suggestions about that {room.name} were "
        "available." + " ≈ marks an estimate." * bool(estimated)
    )
    return tag("table.figures", head, rows), tag("p.minor", about)


def _best(comparison: Comparison, room: str) -> str:
    if comparison.solved:
        return "The answer could already be known"
    if comparison.best_bits < _NO_BITS:
        return f"Nothing was left to learn in this {room}"
    return "✓ none better" if comparison.best == comparison.cards else str(comparison.best)


def _misses(review: Analysis) -> Content:
    def line(miss: Miss) -> Html:
        proof = review.notes(review.player, miss.turn).why(miss.card, miss.holder)
        since = f"from turn {miss.turn}" if miss.turn else "from the deal"
        wrong = " The sheet said the opposite." if miss.wrong else ""
        return tag(
            "details", tag("summary", f"{proof.claim} Certain {since}.{wrong}"), proof_steps(proof)
        )

    first, rest = review.misses[:_MISSES_SHOWN], review.misses[_MISSES_SHOWN:]
    more = tag("summary", f"And {counted(len(rest), 'more cell')}")
    return (
        map(line, first),
        tag("details", more, map(line, rest)) if rest else None,
        None if review.misses else tag("p", "Nothing more was certain."),
    )
