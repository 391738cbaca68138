"""A poll on the projector."""

from functools import lru_cache

from ...render.markup import tag
from ...session.classroom.pictures import outcome_picture
from ...session.classroom.view import PollOnShow, TeacherView
from ..match.invite import Invite, invitation
from ..picture import Box, Button, Panel, Picture, box, panel
from .evidence import latest_evidence

_LINES_ALONE, _LINES_BESIDE_CHOICES = 5, 3
_LONG_QUESTION = 60

_outcome = lru_cache(maxsize=16)(outcome_picture)


def poll_picture(poll: PollOnShow, view: TeacherView, invite: Invite) -> Box:
    """The question with how many have answered, or else the reveal."""
    heading = tag(f"h2.{'long' * (len(poll.question.text) > _LONG_QUESTION)}", poll.question.text)
    body: list[Picture]
    if poll.outcome:
        body = [panel("result", _outcome(poll.outcome))]
    elif not view.names:
        body = [panel("invite", invitation(invite, buttons=False))]
    else:
        body = [
            counter(poll.answered[-1], len(view.here), "answered", _state(poll)),
            _setting(poll),
        ]
    return box(
        f"scene-poll-{poll.number} act",
        panel("heading-line status", heading, role="status", tabindex="-1"),
        *body,
        box("foot", *_controls(poll, view)),
    )


def counter(done: int, here: int, what: str, state: str) -> Panel:
    """How many of the students have done something."""
    total, verb = max(here, done), "has" if done == 1 else "have"
    return panel(
        "counter",
        tag("p.tally", tag("b", f"{done:,}"), f" of {total:,} {verb} {what}"),
        tag("span.track", tag("span", style=f"width:{100 * done / max(total, 1):.0f}%")),
        tag("p.state", state),
    )


def _state(poll: PollOnShow) -> str:
    if poll.stage != "open":
        return "Answers are closed"
    return "Talk it over, and answer again" if len(poll.answered) > 1 else "Answer on your phone"


def _setting(poll: PollOnShow) -> Box:
    detail, choices, evidence = poll.question.detail, poll.question.choices, poll.question.evidence
    offered = tag("ul.offered", (tag("li", choice) for choice in choices))
    lines = _LINES_BESIDE_CHOICES if choices else _LINES_ALONE
    return box(
        "halves",
        panel("detail", detail and tag("p", detail)),
        panel("setting", offered if choices else None),
        panel("clues", latest_evidence(evidence, lines) if evidence else None),
    )


def _controls(poll: PollOnShow, view: TeacherView) -> list[Button]:
    if poll.outcome:
        back = [Button("Back to the game", "show:game")] * bool(view.game)
        if view.tables and view.tables.results is None:
            back = [Button("Back to the tables", "show:tables")]
        if poll.outcome.key.bits:
            return [*back, Button("Next suggestion", "vote", "primary")]
        return [*back, Button("Ask another", "overlay:ask", "primary")]
    label, stage = (
        ("Close the poll", "closed") if poll.stage == "open" else ("Open it again", "open")
    )
    again = [Button("Discuss and vote again", f"revote:{poll.number}")] * (len(poll.answered) == 1)
    reveal = Button("Reveal", f"stage:{poll.number}:revealed", "primary")
    return [Button(label, f"stage:{poll.number}:{stage}", "quiet"), *again, reveal]
