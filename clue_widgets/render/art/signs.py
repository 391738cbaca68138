"""Everything on the board that is read: names, passages, marked squares and coordinates."""

from unicodedata import east_asian_width

from ...model.board import Board
from ...model.cards import Card
from ...model.plan import CENTRE, Square
from .geometry import FRAME, box, layout, on_the_left, size
from .palette import BRASS, INK, PARCHMENT, colour, initial, ink
from .svg import asset, element, placed, rect, text

_NARROW, _WIDE = "iltrf ", "mwHKDBCRO"


def plaque(board: Board, room: str) -> str:
    """A room's name."""
    area, slots = box(board, room), layout(board, room)
    x, y = slots.plaque
    font, most = 25.0, area.width - 40
    if slots.cramped:
        font = 18
        if room == CENTRE:  # The dice land on either side.
            most = area.width - 104
        elif room in board.plan.passages:  # The passage's label goes underneath.
            font, y = 16, y - 7
    length = min(_length(room, font), most)
    half, rise = length / 2 + font * 0.3, font * 0.62
    tip = font * 0.36
    shape = f"M{-half:.0f} {-rise:.0f}H{half:.0f}l{tip:.0f} {rise:.0f}L{half:.0f} {rise:.0f}"
    shape += f"H{-half:.0f}l{-tip:.0f} {-rise:.0f}z"
    plate = element("path", d=shape, fill=INK, stroke=BRASS, stroke_width=1.6)
    return placed(plate + _fitted(room, 0, -1, font, length, PARCHMENT), x, y)


def passage(board: Board, room: str) -> str:
    """The stairs in a room's back corner, labelled with where they lead."""
    area, slots = box(board, room), layout(board, room)
    words = f"to {board.plan.passages[room]}"
    across = 1 if on_the_left(board, room) else -1
    down = 1 if slots.back_is_top else -1
    corner_x = area.middle[0] - across * (area.width / 2 - 7)
    corner_y = area.middle[1] - down * (area.height / 2 - 7)
    font, scale = (10, 0.45) if slots.cramped else (14, 1)
    length = min(_length(words, font), area.width * (0.8 if slots.cramped else 0.56))
    if slots.cramped:
        x, y = slots.plaque[0], slots.plaque[1] + 10
    else:
        x, y = corner_x + across * (length / 2 + 4), corner_y + down * 45
    stairs = element(
        "use",
        href="#stairs",
        transform=f"translate({corner_x + across * 28 * scale:g} {corner_y + down * 18 * scale:g})"
        f"scale({across * scale} {scale})",
    )
    plate = rect(x - length / 2 - 4, y - font * 0.65, length + 8, font * 1.3, rx=2, fill=BRASS)
    return stairs + plate + _fitted(words, x, y - 0.5, font, length, INK)


def face_down(board: Board, room: str) -> str:
    """A card that lies in a room, in the back corner that has no stairs."""
    area, slots = box(board, room), layout(board, room)
    scale = 0.2 if slots.cramped else 0.4
    across = area.width / 2 - 14 - 70 * scale
    x = area.middle[0] + (across if on_the_left(board, room) else -across)
    y = area.middle[1] + (area.height / 2 - 12 - 85 * scale) * (-1 if slots.back_is_top else 1)
    edge = rect(-5, -5, 110, 150, rx=10, fill=PARCHMENT, stroke=INK, stroke_width=3)
    card = placed(edge + asset("card-back"), -50, -70)
    return placed(element("g", card, transform="rotate(10)"), x, y, scale)


def question_mark(board: Board, square: Square) -> str:
    """A square that draws a red card."""
    tile = rect(-15, -15, 30, 30, rx=4, fill="#a82636")
    border = rect(-13, -13, 26, 26, rx=2, fill="none", stroke="#e8c56e", stroke_width=0.8)
    return placed(tile + border + text("?", 0, 0, 25, fill=PARCHMENT), *box(board, square).middle)


def start(board: Board, square: Square, suspect: Card) -> str:
    """A suspect's start square. It is a diamond, so that it is not taken for the token."""
    diamond = element("path", d="M0-16L16 0 0 16-16 0z", fill=colour(suspect), stroke=INK)
    letter = text(initial(suspect), 0, 0, 15, fill=ink(suspect))
    return placed(diamond + letter, *box(board, square).middle)


def coordinates(board: Board) -> str:
    """Column letters and row numbers, on all four sides of the frame."""
    width, height = size(board)
    inset = FRAME / 2 - 2
    parts = []
    for column in range(board.plan.width):
        x = box(board, Square(column, 0)).middle[0]
        parts += [(chr(ord("A") + column), x, y) for y in (inset, height - inset)]
    for row in range(board.plan.height):
        y = box(board, Square(0, row)).middle[1]
        parts += [(str(row + 1), x, y) for x in (inset, width - inset)]
    labels = "".join(element("text", label, x=x, y=y + 5) for label, x, y in parts)
    return element("g", labels, font_size=14, fill="#c4a65c")


def _length(words: str, font: float) -> float:
    square = sum(0.45 for c in words if east_asian_width(c) in "WF")
    return font * sum(
        (0.36 if c in _NARROW else 0.76 if c in _WIDE else 0.55 for c in words), square
    )


def _fitted(words: str, x: float, y: float, font: float, length: float, fill: str) -> str:
    """Text of a fixed length, so that it fits its plate whichever typeface is installed."""
    return text(words, x, y, font, fill=fill, textLength=length, lengthAdjust="spacingAndGlyphs")
