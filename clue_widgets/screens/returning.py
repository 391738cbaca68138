"""The screen for someone who comes back to a site, where their browser has kept their work.

A browser keeps the last address of each kind of screen, the newest first. So a puzzle in one tab
never overwrites the notes of a real table in another. A link is shown in front of that work.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from ..model.errors import ClueError
from .address.query import from_address, is_link
from .game.state import OpenGame
from .openings import at_link
from .puzzle.state import OpenPuzzle, Puzzles
from .real_table.state import RealTable
from .real_table.update import begun
from .state import Screen

_PARTS = {"game": "games", "real table": "real_table", "puzzle": "puzzles"}


def on_return(address: str, kept: Sequence[str], fresh_seed: int) -> Screen:
    """Where an address leads or, if it asks for nothing, where the person was last."""
    earlier = _kept_screen(kept, fresh_seed)
    if not is_link(address) or address in kept[:1]:
        return earlier
    asked = at_link(address, fresh_seed)
    return replace(
        asked,
        games=_games(asked, earlier),
        real_table=_real_table(asked.real_table, earlier.real_table),
        puzzles=_puzzles(asked, earlier.puzzles),
        alert=asked.alert or earlier.alert,
    )


def _kept_screen(kept: Sequence[str], fresh_seed: int) -> Screen:
    screens, alert = [], ""
    for address in kept:
        try:
            screens.append(from_address(address, fresh_seed))
            alert = alert or screens[-1].alert
        except ClueError as error:
            alert = f"Some work that this browser had kept could not be opened. {error}"
    parts = {part: getattr(s, part) for s in screens if (part := _PARTS.get(s.showing))}
    return replace(screens[0] if screens else Screen(), alert=alert, **parts)


def _games(asked: Screen, earlier: Screen) -> tuple[OpenGame, ...]:
    """The link's games, and then those kept that it does not have."""
    if not asked.games:
        return earlier.games

    def unnumbered(game: OpenGame) -> OpenGame:
        return replace(game, number=0, original=None)

    linked = list(map(unnumbered, asked.games))
    others = (game for game in earlier.games if unnumbered(game) not in linked)
    lines = {each.number: each for game in others for each in earlier.lineage(game)}
    return Screen(games=tuple(lines.values())).with_new(asked.games).games if lines else asked.games


def _real_table(asked: RealTable, earlier: RealTable) -> RealTable:
    """Notes that a link replaces come back with Undo."""
    if asked == RealTable():
        return earlier
    if not earlier.lines or asked.lines == earlier.lines:
        return asked
    if asked.lines:
        return replace(asked, undo=begun(earlier, asked.lines).undo)
    setup = asked.setup and replace(asked.setup, new_deal=True)
    return replace(earlier, setup=setup, edition=asked.edition or earlier.edition)


def _puzzles(asked: Screen, earlier: Puzzles) -> Puzzles:
    """A link to a puzzle that was begun here finds it as it was left."""
    linked = asked.puzzles
    if not linked.opened:
        return replace(earlier, choosing=earlier.choosing or asked.showing == "puzzle")
    worked = {each.recipe: each for each in linked.opened if each != OpenPuzzle(each.recipe)}
    opened = (*worked.values(), *(each for each in earlier.opened if each.recipe not in worked))
    return replace(linked, opened=Puzzles(opened).at(linked.opened[0].recipe).opened)
