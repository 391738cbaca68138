"""A whole game as a short URL-safe string.

The seed gives the deal and the dice, so only the choices are stored: each is a digit whose base
is the number of options there were. A game whose luck differs from its seed's is stored whole.
"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct, convert
from msgspec.structs import astuple

from ..model.actions import Action
from ..model.errors import ClueError, SaveError
from ..rules.luck import seeded
from ..rules.setup import deal, seat_players
from ..rules.state import State, begin, view_of
from .history import GameRecord, Played, play_action
from .packing import pack, unpack
from .saving import VERBS, check_length, from_json, to_json
from .schema import SavedRules


class _Short(Struct, array_like=True):
    players: list[str]
    bots: list[str | None]
    rules: list[object]
    seed: Annotated[int, Meta(ge=0)]
    actions: Annotated[int, Meta(ge=0)]
    choices: bytes


class Coder:
    """Writes the code of one growing game, and works only on the steps that are new to it."""

    def __init__(self, record: GameRecord) -> None:
        setup = record.setup
        self._luck = seeded(record.seed)
        self._follows_seed = setup == deal(setup.players, setup.rules, self._luck)
        self._state = begin(setup)
        self._done, self._number, self._scale = 0, 0, 1

    def code(self, record: GameRecord) -> str:
        """The code of the game as it stands."""
        check_length(len(record.steps))
        for step in record.steps[self._done :]:
            if self._follows_seed:
                kinds = _kinds(self._state)
                self._write(kinds, type(step.action))
                self._write(_options(self._state, type(step.action)), step.action)
                self._state, again = play_action(self._state, step.action, self._luck)
                self._follows_seed = again == step
            self._done += 1
        if not self._follows_seed:
            return pack("C", to_json(record))
        players = list(record.setup.players)
        short = _Short(
            players,
            [record.bots.get(player) for player in players],
            list(astuple(SavedRules.of(record.setup.rules))),
            record.seed,
            self._done,
            self._number.to_bytes((self._number.bit_length() + 7) // 8),
        )
        return pack("C", short)

    def _write(self, options: Sequence[object], chosen: object) -> None:
        self._number += self._scale * options.index(chosen)
        self._scale *= len(options)


def from_code(code: str) -> GameRecord:
    """The game in a code, or a SaveError that names what is wrong with it."""
    short: _Short | str = unpack("C", code, _Short | str, "game code")  # type: ignore[arg-type]
    if isinstance(short, str):
        return from_json(short)
    check_length(short.actions)
    try:
        fields = dict(zip(SavedRules.__struct_fields__, short.rules, strict=True))
        rules = convert(fields, SavedRules).rules()
        players, luck = seat_players(short.players, rules), seeded(short.seed)
        bots = {player: bot for player, bot in zip(players, short.bots, strict=True) if bot}
    except (ClueError, ValueError) as error:
        raise SaveError(f"This game code has an impossible set-up. {error}") from None
    state = begin(deal(players, rules, luck))
    steps: list[Played] = []
    number = int.from_bytes(short.choices)
    while len(steps) < short.actions and (kinds := _kinds(state)):
        number, digit = divmod(number, len(kinds))
        options = _options(state, kinds[digit])
        number, digit = divmod(number, len(options))
        state, step = play_action(state, options[digit], luck)
        steps.append(step)
    if number or len(steps) < short.actions:
        raise SaveError("This game code has been edited: its moves do not fit the game.")
    return GameRecord(state.setup, steps, short.seed, bots)


# Both lists are sorted, so that a code does not depend on the order of `legal_actions`.
def _kinds(state: State) -> list[type[Action]]:
    legal = view_of(state, state.table.to_act).legal_actions
    return sorted(set(map(type, legal)), key=VERBS.__getitem__)


def _options(state: State, kind: type[Action]) -> list[Action]:
    legal = view_of(state, state.table.to_act).legal_actions
    return sorted((a for a in legal if type(a) is kind), key=lambda a: list(map(str, astuple(a))))
