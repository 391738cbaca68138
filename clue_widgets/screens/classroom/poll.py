"""A poll on the projector."""

from functools import lru_cache

from ...render.markup import Content, tag
from ...session.classroom.pictures import outcome_picture
from ...session.classroom.view import PollOnShow
from ..picture import Box, Button, box, panel
from .evidence import evidence_picture

_LINES_SHOWN = 4
_LONG_QUESTION = 70

_outcome = lru_cache(maxsize=16)(outcome_picture)


def poll_picture(poll: PollOnShow, here: int) -> Box:
    """The question with how many have answered, or else the reveal."""
    question = poll.question
    heading = tag(f"h2.{'long' * (len(question.text) > _LONG_QUESTION)}", question.text)
    body = panel("result", _outcome(poll.outcome)) if poll.outcome else _asking(poll, here)
    return box(
        f"scene-poll-{poll.number} act",
        panel("heading-line status", heading, role="status", tabindex="-1"),
        body,
        box("foot", *_controls(poll)),
    )


def _asking(poll: PollOnShow, here: int) -> Box:
    question, answered = poll.question, poll.answered[-1]
    choices = tag("ul.offered", (tag("li", choice) for choice in question.choices))
    state = "Talk it over, then answer again" if len(poll.answered) > 1 else "Answer on your phone"
    total = max(here, answered)
    count: Content = (
        tag("p.tally", tag("b", f"{answered:,}"), f" of {total:,}"),
        tag("span.track", tag("span", style=f"width:{100 * answered / max(total, 1):.0f}%")),
        tag("p", "has answered" if answered == 1 else "have answered"),
        tag("p.state", state if poll.stage == "open" else "Answers are closed"),
    )
    return box(
        "halves",
        panel(
            "setting",
            question.detail and tag("p", question.detail),
            choices if question.choices else None,
            # The phones have it all. With choices to show, the projector has no room for it.
            evidence_picture(question.evidence, _LINES_SHOWN)
            if question.evidence and not question.choices
            else None,
        ),
        panel("counter", count),
    )


def _controls(poll: PollOnShow) -> list[Button]:
    if poll.outcome and poll.outcome.key.bits:
        return [
            Button("Back to the game", "show:game"),
            Button("Next suggestion", "vote", "primary"),
        ]
    if poll.outcome:
        return [Button("Ask another", "overlay:ask", "primary")]
    label, stage = (
        ("Close the poll", "closed") if poll.stage == "open" else ("Open it again", "open")
    )
    again = [Button("Discuss and vote again", f"revote:{poll.number}")] * (len(poll.answered) == 1)
    reveal = Button("Reveal", f"stage:{poll.number}:revealed", "primary")
    return [Button(label, f"stage:{poll.number}:{stage}", "quiet"), *again, reveal]
