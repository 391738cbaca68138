"""Pictures for cards and screens."""

from ...model.cards import Card
from ...model.looks import Kind, initials
from ...model.pictures import is_drawing
from .lettering import initials_size
from .palette import BRASS, INK, PARCHMENT, colour, luminance
from .svg import asset, document, element, lettered, placed, rect, text

_BEHIND_WEAPONS = "#36446a"

# A card with no picture shows its initials in a cameo, a shield or an archway.
_MONOGRAM_FRAMES: dict[Kind, str] = {
    "suspect": "M50 9a37 41 0 1 0 .01 0z",
    "weapon": "M50 8q16 9 36 9v33q0 29-36 44-36-15-36-44V17q20 0 36-9z",
    "room": "M14 90V45a36 36 0 0 1 72 0v45z",
}


def icon(card: Card) -> str:
    """A square picture of a card: a portrait, an object, a room, or else a monogram."""
    return document(100, 100, emblem(card))


def emblem(card: Card) -> str:
    """The same picture, as a fragment of 100 by 100."""
    picture, ground = card.look.picture, colour(card)
    if card.kind == "weapon" and picture:
        ground = card.look.colour or _BEHIND_WEAPONS
    elif luminance(ground) > 0.8:  # A white apron or collar would vanish on it.
        ground = "#cfccc6"
    if not picture:
        return _sunburst(ground) + _monogram(card)
    if not is_drawing(picture):
        fill = INK if luminance(ground) > 0.3 else PARCHMENT
        return _sunburst(ground) + placed(own_picture(picture, fill), 50, 50)
    drawing = asset(f"{card.kind}/{picture}")
    if card.kind == "room":
        return drawing
    return _sunburst(ground) + placed(
        drawing, *((-3, -1, 1.06) if card.kind == "suspect" else (50, 50))
    )


def own_picture(picture: str, fill: str = PARCHMENT) -> str:
    """An edition's symbol or image, around (0, 0). In an <image>, an SVG can only show."""
    if picture.startswith("data:"):
        return element("image", href=picture, x=-50, y=-50, width=100, height=100)
    font = initials_size(picture, 48, 80) if len(picture) == 2 and picture.isalnum() else 64
    return lettered(text(picture, 0, 0, font, fill=fill))


def card_back() -> str:
    """The back of a card."""
    return document(100, 140, asset("card-back"))


def envelope() -> str:
    """The opened envelope."""
    return document(200, 120, asset("envelope"))


def facade() -> str:
    """The house at night, from the drive."""
    return document(1200, 360, asset("facade"))


def _sunburst(fill: str) -> str:
    """A ground with faint rays, which are the dashes of one very thick circle."""
    rays = element(
        "circle",
        cx=50,
        cy=50,
        r=36,
        fill="none",
        stroke="#ffffff14",
        stroke_width=72,
        stroke_dasharray="7.069",
    )
    return rect(0, 0, 100, 100, fill=fill) + rays


def monogram_letters(card: Card) -> str:
    """A card's initials, or the letters that tell it from another of its edition."""
    return max(card.look.letters, initials(card), key=len)


def _monogram(card: Card) -> str:
    letters, shape = monogram_letters(card), _MONOGRAM_FRAMES[card.kind]
    frame = element("path", d=shape, fill=INK, stroke=BRASS, stroke_width=2.5)
    inner = element(
        "path", d=shape, fill=colour(card), fill_opacity=0.28, stroke=BRASS, stroke_width=0.9
    )
    flourish = element(
        "path", d="M34 73h10l6-3 6 3h10-10l-6 3-6-3z", fill=BRASS, stroke=BRASS, stroke_width=0.8
    )
    font = initials_size(letters, 42 if len(letters) == 1 else 30, 52)
    lettering = text(letters, 50, 47, font, fill=PARCHMENT)
    return frame + placed(inner, 6, 6, 0.88) + flourish + lettered(lettering)
