"""The two stacked canvases of the board, and how each is painted."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
from ipycanvas import Canvas

from ...model.board import Board, Place
from ...model.edition_file import MOST_OF_A_KIND
from ...render import art
from ...screens.picture import Path

_FLOOR_SCALE = 4 / 3
"""Canvas pixels to a board unit. The floor is about twice the size shown, to be crisp on HiDPI."""

_MOST_SPRITES = MOST_OF_A_KIND["suspect"] + MOST_OF_A_KIND["weapon"] + 6
_GLOW, _EDGE, _GOLD = "rgba(32, 196, 172, 0.42)", "#0b6b5e", "#ffd75e"


class Layers:
    """The floor is painted once, and all that changes is on `top`. Paint inside `batch()`."""

    def __init__(self, make: Callable[..., Any]) -> None:
        self._names = list[str]()
        self._sprites = make(widgets.Image, format="svg+xml")
        self._mansion = make(widgets.Image, format="svg+xml")
        self._atlas = make(Canvas, width=art.SPRITE * _MOST_SPRITES, height=art.SPRITE)
        self.canvases = self._floor, self.top = make(Canvas, "layer"), make(Canvas, "layer")
        self.scale = 1.0
        """Pixels of `top` to a board unit."""

    def use(self, board: Board, floor: str, sprites: Mapping[str, str], pixels: int) -> None:
        """Size the canvases for a board that is shown up to so many pixels high."""
        self._mansion.value = floor.encode()
        self._names, self._sprites.value = list(sprites), _strip(list(sprites.values())).encode()
        # Each pixel of `top` is copied several times for every frame, so it has no more than show.
        self.scale = min(1, pixels / art.size(board)[1])
        for canvas, scale in ((self._floor, _FLOOR_SCALE), (self.top, self.scale)):
            with canvas.hold_sync():
                canvas.width, canvas.height = (round(side * scale) for side in art.size(board))

    def paint_floor(self) -> None:
        """Paint the mansion, and the sprites that the pieces are copied from."""
        self._atlas.clear()
        self._atlas.draw_image(self._sprites, 0, 0, self._tile * len(self._names), self._tile)
        self._floor.clear()
        self._floor.draw_image(self._mansion, 0, 0, self._floor.width, self._floor.height)

    @property
    def _tile(self) -> int:
        return round(art.SPRITE * self.scale)

    def paint_glow(self, board: Board, places: Sequence[Place], path: Path) -> None:
        """Clear the top, light up the places in reach, and draw a path."""
        canvas = self.top
        canvas.clear()
        if not (places or path):
            return
        canvas.set_transform(self.scale, 0, 0, self.scale, 0, 0)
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
        canvas, scale, tile = self.top, self.scale, self._tile
        for name, (x, y) in pieces:
            if name == active:
                for colour, radius in (("#14171f", 24), (_GOLD, 22)):
                    canvas.fill_style = colour
                    canvas.fill_circle(x * scale, y * scale, radius * scale)
            left, top = round(x * scale - tile / 2), round(y * scale - tile / 2)
            # ipycanvas cannot copy part of an image, so clip to the one tile that is wanted.
            canvas.save()
            canvas.begin_path()
            canvas.rect(left, top, tile, tile)
            canvas.clip()
            canvas.draw_image(self._atlas, left - tile * self._names.index(name), top)
            canvas.restore()


def _strip(sprites: Sequence[str]) -> str:
    side = art.SPRITE
    tiles = "".join(
        f'<g transform="translate({side * (index + 0.5)} {side / 2})">{sprite}</g>'
        for index, sprite in enumerate(sprites)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side * len(sprites)}" '
        f'height="{side}" viewBox="0 0 {side * len(sprites)} {side}">{tiles}</svg>'
    )
