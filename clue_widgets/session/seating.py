"""Gives seats to bots, and asks a bot for its action."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeAlias

from ..bots import Bot, make_bot
from ..model.actions import Action
from ..model.cards import Deck, spellings
from ..model.errors import ClueError, IllegalMove, SetupError
from ..model.names import look_up, quoted
from ..model.view import View
from ..rules.luck import Luck
from ..rules.refusals import checked

BotChoice: TypeAlias = str | Bot | type[Bot] | None
Bots: TypeAlias = BotChoice | Mapping[str, BotChoice] | Sequence[BotChoice]


def seat_bots(bots: Bots, players: Sequence[str], deck: Deck) -> dict[str, Bot]:
    """Each seat's bot, from one for all seats, a list with None for a human, or a mapping."""
    if isinstance(bots, Mapping):
        known = spellings(players, deck)
        choices = {look_up(name, known, "player"): bot for name, bot in bots.items()}
    elif isinstance(bots, Sequence) and not isinstance(bots, str):
        if len(bots) != len(players):
            raise SetupError(
                f"List a bot or None for each of the {len(players)} seats, not for {len(bots)}."
            )
        choices = dict(zip(players, bots, strict=True))
    else:
        choices = dict.fromkeys(players, bots)
    return {player: make_bot(bot) for player, bot in choices.items() if bot is not None}


def decide(bot: Bot, view: View, luck: Luck, actions_so_far: int) -> Action:
    """The bot's legal action. Each decision draws on a random stream of its own."""
    stream = f"bot/{view.players.index(view.seat)}/{actions_so_far}"
    action = bot.choose(view, Random(luck(stream, 2**64)))
    try:
        return checked(view, action)
    except ClueError as error:
        raise IllegalMove(f"{bot.name} chose {quoted(action)}. {error}") from None
