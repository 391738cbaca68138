"""What a check of an answer found, as text and in a notebook."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from .markup import tag

Status: TypeAlias = Literal["right", "wrong", "unanswered", "unreadable", "readable"]

_LOOKS: dict[Status, tuple[str, str]] = {
    "right": ("✓ Right.", "#1b9e5a"),
    "wrong": ("✗ Not yet.", "#d55e00"),
    "unanswered": ("○ Not answered yet.", "#8a8f99"),
    "unreadable": ("? Not understood.", "#e69f00"),
    "readable": ("● Understood.", "#0072b2"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check found. It is true only if the answer passed it."""

    status: Status
    message: str = ""

    def __bool__(self) -> bool:
        return self.status in ("right", "readable")

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.message}".strip()

    def _repr_html_(self) -> str:
        heading, colour = _LOOKS[self.status]
        style = f"border-left:4px solid {colour};background:{colour}1f;padding:.4em .8em"
        style += ";white-space:pre-wrap"
        return tag("div", tag("b", heading), " ", self.message, style=style)
