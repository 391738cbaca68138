"""A histogram of a room's chances, drawn to be read from the back of that room."""

from collections.abc import Mapping, Sequence
from statistics import median

from .art.svg import document, element, rect, text

_WIDTH, _HEIGHT, _MARGIN = 560, 350, 36
_TOP, _BASE, _TYPE, _LABEL_ROOM = 146, 308, 25, 170
_PAPER, _INK, _BAR = "#f4ecd8", "#241d14", "#c9ab62"
_LINES = {
    "Exact": ("#0b5d4f", 6, "none"),
    "Mean": ("#17409c", 4, "12 6"),
    "Naive": ("#a3281c", 4, "4 5"),
}


def histogram(
    title: str, counts: Sequence[int], tallest: int, marks: Mapping[str, tuple[float, str]]
) -> str:
    """Equal ranges from 0 to 100%. Each of the `marks` is a line at a chance, with a label."""
    width = (_WIDTH - 2 * _MARGIN) / len(counts)
    bars, numbers = [], []
    for place, count in enumerate(counts):
        left, height = _x(place / len(counts)), (_BASE - _TOP) * count / max(tallest, 1)
        if count:
            bars.append(rect(left + 2, _BASE - height, width - 4, height, fill=_BAR))
            numbers.append(_label(str(count), left + width / 2, _BASE - height - 14, _INK))
    axis = rect(_MARGIN, _BASE, _WIDTH - 2 * _MARGIN, 2, fill=_INK)
    ticks = (text(f"{n}%", _x(n / 100), _BASE + 21, _TYPE - 2) for n in range(0, 101, 20))
    heading = text(title, 16, 22, _TYPE, text_anchor="start")
    marks_and_words = "".join([*bars, axis, *_marks(marks), *numbers, *ticks, heading])
    return document(
        _WIDTH,
        _HEIGHT,
        rect(0, 0, _WIDTH, _HEIGHT, rx=10, fill=_PAPER)
        + element(
            "g", marks_and_words, font_family="Arial, sans-serif", text_anchor="middle", fill=_INK
        ),
    )


def _x(chance: float) -> float:
    return _MARGIN + chance * (_WIDTH - 2 * _MARGIN)


def _marks(marks: Mapping[str, tuple[float, str]]) -> list[str]:
    """The labels step down toward the emptier side, so that each clears the next one's line."""
    leftward = bool(marks) and median(chance for chance, _ in marks.values()) > 0.5
    lines, labels = [], []
    for row, name in enumerate(sorted(marks, key=marks.__getitem__, reverse=leftward)):
        (chance, words), (colour, width, dashes) = marks[name], _LINES[name]
        x, y = _x(chance), 52 + 26 * row
        path = f"M{x:.1f} {y - 10}V{_BASE}"
        lines.append(
            element("path", d=path, stroke=colour, stroke_width=width, stroke_dasharray=dashes)
        )
        to_left = x > _LABEL_ROOM if leftward else x > _WIDTH - _LABEL_ROOM
        labels.append(
            _label(words, x + (-9 if to_left else 9), y, colour, "end" if to_left else "start")
        )
    return lines + labels


def _label(words: str, x: float, y: float, colour: str, anchor: str = "middle") -> str:
    halo = {
        "stroke": _PAPER,
        "stroke_width": "6",
        "paint_order": "stroke",
        "stroke_linejoin": "round",
    }
    return text(words, x, y, _TYPE, fill=colour, font_weight="bold", text_anchor=anchor, **halo)
