"""The screens that the app can open on."""

from collections.abc import Collection

from msgspec.structs import replace

from ..deduce import Notes
from ..deduce.casebook import Casebook
from ..model.edition import Edition
from ..model.errors import ClueError, NotesError
from ..model.names import quoted
from ..puzzles.recipe import Recipe
from ..session.history import GameRecord
from ..session.match.names import read_server
from .address.query import from_address, to_address
from .game.state import OpenGame
from .game.update import replaying
from .puzzle.state import Puzzles
from .real_table.state import RealTable, lines_of
from .real_table.update import with_cards_of
from .state import Screen


def at_link(address: str, fresh_seed: int) -> Screen:
    """Where a link leads or, if it is bad, the start screen with the reason."""
    try:
        return from_address(address, fresh_seed)
    except ClueError as error:
        return Screen(refusal=f"That link cannot be played. {error}")


def at_game(record: GameRecord, humans: Collection[str]) -> Screen:
    """A game, with these seats played by clicking."""
    game = OpenGame(record, tuple(player for player in record.setup.players if player in humans))
    return Screen("game", (game.paced("normal"),))


def at_replay(
    record: GameRecord, humans: Collection[str], seat: str | None, reveal: bool
) -> Screen:
    """The start of a game's replay, as a seat saw it."""
    screen = at_game(record, humans)
    game = replace(screen.games[0], seat=seat, revealed=record.setup.players * reveal)
    return screen.with_game(replaying(game))


def at_puzzle(recipe: Recipe) -> Screen:
    """A puzzle, with a blank sheet."""
    return Screen("puzzle", puzzles=Puzzles().at(recipe))


def puzzle_link(server: str, recipe: Recipe) -> str:
    """The whole link that opens on a puzzle."""
    return f"{read_server(server)[0]}?{to_address(at_puzzle(recipe))}"


def at_real_table(notes: Notes | str | None, edition: Edition | None = None) -> Screen:
    """The companion for a real table, empty or holding some notes, with any edition's cards."""
    if not isinstance(edition, Edition | None):
        raise NotesError(f"Give the edition as an Edition, not {quoted(edition)}.")
    table = with_cards_of(RealTable(), edition) if edition else RealTable()
    if notes is not None:
        casebook = (
            Casebook.parse(str(notes))
            if isinstance(notes, Notes)
            else Casebook.parse(notes, edition)
        )
        table = RealTable(lines_of(casebook), edition=table.edition)
    return Screen("real table", real_table=table)
