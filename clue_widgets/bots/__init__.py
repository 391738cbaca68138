"""Computer players, one strategy to a file. A bot is handed a View, never the game."""

from ..model.errors import SetupError
from ..model.names import look_up, quoted
from .base import Bot
from .inquisitor import Inquisitor
from .logician import Logician
from .novice import Novice
from .random_bot import RandomBot
from .sleuth import Sleuth

__all__ = ["BOTS", "Bot", "Inquisitor", "Logician", "Novice", "RandomBot", "Sleuth", "make_bot"]

BOTS: dict[str, type[Bot]] = {
    bot.name: bot for bot in (RandomBot, Novice, Logician, Inquisitor, Sleuth)
}
"""The bots that come with the game, weakest first."""


def make_bot(bot: str | Bot | type[Bot]) -> Bot:
    """A bot from its name, its class or itself."""
    if isinstance(bot, str):
        return BOTS[look_up(bot, {name: name for name in BOTS}, "bot")]()
    if isinstance(bot, type) and issubclass(bot, Bot):
        return bot()
    if isinstance(bot, Bot):
        return bot
    raise SetupError(
        f"{quoted(bot)} is not a bot. Give a subclass of clue.Bot, or one of: {', '.join(BOTS)}."
    )
