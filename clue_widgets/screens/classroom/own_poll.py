"""A poll on a student's phone."""

from ...deduce import percent
from ...deduce.guessing import brier
from ...render.markup import Content, Html, tag
from ...session.classroom.pictures import reasons
from ...session.classroom.question import AnswerKey
from ...session.classroom.scores import exact_chance, naive_answer, points_for, score
from ...session.classroom.view import OwnPoll
from ..picture import Panel, panel
from ..sheet.guesses import chance_bars
from .evidence import whole_evidence


def status(title: str, *words: Content) -> Panel:
    """The top of a phone's screen."""
    lines = (tag("p", each) for each in words if each)
    return panel(
        "status", tag("h2", title), lines, role="status", aria_live="polite", tabindex="-1"
    )


def own_poll(poll: OwnPoll, refused: Panel) -> list[Panel]:
    """The question, the way to answer it or else the verdict, and the evidence."""
    question, is_open = poll.question, poll.stage == "open"
    again = "Talk it over with a neighbour, then answer again." * (
        is_open and len(poll.answers) > 1
    )
    form = (_choices if question.choices else _slider)(poll) if is_open else None
    return [
        status(question.text, question.detail, again and tag("b", again)),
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
