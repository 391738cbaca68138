"""The start screen: a character, a table size and "Play", with everything else folded away."""

from collections.abc import Callable, Sequence

import ipywidgets as widgets

from ...bots import BOTS
from ...model.cards import Deck, full_name, standard_deck
from ...model.errors import ClueError
from ...model.options import Rules
from ...render import art
from ...render.cards import face
from ...render.markup import picture, tag
from ...rules.setup import FEWEST_PLAYERS, MOST_PLAYERS
from ...session.game import Game
from ..address import parse_seed
from ..menu import Menu
from ..parts import Kit, restyle
from .options import RuleOptions

HUMAN = "human"
_DIFFICULTY = {"random": "Very easy", "novice": "Easy", "logician": "Hard", "sleuth": "Very hard"}


class StartScreen:
    """Builds a Game from the form, and hands it over."""

    def __init__(
        self, kit: Kit, on_play: Callable[[Game, bool], None], on_file: Callable[[bytes], None]
    ) -> None:
        self._kit = kit
        self._on_play = on_play
        self._order = list(range(MOST_PLAYERS))
        self._more: _MoreOptions | None = None
        banner = kit.panel("banner")
        tagline = "One of them did it. Find out who, with what, and where."
        banner.show(picture(art.facade()), tag("div", tag("h1", "Clue"), tag("p", tagline)))
        self._portraits = kit.panel("portraits", lambda value: self._seat(0, int(value)))
        sizes = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
        self._size = kit.field(widgets.Dropdown, "Seats", self._draw, options=sizes, value=4)
        levels = [(f"{_DIFFICULTY[name]} ({name})", name) for name in BOTS]
        self._rivals = kit.field(
            widgets.Dropdown, "Rivals", self._set_rivals, options=levels, value="novice"
        )
        self._problem = kit.panel("problem", role="alert")
        self._toggle = kit.button("More options", self._toggle_more, "quiet")
        self._menu = Menu({})
        self._extras = kit.panel("extras", lambda label: self._menu.click(label), on_file)
        self._drawer = kit.box("drawer hidden")
        self.widget = kit.box(
            "start",
            banner,
            self._portraits,
            kit.box("row", self._size, self._rivals, self._toggle),
            self._drawer,
            self._problem,
            kit.button("Play", self.play, "primary play"),
            self._extras,
        )
        self._draw()

    def offer(self, extras: Menu, problem: str = "") -> None:
        """Set the lesser buttons under "Play", and any message above it."""
        self._menu = extras
        self._extras.show(extras.html())
        self._problem.show(problem)

    def _suspects(self) -> Deck:
        return standard_deck(bool(self._more and self._more.rules.orchid))

    def _seat(self, seat: int, character: int) -> None:
        """Give a seat to a character. Whoever had the seat takes that character's old one."""
        order = self._order
        if order[seat] != character:
            order[order.index(character)], order[seat] = order[seat], character
            self._draw()

    def _draw(self) -> None:
        suspects = self._suspects().suspects
        portraits = (
            tag(
                "button.card",
                face(card),
                data_do=index,
                aria_label=full_name(card),
                aria_pressed=str(index == self._order[0]).lower(),
            )
            for index, card in enumerate(suspects)
        )
        group = tag("div.cards.large", portraits, role="group", aria_label="Your character")
        self._portraits.show(tag("div.caption", "Choose your character"), group)
        if self._more:
            self._more.show(suspects, self._order, self._size.value)

    def _set_rivals(self) -> None:
        if self._more:
            self._more.set_bots(self._rivals.value)

    def _toggle_more(self) -> None:
        if not self._more:
            self._more = _MoreOptions(self._kit, self._seat, self._draw)
            self._drawer.children = self._more.columns
            self._set_rivals()
            self._draw()
        opening = self._toggle.description == "More options"
        self._toggle.description = "Fewer options" if opening else "More options"
        restyle(self._drawer, "hidden", not opening)
        restyle(self.widget, "expanded", opening)

    def play(self, projector: bool = False) -> None:
        """Start the game on the form. For a projector, bots take the humans' seats too."""
        more, suspects = self._more, self._suspects().suspects
        players = [suspects[index] for index in self._order[: self._size.value]]
        kinds = more.kinds() if more else [HUMAN, *[self._rivals.value] * MOST_PLAYERS]
        stand_in = self._rivals.value if projector else None
        bots = [stand_in if kind == HUMAN else kind for kind in kinds[: len(players)]]
        try:
            seed = parse_seed(more.seed.value) if more else None
            game = Game(players, seed, more.rules.chosen() if more else Rules(), bots)
        except ClueError as error:
            self._problem.show(str(error))
        else:
            self._on_play(game, projector)


class _MoreOptions:
    """Who sits where, the rule options and the seed. It is built only if it is opened."""

    def __init__(
        self, kit: Kit, on_seat: Callable[[int, int], None], on_change: Callable[[], None]
    ) -> None:
        self._on_seat = on_seat
        self._drawing = False
        kinds = [("Human", HUMAN), *((f"Bot: {name}", name) for name in BOTS)]
        seats = range(MOST_PLAYERS)
        self._characters = [
            kit.field(widgets.Dropdown, f"Seat {seat + 1}", self._reseater(seat)) for seat in seats
        ]
        self._kinds = [
            kit.field(
                widgets.Dropdown,
                f"Seat {seat + 1} is",
                options=kinds,
                value="novice" if seat else HUMAN,
                classes="unlabelled",
            )
            for seat in seats
        ]
        self._rows = [
            kit.box("row", *row) for row in zip(self._characters, self._kinds, strict=True)
        ]
        self.seed = kit.field(widgets.Text, "Seed", placeholder="optional: same seed, same deal")
        self.rules = RuleOptions(kit, on_change)
        self.columns = [kit.box("column", *self._rows, self.seed), self.rules.widget]

    def kinds(self) -> list[str]:
        """Who plays each seat: "human" or a bot's name."""
        return [kind.value for kind in self._kinds]

    def set_bots(self, name: str) -> None:
        """Give every bot's seat to this bot."""
        for kind in self._kinds:
            if kind.value != HUMAN:
                kind.value = name

    def show(self, suspects: Sequence[str], order: Sequence[int], size: int) -> None:
        """Show this seating."""
        self._drawing = True
        for seat, (row, field) in enumerate(zip(self._rows, self._characters, strict=True)):
            restyle(row, "hidden", seat >= size)
            if field.options != (names := tuple(map(str, suspects))):
                field.options = names
            field.index = order[seat]
        self._drawing = False

    def _reseater(self, seat: int) -> Callable[[], None]:
        def reseat() -> None:
            if not self._drawing:
                self._on_seat(seat, self._characters[seat].index)

        return reseat
