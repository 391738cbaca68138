"""The evidence that goes with a question."""

from functools import lru_cache

from ...model.cards import KINDS, Card
from ...model.names import counted
from ...render.cards import captioned, cards_row
from ...render.markup import Html, tag
from ...session.classroom.question import Evidence


@lru_cache(maxsize=16)
def evidence_picture(evidence: Evidence, most_lines: int | None = None) -> Html:
    """The hand, what has happened, the table and the deck. A projector has room for less."""
    cards = {
        name: Card(name, kind)
        for kind, names in zip(KINDS, evidence.kinds, strict=True)
        for name in names
    }
    held = {f"You are {evidence.me}, and hold": evidence.hand, "Face up": evidence.face_up}
    skipped = max(len(evidence.lines) - most_lines, 0) if most_lines else 0
    lines = tag(
        "ol.lines", (tag("li", line) for line in evidence.lines[skipped:]), start=skipped + 1
    )
    seats = ", ".join(f"{player} ({counted(size, 'card')})" for player, size in evidence.hand_sizes)
    deck = (
        tag("p", tag("b", counted(len(names), kind)), f": {', '.join(names)}")
        for kind, names in zip(KINDS, evidence.kinds, strict=True)
    )
    return tag(
        "div.evidence",
        tag("p", "You are watching, and hold no cards.") if not evidence.me else None,
        (
            captioned(k, cards_row(cards[n] for n in names if n in cards))
            for k, names in held.items()
            if names
        ),
        captioned("The latest clues" if skipped else "What has happened", lines)
        if evidence.lines
        else None,
        captioned("In turn order", tag("p", seats)),
        None if most_lines else captioned("The deck. One of each kind is in the envelope", deck),
    )
