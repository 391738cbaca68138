"""What follows from case notes, as HTML: the logic sheet, the heat map, proofs and advice."""

from collections.abc import Callable, Sequence

from ..deduce import ENVELOPE, Advice, Facts, Notes, Odds, Proof, Question, Step, percent
from ..model.cards import Card
from ..model.names import counted
from .markup import Content, Html, figures, tag
from .sheet import NO, YES, Cell

# One hue from pale to dark, so that the order reads without any colour vision.
_PALE, _DARK = (236, 242, 248), (8, 62, 138)
_OPEN = Cell("", "open")


def logic_cells(facts: Facts) -> Callable[[Card, str], Cell]:
    """A tick or a cross in every certain cell."""
    cells = {True: YES, False: NO, None: _OPEN}
    return lambda card, holder: cells[facts.get((card, holder))]


def odds_cells(odds: Odds) -> Callable[[Card, str], Cell]:
    """A tick or a cross in every certain cell, and a shaded percentage in the rest."""

    def cell(card: Card, holder: str) -> Cell:
        chance = odds.probability(card, holder)
        if chance in (0, 1):
            return YES if chance else NO
        words = percent(chance)
        return Cell(words.removesuffix("%"), words, "heat", _heat(float(chance)))

    return cell


def _heat(chance: float) -> str:
    red, green, blue = (round(a + (b - a) * chance) for a, b in zip(_PALE, _DARK, strict=True))
    return f"background-color:rgb({red},{green},{blue});color:{'#fff' if chance > 0.67 else '#000'}"


def ruled_out(notes: Notes) -> set[Card]:
    """The cards that cannot be in the envelope."""
    return set(notes.deck.cards) - set(notes.facts().possible())


def odds_summary(odds: Odds, shown: int = 3) -> Html:
    """The deals left, the likeliest solutions, and what the figures assume."""
    solutions = (
        tag("li", tag("b", percent(chance)), " ", str(cards))
        for cards, chance in odds.solutions[:shown]
    )
    left = f"{counted(odds.deals, 'deal')}, {counted(len(odds.solutions), 'solution')} left"
    return tag(
        "div.summary",
        tag("p", tag("b", left), f" ({odds.entropy:.2f} bits)"),
        tag("ol.solutions", solutions, aria_label="The likeliest solutions"),
        tag("p.minor", "Cells are in %. ", odds.assumption),
    )


def logic_summary(facts: Facts) -> Html:
    """What is certain about the envelope."""
    if facts.solution:
        return tag("p", tag("b", f"Solved: it was {facts.solution.phrase}."))
    held = facts.held()
    return tag("p", f"In the envelope for certain: {held}." if held else "No kind is solved yet.")


def proof_steps(proof: Proof) -> Html:
    """The steps of a proof, less an open cell's two deals, which read better side by side."""
    return step_list(proof.steps[:-2] if proof.examples else proof.steps)


def step_list(steps: Sequence[Step]) -> Html:
    """Some steps, each with the name of its rule."""

    def step(each: Step) -> Html:
        indent = f"margin-left:{1.2 * each.depth:g}em" if each.depth else None
        return tag("li", each.text, " ", tag("span.rule", each.rule), style=indent)

    return tag("ol.proof", map(step, steps))


def fitting_deals(proof: Proof) -> Html | None:
    """For an open cell, a deal that fits in which it is true and one in which it is false."""
    if not proof.examples:
        return None
    deals = [{**deal.hands, ENVELOPE: deal.envelope} for deal in proof.examples]

    def row(holder: str) -> list[Content]:
        hands = (
            [
                (", " * bool(index), tag("mark", card) if card == proof.card else card)
                for index, card in enumerate(deal[holder])
            ]
            for deal in deals
        )
        return [holder, *hands]

    titles = ("Holder", "A deal that fits, if so", "A deal that fits, if not")
    return figures(titles, map(row, deals[0]), kind="deals")


def advice_table(advice: Advice, questions: Sequence[Question]) -> Content:
    """Some suggestions with their worth and their likeliest answers."""

    def row(question: Question) -> Html:
        answers = "; ".join(map(str, question.answers))
        worth = (
            tag("b", f"{'' if question.exact else 'about '}{question.bits:.2f} bits"),
            " ",
            str(question.cards),
        )
        return tag("li", tag("details", tag("summary", worth), tag("p.minor", answers)))

    return tag("ol.advice", map(row, questions)), tag("p.minor", advice.assumption)
