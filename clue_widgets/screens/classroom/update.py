"""What an intent does to a teacher's screen, and what it asks of the class."""

from typing import Any, TypeAlias, cast, get_args
from urllib.parse import parse_qsl

from msgspec.structs import replace

from ...model.edition import stored
from ...model.options import Rules
from ...model.seeds import fresh_seed
from ...puzzles.recipe import Recipe
from ...session.classroom import requests
from ...session.classroom.lesson_polls import lesson_poll
from ...session.classroom.question import ReadyPoll, free_poll
from ...session.classroom.record import ClassGame, Seating
from ...session.classroom.view import TeacherView
from ...session.game import Game
from ...session.match.record import Cap
from ...session.match.requests import LONGEST_TEXT
from ..choices import sizes
from ..gifts import Copy
from ..match.invite import Invite
from ..picture import Intent
from ..sheet.state import spot_of
from .state import TeacherScreen, edition_on_show, seated_for
from .student import typed_chance


class Export:
    """The class's CSV is to be downloaded."""


Effect: TypeAlias = requests.ClassRequest | Copy | Export | None


def teacher_link(view: TeacherView, invite: Invite) -> str:
    """Its token follows a #, so that no server or proxy logs it."""
    return f"{invite.link}/teach#{view.token}"


def update_teacher(
    screen: TeacherScreen, intent: Intent, view: TeacherView, invite: Invite
) -> tuple[TeacherScreen, Effect]:
    """The screen after an intent that its picture offered, or a ClueError."""
    closed, given = replace(screen, overlay="", selected=None), dict(parse_qsl(intent.value))
    match intent.do.split(":"):
        case ["overlay", name]:
            return replace(closed, overlay=cast(Any, name)), None
        case ["dismiss"]:
            return screen, None
        case ["student" | "removing" as name, number]:
            return replace(screen, overlay=cast(Any, name), student=int(number)), None
        case ["rename", number]:
            name = given.get("name", "")[:LONGEST_TEXT]
            return replace(screen, overlay="students"), requests.Rename(int(number), name)
        case ["remove", number]:
            return replace(screen, overlay="students"), requests.RemoveStudent(int(number))
        case ["lock", on]:
            return screen, requests.Arrange(is_locked=on == "on")
        case ["copy"]:
            return screen, Copy(invite.link)
        case ["copy", "teacher"]:
            return closed, Copy(teacher_link(view, invite), is_secret=True)
        case ["download"]:
            return screen, Export()
        case ["another round"]:
            return replace(screen, is_seating=True), None
        case ["seating", what, place]:
            return replace(screen, seating=_chosen(screen, view, what, int(place))), None
        case ["seat class", _]:
            return replace(closed, is_seating=False), requests.SeatClass(screen.next_seating(view))
        case ["cell", where] if view.game and view.seen:
            spot = spot_of(where, view.seen)
            if view.game.level == "ask":
                return closed, requests.AskCell(*spot)
            return replace(closed, selected=spot, explained_in=view.game), None
    return closed, _request(intent, given, view)


def _request(
    intent: Intent, given: dict[str, str], view: TeacherView
) -> requests.ClassRequest | None:
    match intent.do.split(":"):
        case ["show", what]:
            return requests.Arrange(showing=cast(Any, what))
        case ["leaderboard", on]:
            return requests.Arrange(has_leaderboard=on == "on")
        case ["lesson", number]:
            return requests.Ask(*lesson_poll(int(number)))
        case ["ask"]:
            return requests.Ask(*_own_poll(given))
        case ["puzzle", level]:
            recipe = Recipe(int(level), fresh_seed(), edition=stored(edition_on_show(view)))
            return requests.GivePuzzle(recipe, view.puzzle.hints if view.puzzle else True)
        case ["hints", number, on]:
            return requests.AllowHints(int(number), on == "on")
        case ["solution", number]:
            return requests.RevealPuzzle(int(number))
        case ["stage", number, stage]:
            return requests.SetStage(int(number), cast(Any, stage))
        case ["revote", number]:
            return requests.Revote(int(number))
        case ["deal"]:
            rules = Rules(board=False, edition=edition_on_show(view))
            game = Game(min(3, max(map(int, sizes(rules)))), rules=rules, bots="novice")
            return requests.ShowGame(ClassGame(game.code, game.to_act))
        case ["seat"] if view.game:
            return requests.ShowGame(replace(view.game, seat=intent.value or None))
        case ["level"] if view.game:
            return requests.ShowGame(replace(view.game, level=cast(Any, intent.value)))
        case ["step" | "turn" as far]:
            return requests.StepGame(whole_turn=far == "turn")
        case ["vote"]:
            return requests.OpenVote()
        case ["stand in", table, seat]:
            return requests.StandIn(int(table), seat)
        case ["end tables"]:
            return requests.EndTables()
        case ["stop teaching"]:
            return requests.StopTeaching()
        case ["delete"]:
            return requests.Delete()
    return None


def _own_poll(given: dict[str, str]) -> ReadyPoll:
    """On the form, a choice can also be named by its line."""
    choices = [line.strip() for line in given.get("choices", "").splitlines() if line.strip()]
    typed = given.get("answer", "").strip()
    answer: object = typed or None
    if typed and not choices:
        answer = typed_chance(typed)
    elif typed not in choices:
        answer = {str(line): choice for line, choice in enumerate(choices, 1)}.get(typed, answer)
    return free_poll(given.get("question", ""), choices or None, answer)


def _chosen(screen: TeacherScreen, view: TeacherView, what: str, place: int) -> Seating:
    rules = (seating := screen.next_seating(view)).rules.rules()
    if what == "edition":
        return seated_for(seating, screen.editions(view)[place], bool(rules.board))
    if what == "seats":
        seating = replace(seating, seats=int(list(sizes(rules))[place]))
        return seated_for(seating, rules.edition, bool(rules.board))
    if what == "board":
        return seated_for(seating, rules.edition, board=not place)
    if what == "deal":
        return replace(seating, same_deal=bool(place))
    return replace(seating, sheet=get_args(Cap)[place], hints=get_args(Cap)[place] == "odds")
