"""What the page's address asks for."""

from urllib.parse import parse_qs

from ..model.errors import SetupError
from ..model.names import quoted
from ..session.game import Game

_LONGEST_NUMBER = 20


def parse_seed(text: str) -> int | None:
    """A seed as a person types it. Blank means a random deal."""
    text = text.strip()
    if text and not (text.isdecimal() and len(text) <= _LONGEST_NUMBER):
        raise SetupError(f"A seed is a whole number of up to 19 digits, not {quoted(text)}.")
    return int(text) if text else None


def game_from_query(query: str) -> Game | None:
    """The game that `seed=7&players=5` asks for, with a human in the seat that moves first."""
    asked = {key: values[-1].strip() for key, values in parse_qs(query).items()}
    if not asked.keys() & {"seed", "players"}:
        return None
    seats = asked.get("players", "4")
    players = int(seats) if seats.isdecimal() and len(seats) < 4 else seats.split(",")
    if isinstance(players, list) and len(players) == 1:
        raise SetupError(
            f"Give players as a number from 3 to 6, or characters with commas, not {quoted(seats)}."
        )
    dealt = Game(players, parse_seed(asked.get("seed", "")))
    bots = {player: "novice" for player in dealt.players if player != dealt.to_act}
    return Game(players, dealt.reveal().seed, bots=bots)
