"""A match, as whoever opened it runs it from Python."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Self, get_args

from ...bots import BOTS, Bot, make_bot
from ...model.errors import MatchError, SetupError
from ...model.names import look_up, quoted
from ...model.options import Rules
from ...rules.chosen import ChosenDeal
from ..game import Game
from ..missing_bots import MissingBot
from ..schema import SavedRules
from ..seating import Bots
from . import requests
from .calls import Caller
from .deal import by_seat
from .names import new_token, place_of, read_code, read_link, read_server
from .protocol import Answer, Fetch, Look, Open
from .record import Cap, Pace, Settings
from .remote import PATIENCE_SECONDS

if TYPE_CHECKING:
    from ipywidgets import Widget


class Match:
    """A game whose seats are held from different devices. `Match.open` makes one.

    `Match(link, token)` comes back to one, with the `token` that it was opened with.
    """

    def __init__(self, link: str, token: str) -> None:
        self._caller = Caller(*read_link(link), token)
        self._link = f"{self._caller.server}join/{self._caller.code}"

    @classmethod
    def open(
        cls,
        server: str,
        players: int | Iterable[str] = 4,
        bots: Bots = None,
        seed: int | None = None,
        rules: Rules | None = None,
        *,
        deal: ChosenDeal | None = None,
        sheet: str = "odds",
        hints: bool = True,
        speed: str = "normal",
    ) -> Self:
        """Open a match on a running `clue-widgets`. It starts when every seat is taken.

        `players`, `bots`, `seed`, `rules` and `deal` are as for `Game`. `sheet` and `hints` limit
        what the server shows on pages, and `speed` paces its bots while a page is open.
        """
        address, jupyter_token = read_server(server)
        game = Game(players, seed, rules, bots)
        names = tuple(built_in(game.bots[p]) if p in game.bots else "" for p in game.players)
        settings, placed = (
            checked_settings(sheet, hints, speed),
            by_seat(deal, game.players, game.rules),
        )
        caller = Caller(address, "", new_token())
        chosen = None if seed is None else game.reveal().seed
        permit, saved = caller.permit(jupyter_token), SavedRules.of(game.rules)
        request = Open(address, permit, saved, game.players, names, chosen, settings, placed)
        link = caller.call(request).link
        match = cls(f"{address}join/{read_code(link)}", caller.token)
        match._link = link
        return match

    @property
    def link(self) -> str:
        """Where people join. It gives no power over the match."""
        return self._link

    @property
    def code(self) -> str:
        """The end of the link, to read aloud."""
        return self._caller.code

    @property
    def token(self) -> str:
        """What makes you the opener. Keep it to yourself."""
        return self._caller.token

    @property
    def seats(self) -> Mapping[str, str | None]:
        """Each character's person or bot, by name. None for a free seat."""
        return {s.character: s.name or s.bot or None for s in self._ask(Look()).seats}

    def start(self, bot: str | Bot | type[Bot] = "novice") -> None:
        """Start without waiting, with this bot in each free seat."""
        self._ask(requests.Start(built_in(make_bot(bot))))

    def hand_to_bot(self, seat: str, bot: str | Bot | type[Bot] = "novice") -> None:
        """Let a bot play a seat, which is named by its character or its person."""
        self._ask(requests.SetBot(_text(seat), built_in(make_bot(bot))))

    def give_back(self, seat: str) -> None:
        """Let a seat's person play it again."""
        self._ask(requests.SetBot(_text(seat)))

    def move_seat(self, seat: str) -> str:
        """A PIN with which a new device can take a seat over. That ends the seat's old token."""
        seats = self._ask(requests.MoveSeat(_text(seat))).seats
        return seats[place_of(seat, [s.character for s in seats], [s.name for s in seats])].pin

    def rematch(self) -> None:
        """After a game, deal afresh to the same seats."""
        self._ask(requests.Rematch())

    def game(self) -> Game:
        """The whole game. It is refused until the game is over."""
        return Game.from_code(self._ask(Fetch()).game)

    def widget(self) -> "Widget":
        """The lobby with its QR code, and then the table view, with the opener's controls."""
        from ...ui.remote import remote_widget

        return remote_widget(self._caller.server, self.code, self.token)

    def _ask(self, request: requests.Request) -> Answer:
        return self._caller.call(request, PATIENCE_SECONDS)

    def __repr__(self) -> str:
        return f"<Match {self.code}. Join at {self.link}>"


def checked_settings(sheet: str, hints: bool, speed: str) -> Settings:
    """The settings that a program has named."""
    if not isinstance(hints, bool):
        raise SetupError(f"Set hints to True or False, not {quoted(hints)}.")
    return Settings(
        look_up(sheet, {cap: cap for cap in get_args(Cap)}, "sheet level"),
        hints,
        look_up(speed, {pace: pace for pace in get_args(Pace)}, "speed"),
    )


def built_in(bot: Bot) -> str:
    """The name of a bot that a server can run."""
    if type(bot) not in (*BOTS.values(), MissingBot):
        raise SetupError(
            f"The server runs only its own bots: {', '.join(BOTS)}. To seat {bot.name}, leave a "
            f'seat free, and use clue.join(match.link, name="…").play({type(bot).__name__}).'
        )
    return bot.name


def _text(seat: object) -> str:
    if not isinstance(seat, str):
        raise MatchError(f"Name a seat by its character or its person, not {quoted(seat)}.")
    return seat
