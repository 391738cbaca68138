"""Everything on the board that is read: names, passages, marked squares and coordinates."""

from ...model.board import Board
from ...model.cards import Card
from ...model.plan import CENTRE, Square
from .geometry import FRAME, box, card_point, door_point, layout, on_the_left, size
from .lettering import fitted, initials_size, length, lines
from .palette import BRASS, INK, PARCHMENT, colour, initial, ink
from .svg import asset, element, placed, rect, text

FACE_DOWN_WIDTH = 58
"""How much of its room's back wall a face-down card takes."""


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
    elif _beside_a_door(board, room):
        most -= 30
    rows = (room,) if slots.cramped else lines(room, font, most)
    rise = font * 0.62
    if len(rows) > 1:
        font, rise = 17, 19.5
    half = min(max(length(row, font) for row in rows), most) / 2 + font * 0.3
    tip = font * 0.36
    shape = f"M{-half:.0f} {-rise:.0f}H{half:.0f}l{tip:.0f} {rise:.0f}L{half:.0f} {rise:.0f}"
    shape += f"H{-half:.0f}l{-tip:.0f} {-rise:.0f}z"
    plate = element("path", d=shape, fill=INK, stroke=BRASS, stroke_width=1.6)
    return placed(plate + _block(rows, 0, -1, font, most, PARCHMENT), x, y)


def passage(board: Board, room: str) -> str:
    """The stairs in a room's back corner, labelled with where they lead."""
    area, slots = box(board, room), layout(board, room)
    across = 1 if on_the_left(board, room) else -1
    down = 1 if slots.back_is_top else -1
    corner_x = area.middle[0] - across * (area.width / 2 - 7)
    corner_y = area.middle[1] - down * (area.height / 2 - 7)
    scale = 0.45 if slots.cramped else 1
    rows, font, long = _passage_label(board, room)
    tall = font * (len(rows) + 0.3)
    if slots.cramped:
        x, y = slots.plaque[0], slots.plaque[1] + 10
    else:
        x, y = corner_x + across * (long / 2 + 4), corner_y + down * (35.9 + tall / 2)
    stairs = element(
        "use",
        href="#stairs",
        transform=f"translate({corner_x + across * 28 * scale:g} {corner_y + down * 18 * scale:g})"
        f"scale({across * scale} {scale})",
    )
    plate = rect(x - long / 2 - 4, y - tall / 2, long + 8, tall, rx=2, fill=BRASS)
    return stairs + plate + _block(rows, x, y - 0.5, font, long, INK)


def passage_width(board: Board, room: str) -> float:
    """How much of a room's back wall its stairs and their label take."""
    return max(61, _passage_label(board, room)[2] + 15)


def face_down(board: Board, room: str) -> str:
    """A card that lies in a room."""
    scale = 0.2 if layout(board, room).cramped else 0.32
    edge = rect(-5, -5, 110, 150, rx=10, fill=PARCHMENT, stroke=INK, stroke_width=3)
    card = placed(edge + asset("card-back"), -50, -70)
    return placed(element("g", card, transform="rotate(10)"), *card_point(board, room), scale)


def question_mark(board: Board, square: Square) -> str:
    """A square that draws a red card."""
    tile = rect(-15, -15, 30, 30, rx=4, fill="#a82636")
    border = rect(-13, -13, 26, 26, rx=2, fill="none", stroke="#e8c56e", stroke_width=0.8)
    return placed(tile + border + text("?", 0, 0, 25, fill=PARCHMENT), *box(board, square).middle)


def start(board: Board, square: Square, suspect: Card) -> str:
    """A suspect's start square. It is a diamond, so that it is not taken for the token."""
    diamond = element("path", d="M0-16L16 0 0 16-16 0z", fill=colour(suspect), stroke=INK)
    letters = initial(suspect)
    letter = text(letters, 0, 0, initials_size(letters, 15, 20), fill=ink(suspect))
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


def _beside_a_door(board: Board, room: str) -> bool:
    """Whether a door in a side wall is level with the room's name."""
    x, y = layout(board, room).plaque
    reach = box(board, room).width / 2
    doors = (door_point(board, door) for door in board.plan.doors)
    return any(abs(door_x - x) == reach and abs(door_y - y) < 30 for door_x, door_y in doors)


def _passage_label(board: Board, room: str) -> tuple[tuple[str, ...], float, float]:
    """Its lines, their size and their length."""
    words, width = f"to {board.plan.passages[room]}", box(board, room).width
    cramped = layout(board, room).cramped
    font, most = (10, width * 0.8) if cramped else (14, width * 0.56)
    rows = (words,) if cramped else lines(words, font, most)
    if len(rows) > 1:
        font = 12
    return rows, font, min(max(length(row, font) for row in rows), most)


def _block(rows: tuple[str, ...], x: float, y: float, font: float, most: float, fill: str) -> str:
    top = y - font * (len(rows) - 1) / 2
    return "".join(fitted(row, x, top + font * i, font, most, fill) for i, row in enumerate(rows))
