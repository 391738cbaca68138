"""The pictures are sound SVG, and the pieces have room to stand."""

import json
import re
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest

from clue_widgets.model.board import Board
from clue_widgets.model.cards import SUSPECTS, WEAPONS, Card, standard_deck
from clue_widgets.model.edition import Edition
from clue_widgets.model.looks import KINDS, Kind
from clue_widgets.model.plan import CENTRE, Square
from clue_widgets.render import art
from clue_widgets.render.art.geometry import envelope_point, layout
from clue_widgets.render.art.lettering import initials_size, lines
from clue_widgets.render.art.palette import floor_colours

SVG = "{http://www.w3.org/2000/svg}"
CARDS = (*standard_deck().cards, Card("Orchid", "suspect"))
ROOM_LETTERS = dict(zip("KBCDRLOHS", standard_deck().rooms, strict=True)) | {"X": CENTRE}


def house(width: int, height: int) -> Board:
    """Ten equal rooms, five above and five below a corridor, with lawn down one side."""
    above, below = ("".join(c * width for c in letters) + "#" for letters in ("KBCDX", "RLOHS"))
    corridor = "^v".ljust(width, ".") * 5 + "."
    marks = iter("123456?")
    corridor = re.sub(r"\.", lambda _: next(marks, "."), corridor)
    plan = "\n".join([above] * height + [corridor] + [below] * height)
    return _board(plan)


def tower(width: int, height: int) -> Board:
    """Ten equal rooms, five on each side of a corridor."""
    marks = iter("123456?")
    rows = [
        left * width + ("<>"[row] if row < 2 else next(marks, ".")) + right * width
        for left, right in zip("KBCDX", "RLOHS", strict=True)
        for row in range(height)
    ]
    return _board("\n".join(rows))


def _board(plan: str) -> Board:
    rooms = "\n".join(f'{letter} = "{room}"' for letter, room in ROOM_LETTERS.items())
    passages = '[["Kitchen", "Billiard Room"], ["Conservatory", "Dining Room"]]'
    return Board(f"format = 1\npassages = {passages}\nplan = '''\n{plan}\n'''\n[rooms]\n{rooms}")


BOARDS = {
    "standard": Board.standard(),
    "manor": Edition.named("manor").board,
    **{f"{w}x{h}": house(w, h) for w, h in ((4, 4), (5, 4), (4, 19))},
    **{f"{w}x{h}": tower(w, h) for w, h in ((5, 6), (6, 4), (6, 5), (6, 6), (12, 8))},
}
every_board = pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)


def parsed(svg: str) -> ElementTree.Element:
    """The root of a standalone document that refers to nothing outside itself."""
    root = ElementTree.fromstring(svg)
    assert root.tag == f"{SVG}svg"
    assert root.get("viewBox") == f"0 0 {root.get('width')} {root.get('height')}"
    ids = [element.get("id") for element in root.iter() if element.get("id")]
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()([^")]*)', svg)) <= {f"#{name}" for name in ids}
    return root


def words(svg: str) -> list[str | None]:
    return [element.text for element in parsed(svg).iter(f"{SVG}text")]


@every_board
def test_the_mansion_names_its_rooms_and_passages(board: Board) -> None:
    svg = art.mansion(board, question_marks=False)
    labels = {*board.plan.rooms, *(f"to {room}" for room in board.plan.passages)}
    assert labels <= set(words(svg))
    assert parsed(svg).get("viewBox") == "0 0 {} {}".format(*art.size(board))


def test_marked_squares_appear_only_when_asked_for() -> None:
    board = Board.standard()
    assert not {"?", "Pe"} & set(words(art.mansion(board, question_marks=False)))
    marked = words(art.mansion(board, question_marks=True, starts=board.deck.suspects))
    assert marked.count("?") == len(board.plan.question_marks)
    assert {"Pe", "Pl"} <= set(marked)


@every_board
def test_a_point_leads_back_to_its_place(board: Board) -> None:
    for place in board.exits:
        x, y, width, height = art.box(board, place)
        assert art.place_at(board, x, y) == place
        assert art.place_at(board, x + width - 0.1, y + height - 0.1) == place
        assert art.place_at(board, *art.token_point(board, place, 5)) == place


def test_the_frame_and_the_lawn_are_nowhere() -> None:
    board = BOARDS["4x4"]
    lawn = art.token_point(board, Square(20, 0), 0)
    for point in (lawn, (1, 1), (-50, 60), art.size(board), (float("nan"), 60)):
        assert art.place_at(board, *point) is None


@every_board
def test_all_pieces_fit_in_every_room_clear_of_its_name(board: Board) -> None:
    for room in board.plan.rooms:
        left, top, width, height = art.box(board, room)
        pieces = art.gathered(board, room, range(6), range(6))
        assert all(abs(y - layout(board, room).plaque[1]) >= 34 for _, y in pieces)
        if room == CENTRE:
            pieces += art.dice_points(board)
        for x, y in pieces:
            assert left + 20 <= x <= left + width - 20
            assert top + 20 <= y <= top + height - 20
        for (x1, y1), (x2, y2) in combinations(pieces, 2):
            assert max(abs(x1 - x2), abs(y1 - y2)) >= 37


def test_every_piece_has_a_self_contained_sprite() -> None:
    sprites = {**art.sprites(standard_deck()), **art.sprites(standard_deck(orchid=True))}
    dice = list(map(art.die_name, "123456"))
    assert set(sprites) == {*SUSPECTS, "Orchid", *WEAPONS, *dice}
    for fragment in sprites.values():
        ElementTree.fromstring(f"<g>{fragment}</g>")
        assert not re.search(r" id=|href|url\(", fragment)
    assert [sprites[face].count("<circle") for face in dice] == [1, 2, 3, 4, 5, 6]


def test_every_standard_card_has_a_picture_of_its_own() -> None:
    icons = {art.icon(card) for card in CARDS}
    assert len(icons) == 22
    assert not any(words(svg) for svg in icons)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("name", "letters"),
    [("<b>&\"x'", "B"), ("../facade", "F"), ("The Old Mill", "OM"), ("élan", "É"), ("&", "?")],
)
def test_any_other_card_gets_a_monogram(name: str, letters: str, kind: Kind) -> None:
    assert words(art.icon(Card(name, kind))) == [letters]


def test_a_familiar_name_of_another_kind_is_not_given_the_familiar_picture() -> None:
    assert words(art.icon(Card("Hall", "room"))) == []
    assert words(art.icon(Card("Hall", "suspect"))) == ["H"]


def test_pictures_keep_their_shapes_and_stay_small() -> None:
    pictures = (art.card_back(), art.envelope(), art.facade())
    boxes = [parsed(svg).get("viewBox") for svg in pictures]
    assert boxes == ["0 0 100 140", "0 0 200 120", "0 0 1200 360"]
    assert max(len(art.icon(card)) for card in CARDS) < 2_000
    assert (
        len(art.mansion(Board.standard(), question_marks=True, starts=standard_deck().suspects))
        < 45_000
    )


def luminance(colour: str) -> float:
    channels = [channel / 255 for channel in bytes.fromhex(colour[1:])]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_lettering_is_distinct_and_legible_on_every_colour() -> None:
    characters = [Card(name, "suspect") for name in (*SUSPECTS, "Orchid")]
    assert [art.initial(name) for name in characters] == ["S", "M", "W", "G", "Pe", "Pl", "O"]
    for name in (*characters, *(Card(f"Guest {number}", "suspect") for number in range(50))):
        dark, light = sorted((luminance(art.colour(name)), luminance(art.ink(name))))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, name


@pytest.mark.parametrize(
    ("typed", "usual", "kind"),
    [
        ("Col. Mustard", "Mustard", "suspect"),
        ("Miss Scarlett", "Scarlet", "suspect"),
        ("lady peacock", "Peacock", "suspect"),
        ("Dr Orchid", "Orchid", "suspect"),
        ("Mr. White", "White", "suspect"),
        ("Dagger", "Knife", "weapon"),
        ("the billiards room", "Billiard Room", "room"),
    ],
)
def test_another_spelling_keeps_the_picture_and_the_colour(typed, usual, kind):
    assert art.icon(Card(typed, kind)) == art.icon(Card(usual, kind))
    assert art.icon(Card(typed, kind)) != art.icon(Card(f"Not {typed}", kind))
    if kind == "suspect":
        looks = (art.colour, art.ink, art.initial)
        assert [look(Card(typed, kind)) for look in looks] == [
            look(Card(usual, kind)) for look in looks
        ]


def plain_board(*rooms: str, suspects: int = 6, size: int = 9) -> Board:
    """The board of an edition that has no pictures and no plan."""
    kinds = {
        "suspects": [f"Guest {number}" for number in range(suspects)],
        "weapons": ["Mop", "Pan"],
        "rooms": [*rooms, *(f"Place {number}" for number in range(size - len(rooms)))],
    }
    listed = "".join(f"{kind} = {json.dumps(names)}\n" for kind, names in kinds.items())
    return Edition(f'title = "Plain"\n{listed}').board


def test_a_long_name_takes_two_lines() -> None:
    svg = art.mansion(plain_board("The Great Western Waiting Room"), question_marks=False)
    assert {"The Great Western", "Waiting Room", "to The Great Western"} <= set(words(svg))
    assert lines("東京国立博物館の特別展示", 25, 200) == ("東京国立博物", "館の特別展示")
    assert lines("Donaudampfschifffahrt", 25, 100) == ("Donaudampfschifffahrt",)


def test_wide_initials_are_made_smaller() -> None:
    assert initials_size("Pe", 18, 26) == 18
    assert initials_size("WW", 18, 26) == initials_size("山田", 18, 26) == 13


@pytest.mark.parametrize("size", [9, 12])
def test_plain_rooms_have_floors_of_different_colours(size: int) -> None:
    board = plain_board(size=size)
    assert len(set(floor_colours(board.deck.rooms).values())) == size
    parsed(art.mansion(board, question_marks=True, face_down=tuple(board.plan.passages)))


@pytest.mark.parametrize(("size", "suspects"), [(9, 8), (12, 12)])
def test_a_crowd_keeps_off_the_envelope(size: int, suspects: int) -> None:
    board = plain_board(suspects=suspects, size=size)
    pieces = art.gathered(board, CENTRE, range(suspects), range(2))
    assert all(dist(point, envelope_point(board)) >= 80 for point in pieces)


def test_a_short_row_of_pieces_is_centred() -> None:
    board = plain_board(suspects=4)
    across = [x for x, _ in art.gathered(board, CENTRE, range(4), [])]
    assert sum(across) / 4 == art.box(board, CENTRE).middle[0]
