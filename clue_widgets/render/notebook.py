"""How each Drawable looks in a notebook. It is plain HTML, with no script."""

from functools import cache, singledispatch
from pathlib import Path

from ..deduce import Advice, Notes, Odds, Proof
from ..model.cards import Hand
from ..model.edition import Edition
from ..model.prose import headline
from ..model.result import Result, Secrets
from ..model.view import View
from . import art
from .board import board_picture
from .cards import captioned, cards_row, holdings, opened, players_strip
from .log import log
from .markup import Content, Html, picture, tag
from .odds import (
    advice_table,
    fitting_deals,
    logic_cells,
    logic_summary,
    odds_cells,
    odds_summary,
    proof_steps,
    ruled_out,
)
from .sheet import by_hand, sheet

_RECENT_TURNS, _SOLUTIONS, _QUESTIONS = 4, 8, 10


@cache
def stylesheet() -> str:
    """The styles of every picture in `render`."""
    return Path(__file__).with_name("pictures.css").read_text(encoding="utf-8")


def to_html(thing: object) -> str:
    """A self-contained picture of a Drawable."""
    return still(_draw(thing))


def still(content: Content) -> str:
    """Some HTML with the styles that it needs."""
    return tag("div.theme.still", tag("style", Html(stylesheet())), content)


@singledispatch
def _draw(thing: object) -> Content:
    raise TypeError(f"No picture for {type(thing).__name__}.")


@_draw.register
def _(hand: Hand) -> Content:
    return cards_row(hand, "large") if hand else "No cards."


@_draw.register
def _(view: View) -> Content:
    recent = [event for event in view.events if event.turn > view.turn - _RECENT_TURNS]
    whose = f"{view.deck.character(view.seat).full_name}'s view. " if view.seat else ""
    envelope = view.envelope
    side = tag(
        "div.beside",
        tag("p.headline", f"{whose}Turn {view.turn}: {headline(view)}"),
        players_strip(view, {}),
        opened(envelope) if envelope else None,
        holdings(view),
        captioned("Latest turns", log(recent, view.deck, view.seat)),
    )
    if view.seat:
        return side, sheet(view.deck, view.holders, by_hand(view.seat, view.seen, {}), view.seen)
    return board_picture(view) if view.board else None, side


@_draw.register
def _(result: Result) -> Content:
    envelope = result.view.envelope
    return tag(
        "div.beside",
        log(result.events, result.view.deck),
        tag("p.headline", headline(result.view)),
        opened(envelope) if envelope else None,
    )


@_draw.register
def _(secrets: Secrets) -> Content:
    groups = {"The envelope": secrets.envelope, **secrets.hands, "Face up": secrets.face_up}
    groups["Face down"] = secrets.face_down
    return (captioned(name, cards_row(cards)) for name, cards in groups.items() if cards)


@_draw.register
def _(edition: Edition) -> Content:
    kinds = zip(edition.deck.nouns, edition.deck.kinds, strict=True)
    cards = (captioned(noun.plural, cards_row(kind)) for noun, kind in kinds)
    floor = art.mansion(edition.board, question_marks=False) if edition.board else None
    plan = picture(floor, "The floor plan", "picture", width=480) if floor else None
    return plan, tag("div.beside", tag("p.headline", edition.title), cards)


@_draw.register
def _(notes: Notes) -> Content:
    facts = notes.facts()
    table = sheet(notes.deck, notes.holders, logic_cells(facts), ruled_out(notes))
    return table, tag("div.beside", logic_summary(facts), tag("pre.notation", str(notes)))


@_draw.register
def _(odds: Odds) -> Content:
    notes = odds.notes
    table = sheet(notes.deck, notes.holders, odds_cells(odds), ruled_out(notes))
    return table, tag("div.beside", odds_summary(odds, _SOLUTIONS))


@_draw.register
def _(proof: Proof) -> Content:
    cited = [tag("div.minor", f"Turn {entry.turn}: {entry}") for entry in proof.entries]
    return tag(
        "div.beside",
        tag("p.headline", proof.claim),
        proof_steps(proof),
        fitting_deals(proof),
        captioned("Lines cited", cited) if cited else None,
    )


@_draw.register
def _(advice: Advice) -> Content:
    shown = advice[:_QUESTIONS]
    title = f"The best {len(shown)} of {len(advice)} suggestions. Open one to see its answers."
    return tag("div.beside", tag("p.headline", title), advice_table(advice, shown))
