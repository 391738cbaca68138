"""Setting up a real table: who plays and with which cards, then who holds what."""

import re
from collections.abc import Mapping
from typing import Self
from urllib.parse import parse_qsl

from msgspec.structs import replace

from ...deduce import Notes
from ...deduce.casebook import card_renaming, renaming
from ...deduce.notation.naming import checked_deck, checked_players
from ...deduce.notation.reader import read_sizes
from ...deduce.notation.words import read_list, write_list
from ...model.cards import ROOMS, SUSPECTS, WEAPONS, Deck
from ...model.errors import NotesError
from ...model.looks import KINDS
from ...render.cards import captioned
from ...render.markup import Content, Html, tag
from ..parts import Value
from ..picker import chips, toggles
from ..picture import Intent

_PILES = {"yours": "My hand", "face up": "Face up"}
_BULLET = re.compile(r"^\s*(?:[-*•–]|\d{1,2}[.)])\s+")


class SetupForm(Value, frozen=True):
    """Two steps: a typed form, then taps."""

    new_deal: bool = True
    """Whether it begins a game, rather than changes the set-up under the entries."""
    typing: bool = True
    players: tuple[str, ...] = ()
    sizes: tuple[int, ...] = ()
    kinds: tuple[tuple[str, ...], ...] = (SUSPECTS, WEAPONS, ROOMS)
    seat: int = 0
    """The writer's place among the players. One past the last is a spectator."""
    placing: str = "yours"
    placed: tuple[tuple[str, str], ...] = ()
    """Cards, each with one of `_PILES`."""

    @classmethod
    def of(cls, base: Notes, new_deal: bool) -> Self:
        """The form for a set-up. For a new deal, it keeps no card."""
        sizes = tuple(base.hand_sizes.values())
        piles = {} if new_deal else {"yours": base.hand, "face up": base.face_up}
        return cls(
            new_deal,
            players=base.players,
            sizes=sizes if len(set(sizes)) > 1 else (),
            kinds=_kinds(base.deck),
            seat=(*base.players, None).index(base.me),
            placed=tuple((str(card), pile) for pile, cards in piles.items() for card in cards),
        )

    @property
    def deck(self) -> Deck:
        """The cards in play."""
        return Deck(*self.kinds)

    @property
    def me(self) -> str | None:
        """The writer."""
        return (*self.players, None)[min(self.seat, len(self.players))]

    def pile(self, name: str) -> list[str]:
        """The cards in the writer's hand, or face up."""
        return [card for card, pile in self.placed if pile == name]

    def notes(self) -> Notes:
        """The set-up, or a ClueError."""
        dealt = len(self.deck) - 3 - len(self.pile("face up"))
        if not self.sizes and dealt % len(self.players):
            raise NotesError(
                f"{dealt} cards do not divide among {len(self.players)} players. Mark the cards "
                "that lie face up, or go back and give the hand sizes."
            )
        return Notes(
            self.players,
            self.me,
            self.pile("yours") if self.me else None,
            face_up=self.pile("face up"),
            hand_sizes=self.sizes or None,
            deck=self.deck,
        )


def update_setup(form: SetupForm, intent: Intent) -> SetupForm:
    """The form after a tap, or after its typed part is sent."""
    match intent.do.split(":"):
        case ["typed"]:
            return _read(form, _typed(form) | dict(parse_qsl(intent.value, keep_blank_values=True)))
        case ["me", index]:
            return replace(form, seat=int(index))
        case ["placing", index]:
            return replace(form, placing=list(_PILES)[int(index)])
        case ["pick", index]:
            card, pile = str(form.deck.cards[int(index)]), form.placing if form.me else "face up"
            placed = dict(form.placed)
            if placed.pop(card, None) != pile:
                placed[card] = pile
            return replace(form, placed=tuple(placed.items()))
    return replace(form, typing=True)


def setup_html(form: SetupForm, refused: Content) -> Content:
    """The current step."""
    return _typing_step(_typed(form), refused) if form.typing else _tapping_step(form, refused)


def _kinds(deck: Deck) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(str, kind)) for kind in deck.kinds)


def _typed(form: SetupForm) -> dict[str, str]:
    typed = {"players": write_list(form.players), "sizes": ", ".join(map(str, form.sizes))}
    return typed | {kind: write_list(cards) for kind, cards in zip(KINDS, form.kinds, strict=True)}


def _read(form: SetupForm, typed: Mapping[str, str]) -> SetupForm:
    deck = checked_deck(Deck(*(_names(typed[kind]) for kind in KINDS)))
    players, seat = checked_players(_names(typed["players"]), deck), form.seat
    if form.players and form.me is None:
        seat = len(players)
    elif me := renaming(form.players, players).get(form.me or ""):
        seat = players.index(me)
    cards = card_renaming(form.deck, deck)
    placed = tuple((str(cards[card]), pile) for card, pile in form.placed if card in cards)
    sizes = tuple(read_sizes(typed["sizes"]))
    return SetupForm(form.new_deal, False, players, sizes, _kinds(deck), seat, form.placing, placed)


def _typing_step(typed: Mapping[str, str], refused: Content) -> Content:
    def field(name: str, label: str, example: str = "") -> Html:
        if name in KINDS:
            return tag("label.field", label, tag("textarea", typed[name], name=name, rows=3))
        entry = tag("input", name=name, value=typed[name], placeholder=example)
        return tag("label.field", label, entry)

    return tag(
        "form.stack",
        tag("h2", "Who is playing?"),
        field("players", "Names in turn order, with commas", "Ann, Bo, Cy, Di"),
        field("sizes", "Hand sizes, only if they are uneven", "5, 5, 4, 4"),
        tag(
            "details",
            tag("summary", "My edition has other cards"),
            tag("p.minor", "Put commas between the names, or one on each line."),
            (field(kind, f"{kind.capitalize()}s") for kind in KINDS),
            open=any(typed[kind] != _typed(SetupForm())[kind] for kind in KINDS),
        ),
        refused,
        tag("button.submit", "Next"),
        data_do="typed",
    )


def _tapping_step(form: SetupForm, refused: Content) -> Content:
    deck, placed = form.deck, {card: at for card, at in form.placed if form.me or at != "yours"}
    modes = {pile: f"{name} ({len(form.pile(pile))})" for pile, name in _PILES.items()}
    placing = toggles("placing", "Tap the cards of", modes, form.placing)
    seats = dict(enumerate([*form.players, "Just watching"]))
    return tag(
        "div.stack",
        tag("h2", "What can you see?"),
        toggles("me", "You are", seats, min(form.seat, len(form.players))),
        placing if form.me else captioned("Tap any cards that lie face up", None),
        chips(deck, deck.kinds, placed, placed, strike=False),
        refused,
        tag(
            "div.inline",
            tag("button.close", "Back", data_do="back"),
            tag("button.submit", "Start", data_do="start"),
        ),
    )


def _names(typed: str) -> list[str]:
    """The names in a box: a list as in case notes, or one to a line, or cells of a spreadsheet."""
    lines = [line for line in re.split("[\r\n\t]", typed) if line.strip()]
    if len(lines) == 1:
        return read_list(lines[0])
    lines = [_BULLET.sub("", line) for line in lines]
    # A line that holds one name stays whole, even if it is "Salt and Pepper".
    return [name for line in lines for name in read_list(line if "," in line else f"{line},")]
