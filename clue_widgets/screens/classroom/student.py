"""A student's phone: joining, answering, and seeing how it went."""

import re
from urllib.parse import parse_qsl

from msgspec import Struct
from msgspec.structs import replace

from ...deduce import percent
from ...deduce.guessing import brier
from ...model.errors import ClueError
from ...model.names import counted, quoted
from ...model.numerals import read_number
from ...render.markup import Content, Html, tag
from ...session.classroom.pictures import reasons
from ...session.classroom.question import AnswerKey
from ...session.classroom.requests import Attend, GiveAnswer
from ...session.classroom.roster import LOCKED
from ...session.classroom.scores import exact_chance, naive_answer, points_for, score
from ...session.classroom.view import OwnPoll, OwnTable, StudentView
from ...session.match.requests import LONGEST_TEXT
from ..match.lobby import name_field
from ..parts import bar
from ..picture import Box, Intent, Panel, box, panel
from ..sheet.guesses import chance_bars
from .evidence import whole_evidence

_ANSWER = re.compile(r"answer:([0-9]{1,4}):([0-9])(?::([0-9]))?")
_BARE_NUMBER = re.compile(r"\s*\d+([.,]\d*)?\s*")


class StudentScreen(Struct, frozen=True):
    """The little that is a phone's own."""

    had_joined: bool = False
    asked: tuple[int, int] = (0, 0)
    """The poll and round that were open last."""
    refusal: str = ""


def followed(screen: StudentScreen, view: StudentView) -> StudentScreen:
    """The screen as the class now stands. A refusal lasts until the next question."""
    asked = (view.poll.number, len(view.poll.answers)) if view.poll else (0, 0)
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
    refused = panel(
        "refused", screen.refusal and tag("p", screen.refusal, data_reveal=True), role="alert"
    )
    name = "phone"
    if not view.name:
        parts = _joining(screen, view, refused)
    elif view.poll and view.activity == "poll":
        # A new question is a new screen, which starts at its top.
        name, parts = f"poll-{view.poll.number} phone", _poll(view.poll, refused)
    else:
        parts = [_status(*_waiting(view)), refused]
    return box(
        "app",
        box(name, bar("Clue", panel("own-name", view.name and tag("bdi", view.name))), *parts),
    )


def _status(title: str, *words: Content) -> Panel:
    lines = (tag("p", each) for each in words if each)
    return panel(
        "status", tag("h2", title), lines, role="status", aria_live="polite", tabindex="-1"
    )


def _joining(screen: StudentScreen, view: StudentView, refused: Panel) -> list[Panel]:
    title = "You are no longer in this class" if screen.had_joined else "Join the class"
    if view.is_locked:
        return [_status(title, LOCKED)]
    about = "Your teacher will see your name and your answers. Give the name that they know you by."
    form = tag("form.stack", name_field(""), tag("button.submit", "Join"), data_do="attend")
    return [_status(title, about), refused, panel("joining card-like", form)]


def _waiting(view: StudentView) -> tuple[str, ...]:
    if view.table:
        return _round_ended(view.table)
    namesake = (
        f"Someone here has that name already, so you are {view.name}. Your teacher can change it."
    )
    then = "Watch the projector." if view.activity == "game" else "Keep this page open."
    return "You are in", f"{then} The next question will appear here.", namesake * view.is_namesake


def _round_ended(own: OwnTable) -> tuple[str, ...]:
    figures = f"Your table played {counted(own.turns, 'turn')}. You gained {own.bits:.1f} bits."
    return (
        "The round is over",
        own.solution and f"It was {own.solution}.",
        figures * bool(own.table),
    )


def _poll(poll: OwnPoll, refused: Panel) -> list[Panel]:
    question, is_open = poll.question, poll.stage == "open"
    again = "Talk it over with a neighbour, then answer again." * (
        is_open and len(poll.answers) > 1
    )
    form = (_choices if question.choices else _slider)(poll) if is_open else None
    return [
        _status(question.text, question.detail, again and tag("b", again)),
        panel("answering", form),
        refused,
        panel("own-answer", _own_answer(poll), role="status", aria_live="polite"),
        panel("verdict card-like", _verdict(poll, poll.key) if poll.key else None),
        panel("clues card-like", whole_evidence(question.evidence) if question.evidence else None),
    ]


def _do(poll: OwnPoll) -> str:
    return f"answer:{poll.number}:{len(poll.answers)}"


def _words(poll: OwnPoll, answer: float) -> str:
    choices = poll.question.choices
    return choices[int(answer)] if choices else percent(answer, 1).replace(".0%", "%")


def _choices(poll: OwnPoll) -> Html:
    buttons = (
        tag(
            "button.chip",
            choice,
            data_do=f"{_do(poll)}:{n}",
            aria_pressed=str(n == poll.answers[-1]).lower(),
        )
        for n, choice in enumerate(poll.question.choices)
    )
    return tag("div.choices", buttons, role="group", aria_label="Your answer")


def _slider(poll: OwnPoll) -> Html:
    last = poll.last_answer
    slider = tag(
        "input",
        type="range",
        min=0,
        max=100,
        value=50 if last is None else round(100 * last),
        aria_label="Your chance, in percent",
        data_fills="chance",
    )
    typed = tag(
        "input",
        name="chance",
        value="" if last is None else _words(poll, last).lstrip("<>"),
        placeholder="% or a fraction",
        aria_label="Or type your chance",
        autocomplete="off",
        enterkeyhint="send",
        maxlength=40,
    )
    ends = tag(
        "div.ends", tag("span", "0%"), tag("span", "50%"), tag("span", "100%"), aria_hidden="true"
    )
    row = tag("div.typed", typed, tag("button.submit", "Send"))
    return tag(f"form.chance.{'untouched' * (last is None)}", slider, ends, row, data_do=_do(poll))


def _own_answer(poll: OwnPoll) -> Content:
    now, last = poll.answers[-1], poll.last_answer
    if poll.key:
        return None
    if poll.stage == "closed":
        own = "You did not answer." if last is None else f"Your answer: {_words(poll, last)}."
        return tag("p", tag("b", "Answers are closed."), f" {own}")
    if now is not None:
        saved = tag("b", f"✓ Your answer: {_words(poll, now)}.")
        return tag("p.saved", saved, " You can change it until the poll closes.")
    if last is None:
        return None
    return tag("p", f"Your first answer was {_words(poll, last)}. It stands unless you change it.")


def _verdict(poll: OwnPoll, key: AnswerKey) -> Content:
    first, last, choices = poll.answers[0], poll.last_answer, poll.question.choices
    facts: list[Content] = [tag("p", "You did not answer.")] * (last is None)
    if choices:
        named = {"First answer": first if first != last else None, "Your answer": last}
        named |= {"Right answer": key.choice, "Played": poll.played}
        facts += [
            tag("p", f"{k}: ", tag("b", _worth(poll, key, v)))
            for k, v in named.items()
            if v is not None
        ]
    else:
        chances = {"Your answer": last, "Exact": exact_chance(key), "Naive": naive_answer(key)}
        earlier = {"First answer": first} if first != last else {}
        facts.append(chance_bars({k: v for k, v in (earlier | chances).items() if v is not None}))
    return None if last is None else _points(key, last, poll.points), facts, reasons(key)


def _points(key: AnswerKey, answer: float, total: float) -> Content:
    if (own := score(key, answer)) is None:
        return None
    if (exact := exact_chance(key)) is None:
        title = f"{'✗ Not this time' if own else '✓ Right'}: {points_for(own):.0f} points"
    else:
        best = brier([float(exact)], [float(exact)])
        title = f"{points_for(own):.1f} points, of a possible {points_for(best):.1f}"
    about = (
        f"Your Brier score is {own:.3f}, where lower is better. You have {total:.1f} points in all."
    )
    return tag("p.score", title), tag("p.minor", about)


def _worth(poll: OwnPoll, key: AnswerKey, choice: float) -> str:
    return _words(poll, choice) + (f" ({key.bits[int(choice)]:.2f} bits)" if key.bits else "")
