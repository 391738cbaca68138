"""Cards, hands, players and the envelope as HTML."""

from collections.abc import Container, Iterable, Mapping
from functools import lru_cache

from ..model.cards import Card, Deck, Hand, Triple
from ..model.looks import Kind, Look
from ..model.memo import recent
from ..model.names import counted
from ..model.red import RedCard, instruction
from ..model.view import View
from . import art
from .markup import Content, Html, picture, tag

_LETTERS_ACROSS = 12


def face(card: Card) -> Content:
    """What is printed on a card."""
    return icon(card), tag(f"span.{'long-name' * is_long(card)}", card)


def is_long(name: str) -> bool:
    """Whether a name needs smaller type, and may have to break within a word."""
    return len(name) > 2 * _LETTERS_ACROSS or max(map(len, name.split())) > _LETTERS_ACROSS


def icon(card: Card) -> Html:
    """A card's picture."""
    return _icon(card, card.kind, card.look)


@lru_cache(maxsize=256)
def _icon(card: Card, _kind: Kind, _look: Look) -> Html:
    return picture(art.icon(card), width=64)


def cards_row(cards: Iterable[Card], size: str = "") -> Html:
    """Cards side by side. `size` may be "large"."""
    return tag(f"div.cards.{size}", (tag("div.card", face(card)) for card in cards))


def captioned(caption: str, content: Content) -> Html:
    """Something under a small heading."""
    return tag("div.group", tag("div.caption", caption), content)


def holdings(view: View) -> Html:
    """A seat's hand and the face-up cards."""
    return _holdings(view.deck, view.hand, view.face_up)


@recent(1)
def _holdings(_deck: Deck, hand: Hand, face_up: Hand) -> Html:
    """In another deck, the same names can be other kinds of card."""
    return tag(
        "div.holdings",
        captioned("Your hand", cards_row(hand)) if hand else None,
        captioned("Face up", cards_row(face_up)) if face_up else None,
    )


def backs(count: int) -> Html:
    """Cards lying face down."""
    return tag("div.cards.backs", [picture(art.card_back(), width=64)] * count)


@lru_cache(maxsize=64)
def badge(player: str, deck: Deck) -> Html:
    """A player's token: their initial on their colour."""
    card = deck.character(player)
    style = f"background-color:{art.colour(card)};color:{art.ink(card)}"
    return tag("span.badge", art.initial(card), style=style, aria_hidden="true")


def players_strip(view: View, roles: Mapping[str, str], away: Container[str] = ()) -> Html:
    """The table in playing order, with whose turn it is, who is out and who is away."""
    active = view.winner if view.is_over else view.current
    seats = (
        _seat(
            player,
            view.deck,
            roles.get(player),
            cards,
            player == active,
            player in view.out,
            player in away,
        )
        for player, cards in view.hand_sizes.items()
    )
    return tag("ol.seats", seats, aria_label="Players, in turn order")


@recent(16)
def _seat(
    player: str, deck: Deck, role: str | None, cards: int, active: bool, out: bool, away: bool
) -> Html:
    about = [tag("bdi", role, data_key=role)] * bool(role) + ["out"] * out + ["away"] * away
    listed = [(" · " * bool(place), word) for place, word in enumerate(about)]
    count = tag("span.count", " · " * bool(about), counted(cards, "card"))
    return tag(
        f"li.seat.{'active' * active}.{'out' * out}.{'away' * away}",
        badge(player, deck),
        tag("span", tag("b", player), tag("small", listed, count)),
        title=deck.character(player).full_name,
        aria_current="true" if active else None,
    )


def red_card(card: RedCard, drawer: str, deck: Deck) -> Html:
    """A bonus card, and who drew it."""
    return tag(
        "div.red", tag("b", f"{drawer} drew “{card.title}”"), tag("span", instruction(card, deck))
    )


def opened(envelope: Triple) -> Html:
    """The envelope with its three cards drawn out."""
    return tag("div.opened", cards_row(envelope, "large"), picture(art.envelope(), width=200))
