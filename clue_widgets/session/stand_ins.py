"""A saved game holds only the names of its bots, so a novice stands in for any of a user's own."""

from collections.abc import Mapping

from ..bots import BOTS, Bot, Novice
from ..model.names import listed, quoted


class StandIn(Novice):
    """A novice in the seat of another bot, under whose name the seat is still saved."""

    name = Novice.name

    def __init__(self, absent: str) -> None:
        self.absent = absent


def saved_name(bot: Bot) -> str:
    """What a saved game calls a bot. Only one that comes with the game has that one's name."""
    if isinstance(bot, StandIn):
        return bot.absent
    name = str(bot.name) or type(bot).__name__
    return name if BOTS.get(name, type(bot)) is type(bot) else f"{name} (custom)"


def saved_bot(name: str) -> Bot:
    """The bot that a saved name brings back. It is looked up, and no code of a file's is run."""
    return BOTS[name]() if name in BOTS else StandIn(name)


def absent_bots(bots: Mapping[str, Bot]) -> dict[str, str]:
    """Each seat that has a stand-in, with the name of the bot that it stands in for."""
    return {player: bot.absent for player, bot in bots.items() if isinstance(bot, StandIn)}


def notice(absent: Mapping[str, str], is_over: bool = False) -> str:
    """Which seats a novice has taken from which bots, and why."""
    seats = {name: [p for p in absent if absent[p] == name] for name in absent.values()}
    changes = "; ".join(
        f"{listed(players)} in place of {quoted(n)}" for n, players in seats.items()
    )
    start = "If you rewind this finished game, a novice" if is_over else "A novice"
    return f"{start} plays {changes}. A saved game holds a bot's name, but not its code."
