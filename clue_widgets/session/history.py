"""A game is its set-up plus a list of actions. Everything else is derived by replay."""

from collections.abc import Iterable, Mapping
from typing import Final

from msgspec import Struct

from ..model.actions import Action
from ..model.view import View
from ..rules.engine import apply
from ..rules.luck import Luck
from ..rules.setup import Setup
from ..rules.state import State, begin, view_of


class Played(Struct, frozen=True):
    """An action, with the outcome of each draw of luck that it caused."""

    action: Action
    outcomes: tuple[int, ...]


class GameRecord:
    """All that is saved of a game. `seed` decides luck yet to come; `bots` holds their names.

    It never changes. It is not a Struct, so that msgspec asks how to store one: as its code.
    """

    def __init__(
        self, setup: Setup, played: Iterable[Played], seed: int, bots: Mapping[str, str]
    ) -> None:
        self.setup: Final = setup
        self.played: Final = tuple(played)
        self.seed: Final = seed
        self.bots: Final[Mapping[str, str]] = dict(bots)

    def until(self, moment: int) -> "GameRecord":
        """The same game, after only that many actions."""
        return GameRecord(self.setup, self.played[:moment], self.seed, self.bots)

    def without_bot(self, player: str | None) -> "GameRecord":
        """The same game, with one seat left free for a person."""
        bots = {seat: bot for seat, bot in self.bots.items() if seat != player}
        return GameRecord(self.setup, self.played, self.seed, bots)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameRecord) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.seed, len(self.played)))


def play_action(state: State, action: Action, luck: Luck) -> tuple[State, Played]:
    """Play an action, and note how the luck fell."""
    outcomes = []

    def noted(name: str, count: int) -> int:
        outcomes.append(luck(name, count))
        return outcomes[-1]

    state, action = apply(state, action, noted)
    return state, Played(action, tuple(outcomes))


class Timeline:
    """Every moment of a game: 0 is before the first action, and each action adds one."""

    def __init__(self, record: GameRecord) -> None:
        state = begin(record.setup)
        self.tables = [state.table]
        self._lengths = [tuple(map(len, state.records))]
        for each in record.played:
            state, _ = apply(state, each.action, _as_it_fell(each.outcomes))
            self.tables.append(state.table)
            # Records only grow, so each moment's are a prefix of the last.
            self._lengths.append(tuple(map(len, state.records)))
        self._last = state

    def state(self, moment: int) -> State:
        """The game at one moment."""
        records = zip(self._last.records, self._lengths[moment], strict=True)
        return State(self._last.setup, self.tables[moment], tuple(r[:n] for r, n in records))

    def view(self, moment: int, seat: str | None) -> View:
        """What a seat knew at one moment."""
        return view_of(self.state(moment), seat)

    def after_turn(self, turn: int) -> int:
        """The moment at which that many turns were over, or else the last one."""
        later = (moment for moment, table in enumerate(self.tables) if table.turn > turn)
        return next(later, len(self.tables) - 1)


def _as_it_fell(outcomes: Iterable[int]) -> Luck:
    left = iter(outcomes)
    return lambda _name, _count: next(left)
