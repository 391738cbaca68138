"""The Game that notebooks and the app both drive."""

import copy
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ..bots import Bot, Novice, make_bot
from ..files.text import read_text, write_text
from ..model import actions, prose
from ..model.actions import Action
from ..model.cards import spellings
from ..model.errors import ClueError, SaveError, SetupError
from ..model.names import ByName, counted, look_up, quoted
from ..model.numbers import is_whole
from ..model.options import Rules
from ..model.result import Result, Secrets
from ..model.seeds import checked_seed, fresh_seed
from ..model.table import Phase
from ..model.view import View
from ..render.board import board_svg
from ..rules.chosen import ChosenDeal
from ..rules.luck import seeded
from ..rules.refusals import refusal
from ..rules.setup import dealt, seat_players
from ..rules.state import begin, view_of
from .analysis import Marks
from .codes import from_code, to_code
from .history import GameRecord, Played, Timeline, play_action
from .missing_bots import missing_bots, notice, saved_name
from .reseating import reseated
from .review import Review
from .saving import LARGEST_FILE, from_json, to_json
from .seating import Bots, decide, seat_bots

if TYPE_CHECKING:
    from ipywidgets import Widget

G = TypeVar("G", bound="Game")

TURN_CAP = 2000
"""How many turns `run()` plays before it decides that the bots will never finish."""


class Game:
    """One game of Clue. Each move is made for whoever must act, `to_act`.

    `players` is a number or the characters in clockwise order. `bots` gives seats to bots: one
    for all seats, a list with None for a human, or a mapping from player to bot. `deal` fixes
    some cards, as in {"envelope": ["Rope"], "Plum": ["Hall"]}, and the seed deals the rest.
    """

    def __init__(
        self,
        players: int | Iterable[str] = 4,
        seed: int | None = None,
        rules: Rules | None = None,
        bots: Bots = None,
        deal: ChosenDeal | None = None,
    ) -> None:
        if not isinstance(rules, Rules | None):
            raise SetupError(f"Give rules as Rules(...) or Rules.classic(), not {quoted(rules)}.")
        rules = rules or Rules()
        self._seed = fresh_seed() if seed is None else checked_seed(seed)
        self._state = begin(dealt(seat_players(players, rules), rules, seeded(self._seed), deal))
        self._played: list[Played] = []
        self._watchers: dict[object, Callable[[], None]] = {}
        self._bots = seat_bots(bots, self.players, self._state.table.deck)

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone at the table, clockwise."""
        return self._state.table.players

    @property
    def rules(self) -> Rules:
        """The options in force."""
        return self._state.table.rules

    @property
    def bots(self) -> Mapping[str, Bot]:
        """The seats that were given to bots."""
        return ByName(self._bots.items(), self._spellings(), "bot playing")

    @property
    def to_act(self) -> str | None:
        """Who must act now, a refuter included. None once the game is over."""
        return self._state.table.to_act

    @property
    def turn(self) -> int:
        """The number of the turn under way, from 1."""
        return self._state.table.turn

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._state.table.phase is Phase.OVER

    @property
    def winner(self) -> str | None:
        """Who solved the case. None during the game, and if the murderer got away."""
        return self._state.table.winner

    @property
    def history(self) -> tuple[Action, ...]:
        """Every action so far, which includes the cards shown in private."""
        return tuple(each.action for each in self._played)

    def view(self, player: str | None = None) -> View:
        """All that one seat may know. With no player, the spectator's view."""
        return view_of(self._state, None if player is None else self._player(player))

    def reveal(self) -> Secrets:
        """Look at the envelope and every hand."""
        setup = self._state.setup
        hands = ByName(zip(self.players, setup.hands, strict=True), self._spellings(), "player")
        return Secrets(setup.envelope, hands, setup.face_up, self._seed, setup.face_down)

    def legal_actions(self) -> tuple[Action, ...]:
        """Every action open to `to_act`."""
        return self.view(self.to_act).legal_actions

    def apply(self, action: Action) -> Result:
        """Play an action. An illegal one changes nothing and raises a ClueError."""
        return self._play(action)

    def roll(self) -> Result:
        """Roll the dice."""
        return self._play(actions.Roll())

    def move(self, to: str | tuple[int, int]) -> Result:
        """Move to a room, "centre" or a square ("H13"). Before rolling, this takes a passage."""
        view = self.view(self.to_act)
        if actions.Passage() in view.legal_actions and view.board:
            far_end = view.board.plan.passages[view.room or ""]
            if view.board.place(to) == far_end:
                return self.take_passage()
        return self._play(actions.Move(to))  # type: ignore[arg-type]

    def take_passage(self) -> Result:
        """Take the secret passage instead of rolling."""
        return self._play(actions.Passage())

    def stay(self) -> Result:
        """Stay where you are."""
        return self._play(actions.Stay())

    def suggest(self, suspect: str, weapon: str, room: str | None = None) -> Result:
        """Suggest in the room you are in, staying there if you have not moved."""
        view = self.view(self.to_act)
        if room is None and view.phase is Phase.SUGGEST and not view.room:
            raise refusal(view, f"Name {view.deck.nouns[2].one} as well.")
        action = actions.Suggest(suspect, weapon, room or view.room or view.deck.rooms[0])
        if view.may_stay_and_suggest and actions.Stay() in view.legal_actions:
            return self._play(actions.Stay(), action)
        return self._play(action)

    def show(self, card: str) -> Result:
        """Show a card, to refute a suggestion or because a red card says so."""
        return self._play(actions.Show(card))

    def call(self, card: str) -> Result:
        """Name the card that its holder must show to all, after that red card."""
        return self._play(actions.Call(card))

    def accuse(self, suspect: str, weapon: str, room: str) -> Result:
        """Name the three cards in the envelope."""
        return self._play(actions.Accuse(suspect, weapon, room))

    def end_turn(self) -> Result:
        """Decline to suggest or accuse."""
        return self._play(actions.EndTurn())

    def step(self) -> Result:
        """Let a bot make one action for `to_act`: the seat's own bot, or else a novice."""
        return self._play(self._bot_action())

    def run(self, turns: int | None = None) -> Result:
        """Let bots finish this many turns, or play to the end."""
        limit = TURN_CAP if turns is None else _checked_count(turns, "turns")
        told, stop = len(self._state.records[-1]), self.turn + limit
        try:
            while not self.is_over and self.turn < stop:
                self._advance(self._bot_action())
        finally:
            self._notify()
        if turns is None and not self.is_over:
            raise ClueError(
                f"Nobody solved the case in {TURN_CAP:,} turns. The game is kept: "
                "seat a bot that accuses, or go on with run(turns=...)."
            )
        return self._result(told)

    def at(self, turn: int | None = None, *, action: int | None = None) -> Self:
        """An independent game, as this one stood after that many turns, or that many actions."""
        if (turn is None) == (action is None):
            raise ClueError("Say how far to go: at(turn=3) or at(action=10).")
        unit, wanted = ("turn", turn) if action is None else ("action", action)
        done = len(self._played) if turn is None else self.turn - (not self.is_over)
        if (count := _checked_count(wanted, unit)) > done:
            raise ClueError(f"This game has finished {counted(done, unit)}: choose 0 to {done}.")
        timeline = Timeline(record_of(self))
        moment = count if turn is None else timeline.after_turn(count)
        game = copy.deepcopy(self)
        game._state, game._played = timeline.state(moment), self._played[:moment]
        return game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game as JSON, for `clue.load`. A failed write leaves the old file whole."""
        write_text(path, to_json(record_of(self)), SaveError)

    @property
    def code(self) -> str:
        """The whole game as a short URL-safe string, for `Game.from_code`."""
        return to_code(record_of(self))

    @classmethod
    def from_code(cls, code: str, bots: Bots = None) -> Self:
        """The game that `code` was taken from. `bots` is as for `clue.load`."""
        return warn_of_missing_bots(game_of(from_code(code), bots, cls))

    def widget(self, humans: str | Iterable[str] | None = None) -> "Widget":
        """A live view: clicks and cells drive this same game.

        `humans` are the seats played by clicking. By default they are the seats without a bot,
        or just `to_act` if no bots were seated; in that case the rest wait for cells or "Played".
        """
        from ..ui.app import game_widget

        names = (
            humans
            if isinstance(humans, Iterable | None) and not isinstance(humans, str)
            else [humans]
        )
        return game_widget(self, self._humans() if names is None else [*map(self._player, names)])

    def replay(self, player: str | None = None, *, reveal: bool = False) -> "Widget":
        """A timeline through the game, as a player or the spectator saw it.

        While the game is under way, a rival's view shows only with `reveal`, or a click to confirm.
        """
        from ..ui.app import replay_widget

        seat = None if player is None else self._player(player)
        return replay_widget(self, self._humans() if self._bots else [], seat, reveal)

    def review(self, player: str | None = None, marks: Marks | None = None) -> Review:
        """A finished game's review, for a player: by default the first human, or the winner.

        `marks` is that player's sheet, such as {("Rope", "Green"): "no"}.
        """
        if not self.is_over:
            raise ClueError("A review shows everyone's cards, so finish the game first: run().")
        usual = self._humans() if self._bots else []
        name = player or [*usual, self.winner or self.players[0]][0]
        return Review(record_of(self), self._player(name), marks)

    def _humans(self) -> list[str]:
        if self._bots:
            return [player for player in self.players if player not in self._bots]
        return [self.to_act or self.players[0]]

    def watch(self, callback: Callable[[], None]) -> Callable[[], None]:
        """Call `callback` after each change. Returns the function that stops the calls."""
        key = object()
        self._watchers[key] = callback

        def stop() -> None:
            self._watchers.pop(key, None)

        return stop

    def _play(self, *moves: Action) -> Result:
        told = len(self._state.records[-1])
        self._advance(*moves)
        result = self._result(told)
        self._notify()
        return result

    def _advance(self, *moves: Action) -> None:
        """Play all of the moves or none."""
        state, played = self._state, []
        for action in moves:
            state, each = play_action(state, action, seeded(self._seed))
            played.append(each)
        self._state = state
        self._played += played

    def _notify(self) -> None:
        for callback in list(self._watchers.values()):
            callback()

    def _result(self, told: int) -> Result:
        view = self.view()
        return Result(view.events[told:], view)

    def _bot_action(self) -> Action:
        return bot_action(self, self._bots.get(self.to_act or "") or Novice())

    def _spellings(self) -> dict[str, str]:
        return spellings(self.players, self._state.table.deck)

    def _player(self, name: str) -> str:
        return str(name) if name in self.players else look_up(name, self._spellings(), "player")

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        game = copy.copy(self)
        game._bots = copy.deepcopy(self._bots, memo)
        return game

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle has its own history, and no widget follows it."""
        return {**vars(self), "_played": list(self._played), "_watchers": {}}

    def _repr_html_(self) -> str:
        return self.view()._repr_html_()

    def _repr_svg_(self) -> str | None:
        view = self.view()
        return board_svg(view) if view.board else None

    def __repr__(self) -> str:
        return (
            f"<Game of {', '.join(self.players)}, turn {self.turn}. {prose.headline(self.view())}>"
        )


def load(path: str | os.PathLike[str], bots: Bots = None) -> Game:
    """Open a game that `Game.save` wrote.

    A file holds only the names of its bots. Give your own as `bots`: `Sly` or `[Sly, Shy]` sit
    where those names sat, `{"Plum": Sly}` changes one seat, and a list with a bot or None for each
    seat changes all. A novice plays for any that is left out, with a warning.
    """
    record, _ = from_json(read_text(path, LARGEST_FILE, SaveError))
    return warn_of_missing_bots(game_of(record, bots))


def warn_of_missing_bots(game: G) -> G:
    """The same game. Any warning points at the line that called this function's caller."""
    if missing := missing_bots(game.bots):
        seats = ", ".join(f'"{player}": YourBot' for player in missing)
        advice = f"To seat your own, give bots={{{seats}}} to clue.load or Game.from_code."
        warnings.warn(f"{notice(missing, game.is_over)} {advice}", stacklevel=3)
    return game


def bot_action(game: Game, bot: str | Bot) -> Action:
    """What a bot would play for `to_act`."""
    view = view_of(game._state, game.to_act)
    if view.seat is None:
        raise refusal(view, "")
    return decide(make_bot(bot), view, seeded(game._seed), len(game._played))


def record_of(game: Game) -> GameRecord:
    """A game as it stands, as a value."""
    bots = {player: saved_name(bot) for player, bot in game._bots.items()}
    return GameRecord(game._state.setup, game._played, game._seed, bots)


def game_of(record: GameRecord, bots: Bots = None, kind: type[G] = Game) -> G:  # type: ignore[assignment]
    """A game that goes on from a record. It says nothing of missing bots: its caller must."""
    game = kind(record.setup.players, record.seed, record.setup.rules, reseated(record, bots))
    game._state, game._played = Timeline(record).state(-1), list(record.played)
    return game


def _checked_count(count: object, name: str) -> int:
    if not (is_whole(count) and count >= 0):
        raise ClueError(f"Give {name} as a whole number, 0 or more, not {quoted(count)}.")
    return int(count)
