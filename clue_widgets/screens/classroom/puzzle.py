"""A puzzle on a student's phone, and on the projector."""

from msgspec.structs import replace

from ...puzzles import wording
from ...puzzles.attempt import closed
from ...puzzles.pictures import clue_list, setting
from ...render.markup import tag
from ...session.classroom.requests import KeepAttempt
from ...session.classroom.view import OwnPuzzle, PuzzleOnShow, TeacherView
from ..match.invite import Invite, invitation
from ..picture import Box, Button, Intent, Panel, Picture, box, panel
from ..puzzle.beside import solution
from ..puzzle.solving import solving_picture, update_attempt
from .poll import counter


def is_accusation(own: OwnPuzzle | None, intent: Intent) -> bool:
    """Whether an intent checks three picked cards, though the phone may have left the puzzle."""
    return bool(own and intent.do == "check" and len(own.attempt.picked) == 3)


def worked(own: OwnPuzzle, intent: Intent) -> KeepAttempt:
    """What a tap on the puzzle asks of the class."""
    return KeepAttempt(own.number, update_attempt(own.recipe.solver, own.attempt, intent))


def own_puzzle(own: OwnPuzzle, top: Picture, refused: Panel) -> Box:
    """It never names the seed, with which the Puzzles screen would give the answer."""
    solver, attempt = own.recipe.solver, own.attempt
    if own.is_revealed and not attempt.ending:
        attempt = replace(closed(attempt), ending="given up")
    title, name = wording.level_name(solver.level), f"puzzle-{own.number}"
    return solving_picture(
        solver, attempt, top, title, [], hints=own.hints, over=refused, name=name
    )


def puzzle_picture(shown: PuzzleOnShow, view: TeacherView, invite: Invite) -> Box:
    """How many have solved it, over the clues or, once it is revealed, the proof."""
    solver, number = shown.recipe.solver, shown.number
    state = f"{shown.unaided:,} with no help" if shown.solved else "Solve it on your phone"
    body: list[Picture] = [counter(shown.solved, len(view.here), "solved it", state)]
    clues = panel("puzzle-clues", setting(solver.notes), clue_list(solver.notes))
    if shown.is_revealed:
        body.append(box("halves", panel("puzzle-proof", solution(solver)), clues))
        foot = [Button("Ask another", "overlay:ask", "primary")]
    else:
        waiting = panel("invite", invitation(invite, buttons=False))
        body = [*body, clues] if view.names else [waiting]
        switch = "off" if shown.hints else "on"
        foot = [
            Button(f"Turn hints {switch}", f"hints:{number}:{switch}", "quiet"),
            Button("Reveal the solution", f"solution:{number}", "primary"),
        ]
    heading = tag("h2.long", f"What is in the envelope? {wording.level_name(solver.level)}")
    return box(
        f"scene-puzzle-{number} act",
        panel("heading-line status", heading, role="status", tabindex="-1"),
        *body,
        box("foot", *foot),
    )
