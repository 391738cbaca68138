"""A student's phone: what its taps ask of the class, and what it shows."""

import re
from urllib.parse import parse_qsl

from msgspec import Struct
from msgspec.structs import replace

from ...model.errors import ClueError
from ...model.names import counted, quoted
from ...model.numerals import read_number
from ...render.markup import tag
from ...session.classroom.requests import Attend, GiveAnswer
from ...session.classroom.roster import LOCKED
from ...session.classroom.view import OwnTable, StudentView
from ...session.match.requests import LONGEST_TEXT
from ..match.lobby import name_field
from ..parts import bar, refusal_panel
from ..picture import Box, Intent, Panel, box, panel
from .own_poll import own_poll, status
from .puzzle import own_puzzle

_ANSWER = re.compile(r"answer:([0-9]{1,4}):([0-9])(?::([0-9]))?")
_BARE_NUMBER = re.compile(r"\s*\d+([.,]\d*)?\s*")


class StudentScreen(Struct, frozen=True):
    """The little that is a phone's own."""

    had_joined: bool = False
    asked: tuple[int, ...] = ()
    """The poll and round that were open last, and the last puzzle."""
    refusal: str = ""


def followed(screen: StudentScreen, view: StudentView) -> StudentScreen:
    """The screen as the class now stands. A refusal lasts until the next question."""
    asked: tuple[int, ...] = (view.poll.number, len(view.poll.answers)) if view.poll else (0, 0)
    asked += (view.puzzle.number if view.puzzle else 0,)
    refusal = screen.refusal if asked == screen.asked else ""
    return replace(
        screen, had_joined=screen.had_joined or bool(view.name), asked=asked, refusal=refusal
    )


def is_answer(intent: Intent) -> bool:
    """Whether an intent answers some poll, open or not."""
    return bool(_ANSWER.fullmatch(intent.do))


def request_of(intent: Intent) -> Attend | GiveAnswer:
    """What an intent asks of the class."""
    given = dict(parse_qsl(intent.value))
    if not (found := _ANSWER.fullmatch(intent.do)):
        return Attend(given.get("name", "")[:LONGEST_TEXT])
    value = float(found[3]) if found[3] else typed_chance(given.get("chance", ""))
    return GiveAnswer(int(found[1]), int(found[2]), value)


def typed_chance(typed: str) -> float:
    """Beside a slider in percent, 25 can only mean 25%."""
    if not typed.strip():
        raise ClueError("Move the slider, or type a chance such as 25% or 1/4.")
    chance = read_number(typed)
    if chance >= 1 and _BARE_NUMBER.fullmatch(typed):
        if chance == 1:
            raise ClueError("That could be 1% or 100%. Type one of those.")
        chance /= 100
    if not 0 <= chance <= 1:
        raise ClueError(f"A chance is from 0% to 100%, and {quoted(typed)} is not.")
    return float(chance)


def page_title(view: StudentView) -> str:
    """What the browser's tab says."""
    is_due = view.poll and view.poll.stage == "open" and view.poll.answers[-1] is None
    return "● A question – Clue" if is_due else "Clue"


def draw_student(screen: StudentScreen, view: StudentView) -> Box:
    """Whatever the class is doing, except a game at a table."""
    refused = refusal_panel(screen.refusal)
    name, top = "phone", bar("Clue", panel("own-name", view.name and tag("bdi", view.name)))
    if view.puzzle and view.activity == "puzzle":
        return box("app", own_puzzle(view.puzzle, top, refused))
    if not view.name:
        parts = _joining(screen, view, refused)
    elif view.poll and view.activity == "poll":
        # A new question is a new screen, which starts at its top.
        name, parts = f"poll-{view.poll.number} phone", own_poll(view.poll, refused)
    else:
        parts = [status(*_waiting(view)), refused]
    return box("app", box(name, top, *parts))


def _joining(screen: StudentScreen, view: StudentView, refused: Panel) -> list[Panel]:
    title = "You are no longer in this class" if screen.had_joined else "Join the class"
    if view.is_locked:
        return [status(title, LOCKED)]
    about = "Your teacher will see your name and your answers. Give the name that they know you by."
    form = tag("form.stack", name_field(""), tag("button.submit", "Join"), data_do="attend")
    return [status(title, about), refused, panel("joining card-like", form)]


def _waiting(view: StudentView) -> tuple[str, ...]:
    if view.table:
        return _round_ended(view.table)
    namesake = (
        f"Someone here has that name already, so you are {view.name}. Your teacher can change it."
    )
    then = "Watch the projector." if view.activity == "game" else "Keep this page open."
    return "You are in", f"{then} The next question will appear here.", namesake * view.is_namesake


def _round_ended(own: OwnTable) -> tuple[str, ...]:
    return (
        "The round is over",
        own.solution and f"It was {own.solution}.",
        "" if own.turns is None else f"Your table played {counted(own.turns, 'turn')}.",
        "" if own.bits is None else f"You gained {own.bits:.1f} bits about the envelope.",
    )
