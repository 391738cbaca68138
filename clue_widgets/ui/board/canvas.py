"""The live board: it lights what is in reach, follows the pointer and moves the pieces."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import dist
from time import monotonic
from typing import Any

import ipywidgets as widgets

from ...model.board import Place
from ...render import art
from ...screens.picture import BoardPicture, Intent
from ..loop import Loop
from .batch import batch
from .layers import SCALE, Layers

_FRAME = 1 / 25


class BoardCanvas:
    """Draws a board's picture, and reports a click on any place, in reach or not."""

    def __init__(
        self, make: Callable[..., Any], loop: Loop, send: Callable[[Intent], None]
    ) -> None:
        self._layers = Layers(make)
        self.widget = make(widgets.Box, "layers", children=self._layers.canvases)
        self._loop, self._send = loop, send
        self._timer: asyncio.TimerHandle | None = None
        self._page_ready = False
        self._picture: BoardPicture | None = None
        self._hover: Place | None = None
        self._journeys: dict[str, list[art.Point]] = {}
        self._started = 0.0
        self._painted: dict[str, object] = {}
        top, guard = self._layers.top, loop.guard
        top.on_client_ready(guard(self._on_page_ready))
        top.on_mouse_down(guard(self._on_click))
        top.on_mouse_move(guard(lambda x, y: self._point_at(self._place_at(x, y))))
        top.on_mouse_out(guard(lambda _x, _y: self._point_at(None)))

    def show(self, picture: BoardPicture) -> None:
        """Take the picture that `paint` is to draw."""
        before, self._picture = self._picture, picture
        if not before or picture.floor != before.floor:
            self._layers.use(picture.board, picture.floor)
            self._painted, self._journeys = {}, {}
        elif picture.pieces != before.pieces:
            # Start one frame in, so that the first paint already shows movement.
            self._journeys, self._started = _journeys(before, picture), monotonic() - _FRAME

    def paint(self, at_rest: bool = False) -> None:
        """Paint the layers that have changed. Unless `at_rest`, pieces travel to their places."""
        picture, layers, events = self._picture, self._layers, self._loop.events
        if not (picture and self._page_ready):
            return
        self.close()
        elapsed, travelling = monotonic() - self._started, {}
        if events and self._journeys and elapsed < picture.seconds and not at_rest:
            self._timer = events.call_later(_FRAME, self._loop.guard(self.paint))
            progress = elapsed / picture.seconds
            travelling = {name: _along(path, progress) for name, path in self._journeys.items()}
        else:
            self._journeys = {}
        placed = {**picture.pieces, **travelling}.items()
        pieces = [*picture.dice, *sorted(placed, key=lambda piece: piece[0] == picture.active)]
        preview = picture.previews.get(self._hover or "")
        (self.widget.add_class if preview else self.widget.remove_class)("clue-pointing")
        jobs: dict[str, tuple[Callable[..., None], tuple[object, ...]]] = {
            "floor": (layers.paint_floor, ()),
            "glow": (layers.paint_glow, (picture.board, picture.lit, preview or picture.path)),
            "pieces": (layers.paint_pieces, (pieces, picture.active)),
        }
        with batch():
            for layer, (paint, content) in jobs.items():
                if self._painted.get(layer) != content:
                    paint(*content)
                    self._painted[layer] = content

    def close(self) -> None:
        """Stop any animation."""
        if self._timer:
            self._timer.cancel()

    def _on_page_ready(self) -> None:
        """What was drawn before the page existed is lost, so draw everything again."""
        self._page_ready, self._painted = True, {}
        self.paint()

    def _place_at(self, x: float, y: float) -> Place | None:
        return art.place_at(self._picture.board, x / SCALE, y / SCALE) if self._picture else None

    def _on_click(self, x: float, y: float) -> None:
        if self._picture and self._picture.do and (place := self._place_at(x, y)):
            self._send(Intent(self._picture.do, str(place)))

    def _point_at(self, place: Place | None) -> None:
        if place != self._hover:
            self._hover = place
            self.paint()


def _journeys(old: BoardPicture, new: BoardPicture) -> dict[str, list[art.Point]]:
    """Each moved piece's path: along its walk if it stands where that began, or else straight."""
    journeys = {}
    for name, point in new.pieces.items():
        if (start := old.pieces.get(name, point)) != point:
            origin, walk = new.walks.get(name, (None, ()))
            journeys[name] = [
                start,
                *(walk if art.place_at(new.board, *start) == origin else ()),
                point,
            ]
    return journeys


def _along(path: Sequence[art.Point], progress: float) -> art.Point:
    left = progress * sum(dist(*leg) for leg in pairwise(path))
    for (x, y), (to_x, to_y) in pairwise(path):
        length = dist((x, y), (to_x, to_y))
        if left < length:
            return x + (to_x - x) * left / length, y + (to_y - y) * left / length
        left -= length
    return path[-1]
