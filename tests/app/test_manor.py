"""The manor's plan is fair, and everything in it has a picture."""

from itertools import combinations
from math import dist
from statistics import mean

from clue_widgets import Board, Edition
from clue_widgets.model.plan import CENTRE
from clue_widgets.render import art
from clue_widgets.render.art.furnishing import decor, furnishing
from clue_widgets.render.art.geometry import layout

DECK = Edition.named("manor").deck
BOARD = Edition.named("manor").board
PLAN = BOARD.plan


def test_no_square_is_a_dead_end_or_the_only_way_past() -> None:
    for blocked in PLAN.corridors:
        assert sum(near in PLAN.corridors for near in blocked.neighbours()) >= 2
        unreached = set(PLAN.corridors) - {blocked}
        frontier = [unreached.pop()]
        while frontier:
            fresh = unreached.intersection(frontier.pop().neighbours())
            unreached -= fresh
            frontier += fresh
        assert not unreached, blocked


def test_every_start_is_five_or_six_steps_from_a_room() -> None:
    firsts = [min(len(BOARD.routes(start)[room]) for room in DECK.rooms) for start in PLAN.starts]
    assert len(firsts) == 10
    assert set(firsts) <= {5, 6}


def test_rooms_are_about_as_far_apart_as_in_the_mansion() -> None:
    def mean_walk(board: Board) -> float:
        return mean(len(board.routes(a)[b]) for a, b in combinations(board.deck.rooms, 2))

    assert abs(mean_walk(BOARD) - mean_walk(Board.standard())) < 1
    assert all(1 <= len(BOARD.exits[room]) <= 3 for room in DECK.rooms)


def test_every_card_has_a_picture_of_its_own() -> None:
    icons = {art.icon(card) for card in DECK.cards}
    assert len(icons) == 30
    assert not any("<text" in svg for svg in icons)


def test_every_room_is_furnished_for_its_place() -> None:
    for room in DECK.rooms:
        arranged = furnishing(BOARD, room)
        assert decor(BOARD, room) == room.look.picture
        assert (arranged.width, arranged.height) == art.box(BOARD, room)[2:]
        assert not layout(BOARD, room).cramped


def test_tokens_differ_in_letter_and_colour() -> None:
    assert len({art.initial(card) for card in DECK.suspects}) == 10
    colours = (bytes.fromhex(art.colour(card)[1:]) for card in DECK.suspects)
    assert all(dist(one, other) > 60 for one, other in combinations(colours, 2))


def test_all_eighteen_pieces_fit_in_every_room() -> None:
    for room in PLAN.rooms:
        pieces = art.gathered(BOARD, room, range(10), range(8))
        assert all(abs(y - layout(BOARD, room).plaque[1]) >= 34 for _, y in pieces)
        if room == CENTRE:
            pieces += art.dice_points(BOARD)
        assert {art.place_at(BOARD, *point) for point in pieces} == {room}
        assert all(dist(one, other) >= 37 for one, other in combinations(pieces, 2))
