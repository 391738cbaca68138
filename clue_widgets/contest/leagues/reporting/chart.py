"""The ratings as a plot. Widths are percentages, so its text keeps its size on any screen."""

import math
from collections.abc import Sequence

from ....render.art.palette import SERIES
from ....render.markup import Html, tag
from ..records import LeagueStanding
from .summary import cells, label

_ROW, _MARGIN = 22, 24
_LEFT, _RIGHT = 38, 95
_LONGEST_LABEL = 17
_MOST_TICKS = 5


def chart(standings: Sequence[LeagueStanding]) -> Html:
    """A dot for each bot's rating, on a line for its interval. A house bot's dot is hollow."""
    least = min(row.interval[0] for row in standings)
    most = max(row.interval[1] for row in standings)
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if most - least <= _MOST_TICKS * step)
    bottom = _MARGIN + _ROW * len(standings)

    def x(rating: float) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * (rating - least) / (most - least):.2f}%"

    parts = []
    for tick in range(math.ceil(least / step) * step, math.floor(most) + 1, step):
        parts.append(tag("line.grid", x1=x(tick), x2=x(tick), y1=_MARGIN, y2=bottom))
        for y in (_MARGIN - 8, bottom + 16):
            parts.append(tag("text", str(tick), x=x(tick), y=y, text_anchor="middle"))
    for index, row in enumerate(standings):
        y, (low, high) = _MARGIN + _ROW * index + _ROW // 2, row.interval
        colour = SERIES[row.house]
        fill = "white" if row.house else colour
        marks = (
            tag("title", "{1}: {3} ({4})".format(*cells(row))),
            tag("text", _short(row), x=f"{_LEFT - 2}%", y=y + 4, text_anchor="end"),
            tag("line", x1=x(low), x2=x(high), y1=y, y2=y, stroke=colour),
            tag("circle", cx=x(row.rating), cy=y, r=4, stroke=colour, fill=fill),
        )
        parts.append(tag("g", marks, stroke_width=2))
    about = "Each bot's rating with its 95% interval, as in the table."
    return tag("svg", parts, width="100%", height=bottom + _MARGIN, role="img", aria_label=about)


def _short(row: LeagueStanding) -> str:
    """Long names often differ only at the end, so it is the middle that goes."""
    name = label(row)
    return name if len(name) <= _LONGEST_LABEL + 1 else f"{name[: _LONGEST_LABEL - 7]}…{name[-6:]}"
