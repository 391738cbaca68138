"""Cards, hands, players and the envelope as HTML."""

from collections.abc import Container, Iterable, Mapping
from functools import lru_cache

from ..model.cards import Card, Triple, full_name
from ..model.memo import recent
from ..model.names import counted
from ..model.red import RedCard
from ..model.view import View
from . import art
from .markup import Content, Html, picture, tag


@recent(64)
def face(card: Card) -> Content:
    """What is printed on a card."""
    return picture(art.icon(card), width=64), tag("span", card)


def cards_row(cards: Iterable[Card], size: str = "") -> Html:
    """Cards side by side. `size` may be "large"."""
    return tag(f"div.cards.{size}", (tag("div.card", face(card)) for card in cards))


def captioned(caption: str, content: Content) -> Html:
    """Something under a small heading."""
    return tag("div.group", tag("div.caption", caption), content)


def holdings(view: View) -> Html:
    """A seat's hand and the face-up cards."""
    return tag(
        "div.holdings",
        captioned("Your hand", cards_row(view.hand)) if view.hand else None,
        captioned("Face up", cards_row(view.face_up)) if view.face_up else None,
    )


def backs(count: int) -> Html:
    """Cards lying face down."""
    return tag("div.cards.backs", [picture(art.card_back(), width=64)] * count)


@lru_cache(maxsize=32)
def badge(player: str) -> Html:
    """A player's token: their initial on their colour."""
    style = f"background-color:{art.colour(player)};color:{art.ink(player)}"
    return tag("span.badge", art.initial(player), style=style, aria_hidden="true")


def players_strip(view: View, roles: Mapping[str, str], away: Container[str] = ()) -> Html:
    """The table in playing order, with whose turn it is, who is out and who is away."""
    sizes = view.hand_sizes

    def seat(player: str) -> Html:
        active = player == (view.winner if view.is_over else view.current)
        role = "out" if player in view.out else roles.get(player)
        states = {"active": active, "out": player in view.out, "away": player in away}
        about = (
            tag("bdi", role),
            " · away" * states["away"],
            tag("span.count", " · " if role else "", counted(sizes[player], "card")),
        )
        return tag(
            ".".join(["li.seat", *(state for state, holds in states.items() if holds)]),
            badge(player),
            tag("span", tag("b", player), tag("small", about)),
            title=full_name(player),
            aria_current="true" if active else None,
        )

    return tag("ol.seats", map(seat, view.players), aria_label="Players, in turn order")


def red_card(card: RedCard, drawer: str) -> Html:
    """A bonus card, and who drew it."""
    return tag("div.red", tag("b", f"{drawer} drew “{card.title}”"), tag("span", card.text))


def opened(envelope: Triple) -> Html:
    """The envelope with its three cards drawn out."""
    return tag("div.opened", cards_row(envelope, "large"), picture(art.envelope(), width=200))
