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
from ..page import Page
from .batch import batch
from .layers import Layers

_FRAME = 1 / 25


class BoardCanvas:
    """Draws a board's picture, and reports a click on any place, in reach or not."""

    def __init__(
        self, make: Callable[..., Any], page: Page, loop: Loop, send: Callable[[Intent], None]
    ) -> None:
        self._layers = Layers(make)
        self.widget = make(widgets.Box, "layers", children=self._layers.canvases)
        self._page, self._loop, self._send = page, loop, send
        self._timer: asyncio.TimerHandle | None = None
        self._page_ready = False
        self._picture: BoardPicture | None = None
        self._hover: Place | None = None
        self._journeys: dict[str, list[art.Point]] = {}
        self._started = 0.0
        self._sized_for: object = None
        self._painted: object = None
        top, guard = self._layers.top, loop.guard
        page.observe(guard(lambda _change: self.paint()), "pixels")
        top.on_client_ready(guard(self._on_page_ready))
        top.on_mouse_down(guard(self._on_click))
        top.on_mouse_move(guard(lambda x, y: self._point_at(self._place_at(x, y))))
        top.on_mouse_out(guard(lambda _x, _y: self._point_at(None)))

    def show(self, picture: BoardPicture) -> None:
        """Take the picture that `paint` is to draw."""
        before, self._picture = self._picture, picture
        if before and picture.floor == before.floor and picture.pieces != before.pieces:
            # Start one frame in, so that the first paint already shows movement.
            self._journeys, self._started = _journeys(before, picture), monotonic() - _FRAME

    def paint(self) -> None:
        """Paint whatever has changed, and go on doing so while pieces travel."""
        picture, layers, events, page = self._picture, self._layers, self._loop.events, self._page
        if not picture:
            return
        if self._sized_for != (
            size := (picture.board, picture.floor, picture.sprites, page.pixels)
        ):
            layers.use(*size)
            self._sized_for, self._painted = size, None
        if not self._page_ready:
            return
        self.close()
        elapsed, travelling = monotonic() - self._started, {}
        if events and self._journeys and elapsed < picture.seconds and not page.reduced_motion:
            self._timer = events.call_later(_FRAME, self._loop.guard(self.paint))
            progress = elapsed / picture.seconds
            travelling = {name: _along(path, progress) for name, path in self._journeys.items()}
        else:
            self._journeys = {}
        placed = {**picture.pieces, **travelling}.items()
        pieces = [*picture.dice, *sorted(placed, key=lambda piece: piece[0] == picture.active)]
        preview = picture.previews.get(self._hover or "")
        (self.widget.add_class if preview else self.widget.remove_class)("clue-pointing")
        glow = (picture.board, picture.lit, preview or picture.path)
        if self._painted != (content := (glow, pieces, picture.active)):
            with batch():
                if not self._painted:
                    layers.paint_floor()
                layers.paint_glow(*glow)
                layers.paint_pieces(pieces, picture.active)
            self._painted = content

    def close(self) -> None:
        """Stop any animation."""
        if self._timer:
            self._timer.cancel()

    def _on_page_ready(self) -> None:
        """What was drawn before the page existed is lost, so draw everything again."""
        self._page_ready, self._painted = True, None
        self.paint()

    def _place_at(self, x: float, y: float) -> Place | None:
        scale = self._layers.scale
        return art.place_at(self._picture.board, x / scale, y / scale) if self._picture else None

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
