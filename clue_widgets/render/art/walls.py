"""Walls, windows and doors."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...model.board import Board
from ...model.plan import Square
from .geometry import CELL, FRAME, door_point
from .palette import INK
from .svg import element

_TURNS = {(0, -1): 0, (1, 0): 90, (0, 1): 180, (-1, 0): 270}


class _Edge(NamedTuple):
    """One side of a square: step `along` of grid line `line`, which runs "h" or "v"."""

    direction: str
    line: int
    along: int


def walls(board: Board) -> str:
    """Every wall, with a gap and a threshold at each door."""
    edges = dict(_edges(board))
    outline = _path(edges)
    windows = "".join(
        _stroke(edge, 6, CELL - 12) for edge, glazed in edges.items() if glazed and edge.along % 2
    )
    shape = element("defs", element("path", id="walls", d=outline))
    shadow = element("use", href="#walls", stroke="#0003", stroke_width=17)
    trim = element("use", href="#walls", stroke="#b8964a", stroke_width=11)
    core = element("use", href="#walls", stroke=INK, stroke_width=8)
    glass = element("path", d=windows, stroke="#86b4d2", stroke_width=3)
    square = element("g", trim + core, stroke_linecap="square")
    return shape + shadow + _thresholds(board) + square + glass


def _edges(board: Board) -> Iterator[tuple[_Edge, bool]]:
    """Each side that has a wall, and whether it lies between a room and the garden."""
    plan = board.plan
    doors = {frozenset(door) for door in plan.doors}
    zones = dict.fromkeys(plan.corridors, "corridor") | {
        Square(area.column + x, area.row + y): room
        for room, area in plan.rooms.items()
        for x in range(area.width)
        for y in range(area.height)
    }
    for row in range(plan.height + 1):
        for column in range(plan.width + 1):
            here = Square(column, row)
            for there, edge in (
                (Square(column, row - 1), _Edge("h", row, column)),
                (Square(column - 1, row), _Edge("v", column, row)),
            ):
                sides = {zones.get(here), zones.get(there)}
                if len(sides) == 2 and frozenset((here, there)) not in doors:
                    yield edge, None in sides and "corridor" not in sides


def _path(edges: Iterable[_Edge]) -> str:
    """Path data for the edges, with neighbours joined into one stroke."""
    runs: list[tuple[_Edge, int]] = []
    for edge in sorted(edges):
        if runs and runs[-1][0] == edge._replace(along=edge.along - runs[-1][1]):
            runs[-1] = runs[-1][0], runs[-1][1] + 1
        else:
            runs.append((edge, 1))
    return "".join(_stroke(edge, 0, count * CELL) for edge, count in runs)


def _stroke(edge: _Edge, skip: int, length: int) -> str:
    along, line = FRAME + edge.along * CELL + skip, FRAME + edge.line * CELL
    x, y = (along, line) if edge.direction == "h" else (line, along)
    return f"M{x} {y}{edge.direction}{length}"


def _thresholds(board: Board) -> str:
    parts = []
    for door in board.plan.doors:
        outside, inside = door
        x, y = door_point(board, door)
        turn = _TURNS[inside.column - outside.column, inside.row - outside.row]
        drawing = "#door" if outside in board.plan.corridors else "#inner-door"
        parts.append(
            element("use", href=drawing, transform=f"translate({x:g} {y:g})rotate({turn})")
        )
    return "".join(parts)
