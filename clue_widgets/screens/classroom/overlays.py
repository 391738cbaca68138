"""What lies over the teacher's screen: the menu, the questions to ask, and the students."""

from ...model.names import counted
from ...puzzles.levels import LEVELS
from ...render.markup import Content, Html, picture, tag
from ...session.classroom.lesson_polls import LESSONS
from ...session.classroom.view import TeacherView
from ...session.match.names import name_key
from ..match.invite import Invite, qr_code
from ..match.lobby import name_field
from ..parts import menu, overlay
from ..picture import Panel
from .state import TeacherScreen
from .update import teacher_link


def teacher_overlay(screen: TeacherScreen, view: TeacherView, invite: Invite) -> Panel:
    """The one that is open, if any."""
    match screen.overlay:
        case "menu":
            return overlay("Menu", (menu(_commands(view)), _unended(view)))
        case "ask":
            return overlay("Ask the class", (_unrevealed(view), _questions(view)))
        case "students":
            return overlay(counted(len(view.names), "student"), _students(view))
        case "student":
            return overlay("Rename or remove", _student(screen.student, view.names[screen.student]))
        case "removing":
            words = "Their answers are deleted too. Only a lock keeps them from joining again."
            commands = {"Yes, remove": f"remove:{screen.student}"}
            return overlay(f"Remove {view.names[screen.student]}?", _confirm(words, commands))
        case "deal":
            return overlay(
                "A new deal?", _confirm("This game will be lost.", {"Yes, deal": "deal"})
            )
        case "link":
            return overlay("The teacher’s link", _link(teacher_link(view, invite)))
        case "end":
            words = "Tables that have not finished will stop, and cannot go on."
            return overlay("End the round?", _confirm(words, {"Yes, end it": "end tables"}))
        case "delete":
            words = "Every name, answer, score and match of this class will be gone for good."
            commands = {"Download the CSV first": "download", "Yes, delete it": "delete"}
            return overlay("Delete this class?", (_confirm(words, commands), _unended(view)))
    return overlay()


def _confirm(words: str, commands: dict[str, str]) -> Content:
    return tag("p", words), menu(commands)


def _unrevealed(view: TeacherView) -> Html | None:
    words = "The last poll has answers, but gives no points unless you reveal it first."
    is_due = view.poll and any(view.poll.answered) and not view.poll.outcome
    return tag("p.refusal", words) if is_due else None


def _unended(view: TeacherView) -> Html | None:
    words = "The CSV will have this round of tables only once you have ended it."
    return tag("p.minor", words) if view.tables and view.tables.results is None else None


def _lock(view: TeacherView) -> dict[str, str]:
    return {"Unlock the class": "lock:off"} if view.is_locked else {"Lock the class": "lock:on"}


def _commands(view: TeacherView) -> dict[str, str]:
    return {
        "Students (shows their names)": "overlay:students",
        **_lock(view),
        "Copy the students’ link": "copy",
        "Teacher’s link": "overlay:link",
        "Download the CSV": "download",
        "Delete this class…": "overlay:delete",
    }


def _questions(view: TeacherView) -> Content:
    is_open = view.puzzle and not view.puzzle.is_revealed
    lessons = {f"{n}. {title}": f"lesson:{n}" for n, title in enumerate(LESSONS, 1)}
    puzzles = (
        tag("button.chip", f"Level {level}", title=needs, data_do=f"puzzle:{level}")
        for level, needs in LEVELS.items()
    )
    fields = {
        "Question": tag("input", name="question", required=True, maxlength=600, autocomplete="off"),
        "Up to 8 choices, one a line. With none, it asks for a chance.": tag(
            "textarea", name="choices", rows=3, maxlength=1000
        ),
        "Any right answer, or its line’s number. The room may see it.": tag(
            "input", name="answer", maxlength=120, autocomplete="off"
        ),
    }
    labels = (tag("label.field", label, field) for label, field in fields.items())
    return tag(
        "div.questions",
        tag(
            "div.stack",
            tag("div.caption", "A lesson’s opening guess"),
            menu(lessons),
            tag("div.caption", "About a game"),
            menu({"Click a cell of its sheet": "show:game"}),
            tag("div.caption", "A new puzzle, which ends the open one" if is_open else "A puzzle"),
            tag("div.toggles", puzzles),
        ),
        tag(
            "form.stack",
            tag("div.caption", "Your own"),
            labels,
            tag("button.submit", "Ask"),
            data_do="ask",
        ),
    )


def _students(view: TeacherView) -> Content:
    def student(number: int) -> Html:
        away = tag("small", "away") if number not in view.here else None
        return tag("button.item", tag("bdi", view.names[number]), away, data_do=f"student:{number}")

    numbers = sorted(view.names, key=lambda number: name_key(view.names[number]))
    words = "Choose a student to rename or remove." if numbers else "Nobody has joined yet."
    return tag("p", words), tag("div.menu.roster", map(student, numbers))


def _student(number: int, name: str) -> Content:
    form = tag(
        "form.stack",
        name_field(name, "Name"),
        tag("button.submit", "Rename"),
        data_do=f"rename:{number}",
    )
    return form, menu({"Remove…": f"removing:{number}", "Back to the list": "overlay:students"})


def _link(link: str) -> Content:
    words = (
        "It brings this class back on any device, and whoever has it can see and delete "
        "everything. Keep a copy. Opened on your phone, it makes a remote control for this screen."
    )
    code = picture(qr_code(link), "QR code of the teacher’s link", "qr")
    commands = {
        "Copy it, without showing it": "copy:teacher",
        "Sign this device out": "stop teaching",
    }
    scan = tag(
        "details", tag("summary", "Show it as a QR code. Turn the projector off first."), code
    )
    return _confirm(words, commands), scan
