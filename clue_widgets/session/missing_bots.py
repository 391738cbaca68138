"""A saved game holds only the names of its bots, so a user's own are missing when it is loaded."""

from collections.abc import Mapping

from ..bots import BOTS, Bot, Novice
from ..model.names import listed, quoted


class MissingBot(Novice):
    """Plays as a novice for a bot whose code was not given, and is saved under its name."""

    name = Novice.name

    def __init__(self, saved_as: str) -> None:
        self.saved_as = saved_as


def saved_name(bot: Bot) -> str:
    """What a saved game calls a bot. Only one that comes with the game has that one's name."""
    if isinstance(bot, MissingBot):
        return bot.saved_as
    name = str(bot.name) or type(bot).__name__
    return name if BOTS.get(name, type(bot)) is type(bot) else f"{name} (custom)"


def saved_bot(name: str) -> Bot:
    """The bot that a saved name brings back. It is looked up, and no code of a file's is run."""
    return BOTS[name]() if name in BOTS else MissingBot(name)


def missing_bots(bots: Mapping[str, Bot]) -> dict[str, str]:
    """Each seat whose bot is missing, with the name of that bot."""
    return {player: bot.saved_as for player, bot in bots.items() if isinstance(bot, MissingBot)}


def notice(missing: Mapping[str, str], is_over: bool = False) -> str:
    """Which seats a novice has taken from which bots, and why."""
    seats = {name: [p for p in missing if missing[p] == name] for name in missing.values()}
    changes = "; ".join(
        f"{listed(players)} in place of {quoted(n)}" for n, players in seats.items()
    )
    start = "If you rewind this finished game, a novice" if is_over else "A novice"
    return f"{start} plays {changes}. A saved game holds a bot's name, but not its code."
