"""The three stacked canvases of the board, and how each is painted."""

from collections.abc import Callable, Iterable
from math import ceil
from typing import Any

import ipywidgets as widgets
from ipycanvas import Canvas

from ...model.board import Board, Place
from ...render import art
from ...screens.picture import Path

SCALE = 1
"""Canvas pixels to a board unit in the layers that change, where each pixel costs every frame."""
_FLOOR_SCALE = 4 / 3
"""The floor is about twice the size shown, so that it is crisp on HiDPI."""

_TILE = ceil(art.SPRITE * SCALE)
_GLOW, _EDGE, _GOLD = "rgba(32, 196, 172, 0.42)", "#0b6b5e", "#ffd75e"


class Layers:
    """The floor is painted once, the highlights after a roll, and the pieces as they travel.

    Call the painting methods inside `batch()`.
    """

    def __init__(self, make: Callable[..., Any]) -> None:
        self._names = list(art.sprites())
        self._sprites = make(widgets.Image, format="svg+xml", value=_sprite_strip().encode())
        self._mansion = make(widgets.Image, format="svg+xml")
        self._atlas = make(Canvas, width=_TILE * len(self._names), height=_TILE)
        self._floor, self._glow, self.top = (make(Canvas, "layer") for _ in range(3))
        self.canvases = (self._floor, self._glow, self.top)

    def use(self, board: Board, floor: str) -> None:
        """Size the canvases for a board, and hand its picture to the page."""
        self._mansion.value = floor.encode()
        for canvas in self.canvases:
            scale = _FLOOR_SCALE if canvas is self._floor else SCALE
            with canvas.hold_sync():
                canvas.width, canvas.height = (round(side * scale) for side in art.size(board))

    def paint_floor(self) -> None:
        """Paint the mansion, and the sprites that the pieces are copied from."""
        self._atlas.clear()
        self._atlas.draw_image(self._sprites, 0, 0)
        self._floor.clear()
        self._floor.draw_image(self._mansion, 0, 0, self._floor.width, self._floor.height)

    def paint_glow(self, board: Board, places: Iterable[Place], path: Path) -> None:
        """Light up the places in reach, and draw the path to the one under the pointer."""
        canvas = self._glow
        canvas.clear()
        canvas.set_transform(SCALE, 0, 0, SCALE, 0, 0)
        boxes = {place: art.box(board, place) for place in places}
        canvas.fill_style, canvas.stroke_style, canvas.line_width = _GLOW, _EDGE, 1.5
        canvas.begin_path()
        for x, y, width, height in (b for place, b in boxes.items() if not isinstance(place, str)):
            canvas.rect(x + 5, y + 5, width - 10, height - 10)
        canvas.fill()
        canvas.stroke()
        canvas.fill_style, canvas.stroke_style = "rgba(160, 255, 235, 0.2)", "#4df0d3"
        canvas.line_width = 7
        for x, y, width, height in (b for place, b in boxes.items() if isinstance(place, str)):
            canvas.fill_rect(x + 4, y + 4, width - 8, height - 8)
            canvas.stroke_rect(x + 4, y + 4, width - 8, height - 8)
        canvas.line_cap = canvas.line_join = "round"
        for colour, width in (("#14171f", 12), (_GOLD, 6)) if path else ():
            canvas.fill_style = canvas.stroke_style = colour
            canvas.line_width = width
            canvas.begin_path()
            for point in path:
                canvas.line_to(*point)
            canvas.stroke()
            canvas.fill_circle(*path[-1], 7 + width / 2)
        canvas.reset_transform()

    def paint_pieces(self, pieces: Iterable[tuple[str, art.Point]], active: str | None) -> None:
        """Paint sprites in order, with a halo behind the `active` one."""
        canvas = self.top
        canvas.clear()
        for name, (x, y) in pieces:
            if name == active:
                for colour, radius in (("#14171f", 24), (_GOLD, 22)):
                    canvas.fill_style = colour
                    canvas.fill_circle(x * SCALE, y * SCALE, radius * SCALE)
            left, top = round(x * SCALE - _TILE / 2), round(y * SCALE - _TILE / 2)
            # ipycanvas cannot copy part of an image, so clip to the one tile that is wanted.
            canvas.save()
            canvas.begin_path()
            canvas.rect(left, top, _TILE, _TILE)
            canvas.clip()
            canvas.draw_image(self._atlas, left - _TILE * self._names.index(name), top)
            canvas.restore()


def _sprite_strip() -> str:
    sprites, side = list(art.sprites().values()), art.SPRITE
    tiles = "".join(
        f'<g transform="translate({side * (index + 0.5)} {side / 2})">{sprite}</g>'
        for index, sprite in enumerate(sprites)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_TILE * len(sprites)}" '
        f'height="{_TILE}" viewBox="0 0 {side * len(sprites)} {side}">{tiles}</svg>'
    )
