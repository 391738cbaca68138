"""A whole game as a short URL-safe string.

The seed gives the deal and the dice, so only the choices are stored: each is a digit whose base
is the number of options there were. A game whose luck differs from its seed's is stored whole.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, convert
from msgspec.structs import astuple

from ..model.actions import Action
from ..model.errors import ClueError, SaveError
from ..rules.luck import seeded
from ..rules.setup import Setup, deal, seat_players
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


class _Progress(NamedTuple):
    """The choices of the actions `played` as one number, and the place value of the next digit."""

    played: tuple[Played, ...]
    state: State
    number: int = 0
    scale: int = 1


@lru_cache(maxsize=16)
def to_code(record: GameRecord) -> str:
    """The code of a game."""
    check_length(len(record.played))
    number = _choices(record)
    if number is None:
        return pack("C", to_json(record))
    players = list(record.setup.players)
    short = _Short(
        players,
        [record.bots.get(player) for player in players],
        list(astuple(SavedRules.of(record.setup.rules))),
        record.seed,
        len(record.played),
        number.to_bytes((number.bit_length() + 7) // 8),
    )
    return pack("C", short)


@lru_cache(maxsize=8)
def _known_progress(setup: Setup, seed: int) -> list[_Progress]:
    """Where a deal starts and how far it was last coded, or nothing if it is not the seed's."""
    follows_seed = setup == deal(setup.players, setup.rules, seeded(seed))
    return [_Progress((), begin(setup))] * 2 if follows_seed else []


def _choices(record: GameRecord) -> int | None:
    """None if the luck is not the seed's. A growing game costs only its new actions."""
    known = _known_progress(record.setup, record.seed)
    if not (fits := [each for each in known if record.played[: len(each.played)] == each.played]):
        return None
    done, state, number, scale = fits[-1]
    for each in record.played[len(done) :]:
        kind = type(each.action)
        digits: list[tuple[Sequence[object], object]]
        digits = [(_kinds(state), kind), (_options(state, kind), each.action)]
        for options, chosen in digits:
            number, scale = number + scale * options.index(chosen), scale * len(options)
        state, again = play_action(state, each.action, seeded(record.seed))
        if again != each:
            return None
    known[-1] = _Progress(record.played, state, number, scale)
    return number


def from_code(code: str) -> GameRecord:
    """The game in a code, or a SaveError that names what is wrong with it."""
    short: _Short | str = unpack("C", code, _Short | str, "game code")  # type: ignore[arg-type]
    if isinstance(short, str):
        return from_json(short)[0]
    check_length(short.actions)
    try:
        fields = dict(zip(SavedRules.__struct_fields__, short.rules, strict=True))
        rules = convert(fields, SavedRules).rules()
        players, luck = seat_players(short.players, rules), seeded(short.seed)
        bots = {player: bot for player, bot in zip(players, short.bots, strict=True) if bot}
    except (ClueError, ValueError) as error:
        raise SaveError(f"This game code has an impossible set-up. {error}") from None
    state = begin(deal(players, rules, luck))
    played: list[Played] = []
    number = int.from_bytes(short.choices)
    while len(played) < short.actions and (kinds := _kinds(state)):
        number, digit = divmod(number, len(kinds))
        options = _options(state, kinds[digit])
        number, digit = divmod(number, len(options))
        state, each = play_action(state, options[digit], luck)
        played.append(each)
    if number or len(played) < short.actions:
        raise SaveError("This game code has been edited: its moves do not fit the game.")
    return GameRecord(state.setup, played, short.seed, bots)


# Both lists are sorted, so that a code does not depend on the order of `legal_actions`.
def _kinds(state: State) -> list[type[Action]]:
    legal = view_of(state, state.table.to_act).legal_actions
    return sorted(set(map(type, legal)), key=VERBS.__getitem__)


def _options(state: State, kind: type[Action]) -> list[Action]:
    legal = view_of(state, state.table.to_act).legal_actions
    return sorted((a for a in legal if type(a) is kind), key=lambda a: list(map(str, astuple(a))))
