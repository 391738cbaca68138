"""The screen for someone who comes back to a site, where their browser has kept their work.

A browser keeps the last address of each kind of screen, the newest first. So a puzzle in one tab
never overwrites the notes of a real table in another. It keeps more than one of a kind if two tabs
have each gone their own way. A link is shown in front of all that work.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from ..model.errors import ClueError
from ..puzzles.attempt import Attempt, marked, marks_on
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
    return replace(_in_front(asked, earlier), alert=asked.alert or earlier.alert)


def _kept_screen(kept: Sequence[str], fresh_seed: int) -> Screen:
    """The newest screen, with each part as it was when that part was last showing."""
    newest, work, alert = Screen(), Screen(), ""
    for address in reversed(kept):
        try:
            newest = from_address(address, fresh_seed)
        except ClueError as error:
            alert = f"Some work that this browser had kept could not be opened. {error}"
            continue
        alert = newest.alert or alert
        if (part := _PARTS.get(newest.showing)) and not _is_old_copy(newest, work):
            work = replace(work, **{part: getattr(_in_front(newest, work), part)})
    games = tuple(map(_covered, work.games))
    return replace(
        newest, games=games, real_table=work.real_table, puzzles=work.puzzles, alert=alert
    )


def _is_old_copy(screen: Screen, work: Screen) -> bool:
    """Whether a forgotten tab has been touched, after another went further."""
    if screen.showing == "game":
        return all(_is_among(game, work.games) for game in screen.games)
    lines, further = screen.real_table.lines, work.real_table.lines
    return screen.showing == "real table" and lines == further[: len(lines)] != further


def _covered(game: OpenGame) -> OpenGame:
    """Whoever comes back to a shared screen may not be the one whose cards were showing."""
    if not game.at_screen:
        return game
    return replace(game, at_screen=None, sheet=replace(game.sheet, selected=None))


def _in_front(front: Screen, back: Screen) -> Screen:
    """One screen, with a way back to the work of another."""
    return replace(
        front,
        games=_games(front, back),
        real_table=_real_table(front.real_table, back.real_table),
        puzzles=_puzzles(front, back.puzzles),
    )


def _games(front: Screen, back: Screen) -> tuple[OpenGame, ...]:
    """Those behind become earlier games."""
    if not front.games:
        return back.games
    others = (game for game in back.games if not _is_among(game, front.games))
    lines = {each.number: each for game in others for each in back.lineage(game)}
    return Screen(games=tuple(lines.values())).with_new(front.games).games if lines else front.games


def _is_among(game: OpenGame, others: Sequence[OpenGame]) -> bool:
    """Whether another game has all of its moves, marks and guesses."""
    return any(
        other.record.until(len(game.record.played)) == game.record
        and all(mark in other.sheet.marks for mark in game.sheet.marks)
        and all(guess in other.sheet.guesses for guess in game.sheet.guesses)
        for other in others
    )


def _real_table(front: RealTable, back: RealTable) -> RealTable:
    """The notes behind come back with Undo."""
    if front == RealTable():
        return back
    if not back.lines or front.lines == back.lines:
        return front
    if front.lines:
        return replace(front, undo=begun(back, front.lines).undo)
    setup = front.setup and replace(front.setup, new_deal=True)
    return replace(back, setup=setup, edition=front.edition or back.edition)


def _puzzles(front: Screen, back: Puzzles) -> Puzzles:
    """A puzzle that was begun is as it was left, unless the one in front has work of its own."""
    if not front.puzzles.opened:
        choosing = back.choosing or front.showing == "puzzle"
        return replace(back, choosing=choosing, players=front.puzzles.players or back.players)
    begun_here = {each.recipe: each.attempt for each in back.opened}
    opened = [_over(each, begun_here.pop(each.recipe, Attempt())) for each in front.puzzles.opened]
    every = Puzzles((*opened, *(OpenPuzzle(*each) for each in begun_here.items())))
    return replace(front.puzzles, opened=every.at(opened[0].recipe).opened)


def _over(front: OpenPuzzle, back: Attempt) -> OpenPuzzle:
    """The marks behind come back with Undo."""
    if front.attempt == Attempt():
        return replace(front, attempt=back)
    if back.sheet in ("", front.attempt.sheet):
        return front
    solver = front.recipe.solver
    marks = {
        **dict.fromkeys(marks_on(solver, back.sheet), ""),
        **marks_on(solver, front.attempt.sheet),
    }
    return replace(front, attempt=replace(front.attempt, undo=marked(solver, back, marks).undo))
