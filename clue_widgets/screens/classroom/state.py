"""What is a teacher's device's own. All that the room sees is in the class's record."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...model.edition import PLAYED, Edition
from ...model.options import STANDARD, Rules
from ...render.sheet import Spot
from ...session.classroom.game import view_on_projector
from ...session.classroom.record import ClassGame, Seating
from ...session.classroom.view import TeacherView
from ...session.schema import SavedRules
from ..choices import for_two, sizes

Overlay = Literal[
    "", "menu", "ask", "students", "student", "removing", "link", "delete", "end", "deal"
]


class TeacherScreen(Struct, frozen=True):
    """It is not stored: a reload closes any overlay."""

    overlay: Overlay = ""
    student: int = 0
    """The one who is being renamed or removed."""
    selected: Spot | None = None
    """The cell of the game's sheet that is being explained."""
    explained_in: ClassGame | None = None
    seating: Seating | None = None
    """What has been chosen for the next round of tables."""
    is_seating: bool = False
    """Whether those choices are shown in place of the last round's results."""
    refusal: str = ""

    def following(self, view: TeacherView) -> "TeacherScreen":
        """The screen as the class now stands, which another device may have changed."""
        if self.overlay in ("student", "removing") and self.student not in view.names:
            return replace(self, overlay="students")
        return self if view.game == self.explained_in else replace(self, selected=None)

    def next_seating(self, view: TeacherView) -> Seating:
        """As chosen, or as last time, or else in the edition that is on the projector."""
        if chosen := self.seating or (view.tables and view.tables.seating):
            return chosen
        return seated_for(Seating(SavedRules.of(Rules())), edition_on_show(view))

    def editions(self, view: TeacherView) -> list[Edition]:
        """Those that the next round of tables can be played in."""
        in_use = edition_on_show(view), self.next_seating(view).rules.rules().edition
        return list(dict.fromkeys([*map(Edition.named, PLAYED), *in_use]))


def edition_on_show(view: TeacherView) -> Edition:
    """That of the class's game, or else the standard one."""
    return (
        view_on_projector(view.game.code, view.game.seat).rules.edition if view.game else STANDARD
    )


def seated_for(seating: Seating, edition: Edition, board: bool = True) -> Seating:
    """With the usual rules of an edition, and no more seats than it has characters."""
    rules = Rules(edition=edition, board=board and bool(edition.board))
    seats = min(seating.seats, max(map(int, sizes(rules))))
    return replace(
        seating, seats=seats, rules=SavedRules.of(for_two(rules) if seats == 2 else rules)
    )
