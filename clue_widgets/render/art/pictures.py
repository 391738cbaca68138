"""Pictures for cards and screens."""

from functools import lru_cache

from ...model.cards import ROOMS, WEAPONS, Card, Kind, usual_name
from .palette import BRASS, CHARACTERS, INK, PARCHMENT, colour, initial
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
    # A card is equal to its name, so the kind must be part of the cache's key.
    return _icon(str(card), card.kind)


def card_back() -> str:
    """The back of a card."""
    return document(100, 140, asset("card-back"))


def envelope() -> str:
    """The opened envelope."""
    return document(200, 120, asset("envelope"))


def facade() -> str:
    """The house at night, from the drive."""
    return document(1200, 360, asset("facade"))


@lru_cache(maxsize=256)
def _icon(name: str, kind: Kind) -> str:
    usual = usual_name(name)
    if kind == "suspect" and usual in CHARACTERS:
        # Mrs. White's apron would vanish on her own colour.
        backdrop = _sunburst("#cfccc6" if usual == "White" else colour(usual))
        picture = backdrop + placed(asset(f"suspect/{usual}"), -3, -1, 1.06)
    elif kind == "weapon" and usual in WEAPONS:
        picture = _sunburst(_BEHIND_WEAPONS) + placed(asset(f"weapon/{usual}"), 50, 50)
    elif kind == "room" and usual in ROOMS:
        picture = asset(f"room/{usual}")
    else:
        picture = _monogram(name, kind)
    return document(100, 100, picture)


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


def _monogram(name: str, kind: Kind) -> str:
    words = [word for word in name.split() if word[0].isupper() and word != "The"] or [name]
    letters = "".join(initial(word) for word in words[:2])
    frame = element("path", d=_MONOGRAM_FRAMES[kind], fill=INK, stroke=BRASS, stroke_width=2.5)
    lettering = text(letters, 50, 50, 46 if len(letters) == 1 else 30, fill=PARCHMENT)
    return _sunburst(colour(name)) + frame + lettered(lettering)
