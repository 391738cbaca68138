"""The colours of the house, its guests and plots."""

from zlib import crc32

from ...model.cards import usual_name

INK = "#14171f"
BRASS = "#d9b45b"
PARCHMENT = "#f4ecd8"
OXBLOOD = "#8c2332"

SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
"""For plots: Okabe and Ito's colours, which colour-blind readers can tell apart."""

CHARACTERS = {
    "Scarlet": "#d2233c",
    "Mustard": "#eab422",
    "White": "#f7f4ec",
    "Orchid": "#f08fc4",
    "Green": "#1b8044",
    "Peacock": "#1a6bcc",
    "Plum": "#7d3aa8",
}
_INITIALS = {"Peacock": "Pe", "Plum": "Pl"}
_GUESTS = ("#a8481f", "#14707a", "#5a6b1e", "#4a4fa8", "#9c2f66", "#7a5530", "#3f6180", "#2c6e55")


def colour(name: str) -> str:
    """A character's colour. Any other name gets one that is the same in every run."""
    guest = _GUESTS[crc32(name.encode(errors="replace")) % len(_GUESTS)]
    return CHARACTERS.get(usual_name(name), guest)


def ink(name: str) -> str:
    """A text colour with a contrast of at least 4.5:1 on `colour(name)`."""
    return INK if usual_name(name) in {"Mustard", "White", "Orchid"} else "#ffffff"


def initial(name: str) -> str:
    """The lettering on a token: "S" for Scarlet, "Pe" for Peacock. It is not escaped."""
    name = usual if (usual := usual_name(name)) in CHARACTERS else name
    return _INITIALS.get(name) or next((c.upper() for c in name if c.isalnum()), "?")
