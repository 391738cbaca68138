"""Which bots sit where, when a saved game is loaded."""

from collections.abc import Mapping, Sequence

from ..bots import BOTS, Bot, make_bot
from ..model.cards import spellings
from ..model.errors import SetupError, UnknownName
from ..model.names import listed, look_up, quoted
from ..model.options import deck_of
from .history import GameRecord
from .missing_bots import saved_bot, saved_name
from .seating import BotChoice, Bots, seat_bots


def reseated(record: GameRecord, bots: Bots) -> dict[str, Bot]:
    """The saved bots, changed by `bots`: any form that `Game` takes, or bots to seat by name."""
    players, deck = record.setup.players, deck_of(record.setup.rules)
    if bots is None or isinstance(bots, Mapping):
        changes = _by_key(record, bots or {})
    elif isinstance(bots, Sequence) and not isinstance(bots, str):
        if len(bots) >= len(players) or None in bots:
            _refuse_if_shuffled(record, bots)
            return seat_bots(bots, players, deck)
        changes = _by_name(record, bots)
    elif _name(bots) in BOTS or set(record.bots.values()) <= BOTS.keys():
        return seat_bots(bots, players, deck)
    else:
        changes = _by_name(record, [bots])
    saved = {player: saved_bot(name) for player, name in record.bots.items()}
    return seat_bots([changes.get(player, saved.get(player)) for player in players], players, deck)


def _name(bot: BotChoice) -> str:
    return "" if bot is None else saved_name(make_bot(bot))


def _by_key(record: GameRecord, bots: Mapping[str, BotChoice]) -> dict[str, BotChoice]:
    """A key is a player, or else a saved bot's name. A player's own entry wins."""
    known = spellings(record.setup.players, deck_of(record.setup.rules))
    by_player: dict[str, BotChoice] = {}
    by_name: dict[str, BotChoice] = {}
    for key, bot in bots.items():
        try:
            by_player[look_up(key, known, "player")] = bot
        except UnknownName as error:
            if not (seats := _seats_of(record, key)):
                raise UnknownName(f"{error} {_saved_bots(record)}") from None
            by_name |= dict.fromkeys(seats, bot)
    return by_name | by_player


def _by_name(record: GameRecord, bots: Sequence[BotChoice]) -> dict[str, BotChoice]:
    """Each bot in the seats that were saved under its name."""
    names = list(map(_name, bots))
    by_seat = f'Say where it sits, as in bots={{"{record.setup.players[-1]}": ...}}'
    for name in names:
        if not _seats_of(record, name):
            raise SetupError(
                f"No bot called {quoted(name)} played this game. {_saved_bots(record)} {by_seat}, "
                f"or list a bot or None for each of the {len(record.setup.players)} seats."
            )
        if names.count(name) > 1:
            raise SetupError(f"More than one of these bots is called {quoted(name)}. {by_seat}.")
    pairs = zip(names, bots, strict=True)
    return {player: bot for name, bot in pairs for player in _seats_of(record, name)}


def _refuse_if_shuffled(record: GameRecord, bots: Sequence[BotChoice]) -> None:
    """A user's saved bots in another order could be meant by seat, or by name."""
    saved = [record.bots.get(player, "") for player in record.setup.players]
    if set(saved) <= BOTS.keys() or not all(saved) or len(set(saved)) < len(saved):
        return
    names = list(map(_name, bots))
    if names != saved and sorted(names) == sorted(saved):
        raise SetupError(
            f"These are the saved bots in another order. List them as {listed(map(quoted, saved))}"
            f', or move them with a mapping, as in bots={{"{record.setup.players[0]}": ...}}.'
        )


def _seats_of(record: GameRecord, name: object) -> list[str]:
    return [player for player, saved in record.bots.items() if saved == name]


def _saved_bots(record: GameRecord) -> str:
    names = listed(map(quoted, dict.fromkeys(record.bots.values())))
    return f"The game was saved with {names or 'no bots'}."
