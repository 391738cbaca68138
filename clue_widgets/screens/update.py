"""The one function that applies an intent to a screen. It changes nothing itself."""

from typing import Any, Literal, TypeAlias, cast

from msgspec.structs import replace

from ..model.edition import from_stored
from ..model.errors import ClueError
from ..model.options import STANDARD
from ..render.sheet import Spot
from ..session.codes import to_code
from .address.file import opened_edition, opened_file, opened_puzzle, saved_file
from .address.query import to_address
from .deal import table_query
from .game.state import OpenGame, Views, opened
from .game.update import branched, dealt_again, shared_deal, shared_position, update_game
from .game.viewer import view_on_show, viewer
from .gifts import Download, Gift, JoinPage, Share, join_path
from .openings import at_puzzle
from .picture import Intent
from .play.form import Act
from .puzzle.update import update_puzzles
from .real_table.update import update_real_table, with_cards_of
from .sheet.state import Sheet, spot_of
from .start import dealt, update_start, with_edition
from .state import Screen

Effect: TypeAlias = Act | Gift | Literal["step a bot", "keep the bots"] | None
"""What is to be done outside the screen. A new game keeps the very bots of the last, if asked."""


def update(screen: Screen, intent: Intent, views: Views, fresh_seed: int) -> tuple[Screen, Effect]:
    """The screen after an intent that its picture offered.

    `views` are those of its first game, and `fresh_seed` deals any game that needs a new deal.
    """
    try:
        return _applied(replace(screen, overlay="", refusal=""), intent, views, fresh_seed)
    except ClueError as error:
        if intent.do.startswith("open"):
            return replace(screen, alert=f"That file was not opened. {error}"), None
        if intent.do.startswith(("share", "download")):
            return replace(screen, alert=str(error)), None
        return replace(screen, refusal=str(error)), None


def _applied(screen: Screen, intent: Intent, views: Views, seed: int) -> tuple[Screen, Effect]:
    match intent.do.split(":"):
        case ["go", name]:
            return replace(
                _with_edition_carried(screen, name), showing=cast(Any, name), alert=""
            ), None
        case ["dismiss"]:
            return replace(screen, alert=""), None
        case ["open"]:
            return opened_file(screen, intent.file), None
        case ["open", "edition"]:
            return opened_edition(screen, intent.file), None
        case ["open", "puzzle"]:
            return opened_puzzle(screen, intent.file), None
        case ["overlay", name]:
            screen = replace(screen, overlay=cast(Any, name))
    if screen.showing == "game":
        return _in_game(screen, intent, views, seed)
    if screen.showing == "real table":
        if intent.do == "download":
            return screen, Download("case-notes.txt", str(screen.real_table.casebook))
        return replace(screen, real_table=update_real_table(screen.real_table, intent)), None
    if screen.showing == "puzzle":
        if intent.do == "edition":
            return replace(screen, start=update_start(screen.start, intent)), None
        if intent.do == "share" and (first := screen.puzzles.on_screen):
            return screen, Share(to_address(at_puzzle(first.recipe)))
        puzzles, gift = update_puzzles(screen.puzzles, intent, screen.start.edition, seed)
        return replace(screen, puzzles=puzzles), gift
    if intent.do == "friends:join":
        return screen, JoinPage("")
    if intent.do == "class" and screen.start.edition:
        game_code = to_code(dealt(screen.start, True, seed))
        return screen, JoinPage(join_path("class", {"game": game_code, "invite": "1"}))
    if intent.do == "class":
        return screen, JoinPage("class")
    if intent.do == "friends:new":
        form = screen.start
        setup = dealt(replace(form, seed=""), False, seed).setup
        query = table_query(setup.players, setup.rules)
        query |= {"deal": form.deal} if form.deal.strip() else {}
        return screen, JoinPage(join_path("new", query))
    if intent.do.partition(":")[0] != "play":
        return replace(screen, start=update_start(screen.start, intent)), None
    projector = intent.do == "play:projector"
    game = opened(dealt(screen.start, projector, seed), projector)
    if not projector:
        level, speed = screen.start.level, screen.start.speed
        if screen.games and not (last := screen.games[0].in_play()).projector:
            level, speed = last.sheet.level, last.speed
        game = replace(game, sheet=Sheet(level), speed=speed)
    return screen.with_new([game]), None


def _with_edition_carried(screen: Screen, to: str) -> Screen:
    """A game's edition goes on to the start screen, and that one's to an empty real table."""
    if (screen.showing, to) == ("game", "start"):
        if (edition := screen.games[0].record.setup.rules.edition) != STANDARD:
            return replace(screen, start=with_edition(screen.start, edition))
    elif to == "real table" and screen.start.edition and not screen.real_table.lines:
        table = with_cards_of(screen.real_table, from_stored(screen.start.edition))
        return replace(screen, real_table=table)
    return screen


def _in_game(screen: Screen, intent: Intent, views: Views, seed: int) -> tuple[Screen, Effect]:
    game = screen.games[0]
    match intent.do.split(":"):
        case ["game", number]:
            return screen.switched_to(int(number)), None
        case ["again"]:
            return screen.with_new([dealt_again(game, views, seed)]), "keep the bots"
        case ["branch"]:
            branch = replace(branched(game, views), number=-1)
            return screen.with_game(game.in_play()).with_new([branch]), "keep the bots"
        case ["step"]:
            return screen, "step a bot"
        case ["class"]:
            return screen, _to_class(game, views, None)
        case ["poll"]:
            return screen, _to_class(game, views, game.sheet.selected)
        case ["cell", where] if game.sheet.level == "ask":
            return screen, _to_class(game, views, spot_of(where, view_on_show(game, views)))
        case ["share", "deal"]:
            return screen, _share(shared_deal(game))
        case ["share", "position"]:
            return screen, _share(shared_position(game, views))
        case ["download", "game"]:
            return screen, Download("clue-game.json", saved_file(screen))
        case ["download", "notes"]:
            return screen, Download("case-notes.txt", str(view_on_show(game, views).notes))
    game, act = update_game(game, intent, views)
    return screen.with_game(game), act


def _to_class(game: OpenGame, views: Views, cell: Spot | None) -> JoinPage:
    """The teacher's page, with the moment on show, and a poll on any cell."""
    record = game.record.until(game.moment) if game.mode == "replay" else game.record
    query = {"game": to_code(record)} | ({"seat": seat} if (seat := viewer(game, views)) else {})
    query |= dict(zip(("card", "holder"), cell or (), strict=False))
    return JoinPage(join_path("class", query))


def _share(game: OpenGame) -> Share:
    return Share(to_address(Screen("game", (game,))), to_code(game.record))
