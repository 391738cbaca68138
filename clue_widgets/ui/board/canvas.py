"""The live board: it lights what is in reach, follows the pointer and moves the pieces."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from math import dist
from time import monotonic

from ...model.actions import Action, Move, Passage
from ...model.board import Board, Place
from ...model.events import Moved
from ...model.table import Phase
from ...model.view import View
from ...render import art
from ...render.board import board_in_words, dice, floor, pieces
from ...render.markup import tag
from ..clock import Timer
from ..parts import Kit, restyle
from .batch import batch
from .layers import SCALE, Layers

_FRAME = 1 / 25


class BoardCanvas:
    """Draws a View, and reports a click as the action that it asks for, legal or not."""

    def __init__(self, kit: Kit, on_action: Callable[[Action], None]) -> None:
        self._layers = Layers(kit, self._on_page_ready)
        self._words = kit.panel("unseen")
        self.widget = kit.box("board", *self._layers.canvases, self._words)
        self._on_action = on_action
        self._timer = Timer(kit.clock)
        self._animates = kit.clock.ticks
        self._page_ready = False
        self._view: View | None = None
        self._floor = ""
        self._targets: Mapping[Place, Action] = {}
        self._clickable = False
        self._hover: Place | None = None
        self._points: dict[str, art.Point] = {}
        self._journeys: dict[str, list[art.Point]] = {}
        self._trail: list[art.Point] = []
        self._started = self._seconds = 0.0
        self._painted: dict[str, object] = {}
        top, guard = self._layers.top, kit.clock.guard
        top.on_mouse_down(guard(self._on_click))
        top.on_mouse_move(guard(lambda x, y: self._point_at(self._place_at(x, y))))
        top.on_mouse_out(guard(lambda _x, _y: self._point_at(None)))

    def show(self, view: View, clickable: bool, seconds: float, trail: Moved | None) -> None:
        """Draw a view, and the `trail` of a move. Pieces take `seconds` to travel."""
        assert view.board
        walked = trail and trail.by == "foot"
        self._trail = _waypoints(view.board, trail.origin, trail.route) if trail and walked else []
        before, self._view = self._view, view
        if (picture := floor(view)) != self._floor:
            self._floor, before = picture, None
            self._layers.use(view.board, picture)
            self._painted.clear()
        self._clickable = clickable
        self._targets = _targets(view) if self._clickable else {}
        points = pieces(view)
        if points != self._points:
            self._journeys = {}
            if before and seconds and self._animates:
                self._journeys = _journeys(before, view, self._points, points)
            # Start one frame in, so that the first paint already shows movement.
            self._points, self._started, self._seconds = points, monotonic() - _FRAME, seconds
        self._words.show(tag("p", board_in_words(view)))
        self._paint()

    def close(self) -> None:
        """Stop any animation."""
        self._timer.cancel()

    def _on_page_ready(self) -> None:
        """What was drawn before the page existed is lost, so draw everything again."""
        self._page_ready = True
        self._painted.clear()
        self._paint()

    def _place_at(self, x: float, y: float) -> Place | None:
        board = self._view.board if self._view else None
        return art.place_at(board, x / SCALE, y / SCALE) if board else None

    def _on_click(self, x: float, y: float) -> None:
        if self._clickable and (place := self._place_at(x, y)):
            self._on_action(self._targets.get(place) or Move(place))

    def _point_at(self, place: Place | None) -> None:
        if place != self._hover:
            self._hover = place
            self._paint()

    def _paint(self) -> None:
        view = self._view
        if not (view and view.board and self._page_ready):
            return
        progress = (monotonic() - self._started) / self._seconds if self._journeys else 1
        if progress < 1:
            self._timer.start(_FRAME, self._paint)
        else:
            self._journeys = {}
        travelling = {name: _along(path, progress) for name, path in self._journeys.items()}
        active = None if view.is_over else view.current
        placed = sorted((self._points | travelling).items(), key=lambda piece: piece[0] == active)
        hover = self._hover if self._hover in self._targets else None
        restyle(self.widget, "pointing", hover is not None)
        layers = self._layers
        path = _preview(view, self._points, hover) if hover else self._trail
        jobs: dict[str, tuple[Callable[..., None], tuple[object, ...]]] = {
            "floor": (layers.paint_floor, ()),
            "glow": (layers.paint_glow, (view.board, tuple(self._targets), path)),
            "pieces": (layers.paint_pieces, (dice(view) + placed, active)),
        }
        with batch():
            for layer, (paint, content) in jobs.items():
                if self._painted.get(layer) != content:
                    paint(*content)
                    self._painted[layer] = content


def _targets(view: View) -> dict[Place, Action]:
    targets: dict[Place, Action] = {a.to: a for a in view.legal_actions if isinstance(a, Move)}
    if view.board and view.room and Passage() in view.legal_actions:
        targets[view.board.plan.passages[view.room]] = Passage()
    return targets


def _preview(view: View, points: Mapping[str, art.Point], to: Place) -> list[art.Point]:
    """The line from the mover's token to a place in reach."""
    assert view.board and view.place
    route = view.routes[to] if view.phase is Phase.MOVE else ()
    end = art.token_point(view.board, to, view.deck.suspects.index(view.current))
    return _waypoints(view.board, view.place, route) or [points[view.current], end]


def _waypoints(board: Board, origin: Place, route: Sequence[Place]) -> list[art.Point]:
    """The middle of each square walked, with the square just inside each door."""
    plan = board.plan
    doors = {
        tuple(plan.room_at(square) or square for square in way): way
        for door in plan.doors
        for way in (door, door[::-1])
    }
    steps = pairwise([origin, *route])
    squares = [square for step in steps for square in doors.get(step, step)]
    return [art.token_point(board, square, 0) for square in dict.fromkeys(squares)]


def _journeys(
    before: View, view: View, old: Mapping[str, art.Point], new: Mapping[str, art.Point]
) -> dict[str, list[art.Point]]:
    """Each moved piece's path: along its walk if it has just made one, or else straight."""
    assert view.board
    walks = {
        event.player: _waypoints(view.board, event.origin, event.route)
        for event in view.events[-3:]
        if isinstance(event, Moved)
        and event.by == "foot"
        and (event.origin, event.route[-1])
        == (before.tokens.get(event.player), view.tokens[event.player])
    }
    return {
        name: [old[name], *walks.get(name, ()), point]
        for name, point in new.items()
        if old.get(name, point) != point
    }


def _along(path: Sequence[art.Point], progress: float) -> art.Point:
    left = progress * sum(dist(*leg) for leg in pairwise(path))
    for (x, y), (to_x, to_y) in pairwise(path):
        length = dist((x, y), (to_x, to_y))
        if left < length:
            return x + (to_x - x) * left / length, y + (to_y - y) * left / length
        left -= length
    return path[-1]
