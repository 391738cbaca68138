"""Setting up a real table: who plays and with which cards, then who holds what."""

import re
from collections.abc import Mapping
from typing import Self
from urllib.parse import parse_qsl

from msgspec.structs import replace

from ...deduce import Notes
from ...deduce.casebook import card_renaming, renaming
from ...deduce.notation.naming import checked_deck, checked_players
from ...deduce.notation.reader import read_count, read_sizes
from ...deduce.notation.words import read_list, write_list
from ...model.cards import ROOMS, SUSPECTS, WEAPONS, Deck
from ...model.edition import SHIPPED, Edition, has_cards, recognised
from ...model.errors import NotesError
from ...model.looks import KINDS
from ...model.names import capitalised
from ...render.cards import captioned
from ...render.markup import Content, Html, tag
from ..parts import Value, menu
from ..picker import chips, toggles
from ..picture import Intent

_PILES = {"yours": "My hand", "face up": "Face up"}
_WHERE_EVERYONE_SHOWS = "master detective"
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
    face_down: int = 0
    everyone_shows: bool = False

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
            face_down=base.face_down,
            everyone_shows=base.everyone_shows,
        )

    def with_cards(self, deck: Deck) -> Self:
        """At the first step, with other cards."""
        placed = tuple(each for each in self.placed if each[0] in deck.cards)
        return replace(self, typing=True, kinds=_kinds(deck), placed=placed)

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
        dealt = len(self.deck) - 3 - len(self.pile("face up")) - self.face_down
        if not self.sizes and dealt > 0 and dealt % len(self.players):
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
            face_down=self.face_down,
            everyone_shows=self.everyone_shows,
        )


def update_setup(form: SetupForm, intent: Intent) -> SetupForm:
    """The form after a tap, or after its typed part is sent."""
    match intent.do.split(":"):
        case ["typed"]:
            return _read(form, _typed(form) | dict(parse_qsl(intent.value, keep_blank_values=True)))
        case ["cards", index]:
            name = SHIPPED[int(index)]
            form = form.with_cards(Edition.named(name).deck)
            return replace(form, everyone_shows=name == _WHERE_EVERYONE_SHOWS)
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


def setup_html(form: SetupForm, edition: Edition, refused: Content) -> Content:
    """The current step. The cards take the looks of the `edition` if they are its own."""
    if form.typing:
        return _typing_step(form, edition, refused)
    return _tapping_step(form, recognised(form.deck, edition), refused)


def _kinds(deck: Deck) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(str, kind)) for kind in deck.kinds)


def _typed(form: SetupForm) -> dict[str, str]:
    typed = {"players": write_list(form.players), "sizes": ", ".join(map(str, form.sizes))}
    typed |= {"face_down": str(form.face_down or ""), "everyone": "on" * form.everyone_shows}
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
    face_down = read_count(typed["face_down"].strip() or "0")
    form = replace(form, face_down=face_down, everyone_shows=bool(typed["everyone"]), typing=False)
    return replace(form, players=players, sizes=sizes, kinds=_kinds(deck), seat=seat, placed=placed)


def _typing_step(form: SetupForm, own: Edition, refused: Content) -> Content:
    typed, editions = _typed(form), [*map(Edition.named, SHIPPED), own]
    chosen = next((each for each in reversed(editions) if has_cards(each, form.deck)), None)

    def field(name: str, label: str, example: str = "") -> Html:
        if name in KINDS:
            area = tag("textarea", typed[name], name=name, rows=3, data_key=typed[name])
            return tag("label.field", label, area)
        entry = tag("input", name=name, value=typed[name], placeholder=example)
        return tag("label.field", label, entry)

    # A box that is not ticked sends nothing, so the hidden field speaks for it.
    everyone = (
        tag("input", type="hidden", name="everyone", value=""),
        tag(
            "input",
            type="checkbox",
            name="everyone",
            checked=form.everyone_shows,
            data_key=typed["everyone"],
        ),
    )
    nouns = recognised(form.deck, own).nouns
    return tag(
        "form.stack",
        tag("h2", "Who is playing?"),
        field("players", "Names in turn order, with commas", "Ann, Bo, Cy, Di"),
        field("sizes", "Hand sizes, only if they are uneven", "5, 5, 4, 4"),
        field("face_down", "Cards face down, only if some are set aside", "none"),
        toggles("cards", "The cards", {e: e.title for e in editions[:-1]}, chosen),
        tag("p", "The cards are those of ", tag("b", own.title), ".")
        if chosen and chosen not in editions[:-1]
        else None,
        tag("label.tick", everyone, "Everyone who can, shows a card"),
        tag(
            "details",
            tag("summary", "My edition has other cards"),
            tag("p.minor", "Put commas between the names, or one on each line."),
            (
                field(kind, capitalised(noun.plural))
                for kind, noun in zip(KINDS, nouns, strict=True)
            ),
            menu({"Open an edition file": "open:edition"}),
            open=not chosen,
        ),
        refused,
        tag("button.submit", "Next"),
        data_do="typed",
    )


def _tapping_step(form: SetupForm, deck: Deck, refused: Content) -> Content:
    placed = {card: at for card, at in form.placed if form.me or at != "yours"}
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
