"""A picture as JSON: each part under its key, and after the first time only what has changed.

Images are sent once, and named by number. So is all that stays the same about a board.
"""

import re
from functools import lru_cache
from typing import Any, TypeAlias

from ..model.board import Board
from ..model.cards import Deck
from ..render import art
from ..screens.picture import BoardPicture, Box, Button, Field, Panel, Picture, key_of

Patch: TypeAlias = dict[str, Any]

ROOT = "/app"
# Text that people type has its quotes escaped, so it can match neither.
_IMAGE, _NUMBERED = re.compile(r' src="(data:[^"]*)"'), re.compile(r' src="#(\d+)"')
_MOST_IMAGES = 64
"""Enough for the art. Charts change, so they are not worth keeping."""


class Patcher:
    """Knows what one page has been sent."""

    def __init__(self) -> None:
        self._shown: dict[str, object] = {}
        self._images: dict[str, int] = {}
        self._floor: object = None

    def patch(self, picture: Box) -> Patch:
        """What turns the page's last picture into this one."""
        before, self._shown = self._shown, {}
        patch: Patch = {"parts": {}}
        self._visit(picture, ROOT, before, patch)
        return patch

    def _visit(self, part: Picture, key: str, before: dict[str, object], patch: Patch) -> None:
        if isinstance(part, Box):
            keys = [key_of(child, key) for child in part.children]
            self._shown[key] = box = {"is": "box", "classes": part.classes, "children": keys}
            if before.get(key) != box:
                patch["parts"][key] = box
            for child, child_key in zip(part.children, keys, strict=True):
                self._visit(child, child_key, before, patch)
        else:
            self._shown[key] = part
            if before.get(key) != part:
                patch["parts"][key] = self._leaf(part, patch)

    def _leaf(self, part: Panel | Button | Field | BoardPicture, patch: Patch) -> Patch:
        fields = part._asdict()
        if isinstance(part, Panel):
            fields["html"] = _IMAGE.sub(lambda found: self._numbered(found, patch), part.html)
        elif isinstance(part, Field):
            fields["options"] = list(part.options.items())  # JavaScript would sort numeric keys.
        elif isinstance(part, BoardPicture):
            board, svg, sprites = floor = tuple(map(fields.pop, ("board", "floor", "sprites")))
            if self._floor != floor:
                self._floor, patch["floor"] = floor, _floor(board, svg) | {"sprites": dict(sprites)}
            fields["lit"] = list(map(str, part.lit))
            fields["previews"] = {str(place): path for place, path in part.previews.items()}
            fields["pieces"] = {str(name): point for name, point in part.pieces.items()}
            fields["walks"] = {str(who): (str(w[0]), w[1]) for who, w in part.walks.items()}
        return {"is": _NAMES[type(part)], **fields}

    def _numbered(self, found: re.Match[str], patch: Patch) -> str:
        image = found[1]
        if image not in self._images and len(self._images) < _MOST_IMAGES:
            self._images[image] = len(self._images)
            patch.setdefault("images", {})[self._images[image]] = image
        return f' src="#{self._images[image]}"' if image in self._images else found[0]


_NAMES = {Panel: "panel", Button: "button", Field: "field", BoardPicture: "board"}


@lru_cache(maxsize=8)
def _floor(board: Board, svg: str) -> Patch:
    return {
        "text": board.text,
        "cards": [list(map(str, kind)) for kind in board.deck.kinds],
        "svg": svg,
        "size": art.size(board),
        "rooms": {room: art.box(board, room) for room in board.plan.rooms},
        "squares": {str(square): art.box(board, square) for square in sorted(board.plan.corridors)},
    }


class Assembler:
    """Puts the picture together again, as the page's script does."""

    def __init__(self) -> None:
        self._parts: dict[str, Patch] = {}
        self._images: dict[str, str] = {}
        self._floor: Patch = {}

    def apply(self, patch: Patch) -> Box:
        """The picture after a patch."""
        self._images |= patch.get("images", {})
        self._floor = patch.get("floor", self._floor)
        known, self._parts = self._parts | patch["parts"], {}

        def build(key: str) -> Any:
            self._parts[key] = known[key]
            fields = dict(known[key])
            match fields.pop("is"):
                case "box":
                    return Box(fields["classes"], list(map(build, fields["children"])))
                case "panel":
                    html = _NUMBERED.sub(lambda n: f' src="{self._images[n[1]]}"', fields["html"])
                    return Panel(**fields)._replace(html=html)
                case "button":
                    return Button(**fields)
                case "field":
                    return Field(**fields)._replace(options=dict(fields["options"]))
            return self._board(fields)

        picture: Box = build(ROOT)
        return picture

    def _board(self, fields: Patch) -> BoardPicture:
        board = _board(self._floor["text"], Deck(*self._floor["cards"]))

        def path(points: Any) -> Any:
            return tuple(map(tuple, points))

        fields |= {"floor": self._floor["svg"], "sprites": self._floor["sprites"]}
        return BoardPicture(**fields, board=board)._replace(
            pieces={name: tuple(point) for name, point in fields["pieces"].items()},
            dice=[(face, tuple(point)) for face, point in fields["dice"]],
            walks={who: (board.place(at), path(way)) for who, (at, way) in fields["walks"].items()},
            lit=list(map(board.place, fields["lit"])),
            path=path(fields["path"]),
            previews={board.place(name): path(way) for name, way in fields["previews"].items()},
        )


_board = lru_cache(maxsize=4)(Board)
