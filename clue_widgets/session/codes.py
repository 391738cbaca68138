"""A whole game as a short URL-safe string.

The seed gives the deal and the dice, so only the choices are stored: each is a digit whose base
is the number of options there were. A game whose luck differs from its seed's is stored whole,
and so in format 1 is a chosen deal.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, convert
from msgspec.structs import astuple, replace

from ..model.actions import Action
from ..model.errors import ClueError, SaveError
from ..rules.luck import seeded
from ..rules.setup import Setup, dealt, piles_of, seat_players
from ..rules.state import State, begin, view_of
from .history import GameRecord, Played, play_action
from .packing import pack, unpack
from .saving import VERBS, check_length, from_json, to_json
from .schema import FIRST_FORMAT, SavedRules, format_for

_FIRST_FORMAT_RULES = 10
"""How many of the fields of `SavedRules` format 1 has."""


class _Short(Struct, array_like=True):
    players: list[str]
    bots: list[str | None]
    rules: list[object]
    seed: Annotated[int, Meta(ge=0)]
    actions: Annotated[int, Meta(ge=0)]
    choices: bytes
    deal: dict[str, list[str]] | None = None
    """In format 2: every card's place, if the deal was chosen."""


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
    setup, players = record.setup, list(record.setup.players)
    version, chosen = format_for(setup.rules, len(players)), _chosen(setup, record.seed)
    number = None if chosen and version == FIRST_FORMAT else _choices(record)
    if number is None:
        return pack("C", to_json(record), number=version)
    rules = list(astuple(SavedRules.of(setup.rules)))
    bots = [record.bots.get(player) for player in players]
    choices = number.to_bytes((number.bit_length() + 7) // 8)
    short = _Short(players, bots, rules, record.seed, len(record.played), choices, chosen)
    if version == FIRST_FORMAT:
        return pack("C", astuple(replace(short, rules=rules[:_FIRST_FORMAT_RULES]))[:-1])
    return pack("C", short, number=version)


@lru_cache(maxsize=8)
def _chosen(setup: Setup, seed: int) -> dict[str, list[str]] | None:
    """The whole deal, unless it is the seed's."""
    if setup == dealt(setup.players, setup.rules, seeded(seed)):
        return None
    return {place: list(map(str, cards)) for place, cards in piles_of(setup).items()}


@lru_cache(maxsize=8)
def _known_progress(setup: Setup, seed: int) -> list[_Progress]:
    """Where a deal starts and how far it was last coded. Nothing, if the seed starts another."""
    follows_seed = setup == dealt(setup.players, setup.rules, seeded(seed), _chosen(setup, seed))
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
        fields = dict(zip(SavedRules.__struct_fields__, short.rules, strict=False))
        rules = convert(fields, SavedRules).rules()
        players, luck = seat_players(short.players, rules), seeded(short.seed)
        bots = {player: bot for player, bot in zip(players, short.bots, strict=True) if bot}
        state = begin(dealt(players, rules, luck, short.deal))
    except (ClueError, ValueError) as error:
        raise SaveError(f"This game code has an impossible set-up. {error}") from None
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
