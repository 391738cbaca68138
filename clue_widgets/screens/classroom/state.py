"""What is a teacher's device's own. All that the room sees is in the class's record."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...model.options import Rules
from ...render.sheet import Spot
from ...session.classroom.record import ClassGame, Seating
from ...session.classroom.view import TeacherView
from ...session.schema import SavedRules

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
        """As chosen, or else as last time."""
        return self.seating or (
            view.tables.seating if view.tables else Seating(SavedRules.of(Rules()))
        )
