"""Small SVG charts. The app draws its own, since matplotlib would double a visitor's memory."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from math import ceil

from ..model.cards import Deck
from . import art

_LEFT, _TOP, _BOTTOM = 46, 12, 40
_DASHES = ("", "9 4", "2 4", "12 4 2 4", "5 5", "1 6", "16 5", "8 3 2 3 2 3", "3 8", "14 3 6 3")
_INK, _GRID = "#241d14", "#d5c8a6"

Point = tuple[float, float]


class _Axes:
    """A parchment chart with ticks and labels, to which marks are added."""

    def __init__(self, width: int, height: int, right: int, top: Point) -> None:
        self._size, self._right, self._top = (width, height), right, top
        self.marks: list[str] = []

    def at(self, x: float, y: float) -> Point:
        width, height = self._size
        across, up = width - _LEFT - self._right, height - _TOP - _BOTTOM
        return round(_LEFT + across * x / self._top[0], 1), round(
            _TOP + up * (1 - y / self._top[1]), 1
        )

    def line(self, points: Sequence[Point], colour: str, width: float = 1, dash: str = "") -> None:
        path = " ".join("{},{}".format(*self.at(*point)) for point in points)
        self.marks.append(
            f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
            f'stroke-dasharray="{dash or "none"}" stroke-linejoin="round"/>'
        )

    def text(self, x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> None:
        self.marks.append(
            f'<text x="{x}" y="{y}" text-anchor="{anchor}"{more}>{escape(words)}</text>'
        )

    def frame(
        self,
        xs: Sequence[float],
        ys: Sequence[float],
        names: tuple[str, str],
        show: Callable[[float], str],
    ) -> None:
        for y in ys:
            self.line([(0, y), (self._top[0], y)], _GRID)
            self.text(_LEFT - 5, self.at(0, y)[1] + 4, show(y), "end")
        for x in xs:
            self.text(self.at(x, 0)[0], self._size[1] - _BOTTOM + 16, show(x))
        middle = self.at(self._top[0] / 2, self._top[1] / 2)
        self.text(middle[0], self._size[1] - 6, names[0])
        self.text(-middle[1], 14, names[1], more=' transform="rotate(-90)"')

    def svg(self) -> str:
        width, height = self._size
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="Arial, sans-serif" font-size="13" '
            f'fill="{_INK}"><rect width="{width}" height="{height}" rx="8" fill="#f4ecd8"/>'
            f"{''.join(self.marks)}</svg>"
        )


def uncertainty_chart(bits: Mapping[str, Sequence[float]], deck: Deck) -> str:
    """Each player's bits by turn. Lines differ by dash as well as by colour."""
    turns = max(max(map(len, bits.values())) - 1, 1)
    most = max(ceil(max(map(max, bits.values()))), 1)
    axes = _Axes(560, 300, 120, (turns, most))
    stride = next((step for step in (1, 2, 5, 10, 20, 50) if turns / step <= 10), 200)
    axes.frame(range(0, turns + 1, stride), range(most + 1), ("Turn", "Bits left to find"), str)
    for index, (player, curve) in enumerate(bits.items()):
        corners = [(0.0, curve[0])]
        for turn in range(1, len(curve)):
            corners += [(turn, curve[turn - 1]), (turn, curve[turn])]
        level = most * (0.95 - 0.085 * index)
        key = [(turns * 1.03, level), (turns * 1.11, level)]
        for points in (corners, key):
            axes.line(points, _INK, 4, _DASHES[index])
            axes.line(points, art.colour(deck.character(player)), 2.6, _DASHES[index])
        x, y = axes.at(*key[1])
        axes.text(x + 5, y + 4, player[:11], "start")
    return axes.svg()


def calibration_chart(
    rings: Sequence[Point], squares: Sequence[Point], upward: str = "Exact or observed, %"
) -> str:
    """Single guesses (rings) and groups of them (squares), against what they should have been."""
    axes = _Axes(270, 250, 18, (1, 1))
    ticks = [0, 0.25, 0.5, 0.75, 1]
    axes.frame(ticks, ticks, ("Guess, %", upward), lambda p: f"{100 * p:.0f}")
    axes.line([(0, 0), (1, 1)], _INK, 1, "4 4")
    for x, y in (axes.at(*point) for point in rings):
        axes.marks.append(
            f'<circle cx="{x}" cy="{y}" r="5" fill="none" stroke="#17409c" stroke-width="2"/>'
        )
    for x, y in (axes.at(*point) for point in squares):
        axes.marks.append(f'<rect x="{x - 4}" y="{y - 4}" width="8" height="8" fill="#b34700"/>')
    return axes.svg()
