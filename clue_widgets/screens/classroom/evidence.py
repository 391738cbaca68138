"""The evidence that goes with a question."""

from collections.abc import Sequence
from functools import lru_cache

from ...model.cards import Card
from ...model.edition import SHIPPED, Edition
from ...model.looks import KINDS
from ...model.names import counted
from ...render.cards import captioned, cards_row
from ...render.markup import Content, Html, tag
from ...session.classroom.question import Evidence


@lru_cache(maxsize=16)
def whole_evidence(evidence: Evidence) -> Html:
    """For a phone: the cards in sight, all that has happened, the table and the deck."""
    seats = ", ".join(f"{player} ({counted(size, 'card')})" for player, size in evidence.hand_sizes)
    nouns = evidence.nouns or [(kind, f"{kind}s") for kind in KINDS]
    deck = (
        tag("p", tag("b", counted(len(names), *noun)), f": {', '.join(names)}")
        for noun, names in zip(nouns, evidence.kinds, strict=False)
    )
    return tag(
        "div.evidence",
        _in_sight(evidence),
        _rules(evidence),
        _lines(evidence, len(evidence.lines)),
        captioned("In turn order", tag("p", seats)),
        captioned("The deck. One of each kind is in the envelope", deck),
    )


@lru_cache(maxsize=16)
def latest_evidence(evidence: Evidence, lines: int) -> Html:
    """For the projector: the cards in sight, and the last few lines."""
    holdings = tag("div.holdings", _in_sight(evidence))
    return tag("div.evidence", _rules(evidence), holdings, _lines(evidence, lines))


def _in_sight(evidence: Evidence) -> Content:
    kinds = zip(KINDS, evidence.kinds, strict=True)
    cards = _ours(evidence.kinds) or [Card(name, kind) for kind, names in kinds for name in names]
    groups = {f"You are {evidence.me}, and hold": evidence.hand, "Face up": evidence.face_up}
    return (
        None if evidence.me else tag("p", "You are watching, and hold no cards."),
        [
            captioned(caption, cards_row(card for card in cards if card in names))
            for caption, names in groups.items()
            if names
        ],
    )


def _rules(evidence: Evidence) -> Html | None:
    said = [f"Face down, in no hand: {counted(evidence.face_down, 'card')}."] * bool(
        evidence.face_down
    )
    said += ["Everyone who can, shows a card."] * evidence.everyone_shows
    return tag("p.house-rules", " ".join(said)) if said else None


def _ours(kinds: Sequence[Sequence[str]]) -> Sequence[Card]:
    """The cards with their pictures, if an edition that comes with the game has just these."""
    decks = (Edition.named(name).deck for name in SHIPPED)
    return next((deck.cards for deck in decks if list(map(tuple, deck.kinds)) == list(kinds)), ())


def _lines(evidence: Evidence, most: int) -> Html | None:
    shown = evidence.lines[-most:]
    caption = "What has happened" if shown == evidence.lines else "The latest clues"
    items = (tag("li", line, value=turn) for turn, line in shown)
    return captioned(caption, tag("ol.lines", items)) if shown else None
