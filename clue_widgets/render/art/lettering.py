"""Fits words into a space, whichever typeface is installed."""

from unicodedata import bidirectional, category, east_asian_width

from .svg import text

_NARROW, _WIDE = "iltrf ", "mwHKDBCRO"
_SQUEEZE = 0.8  # Letters are narrowed this far before they are made smaller.


def length(words: str, font: float) -> float:
    """About how long the words are in a font of this size."""
    return font * sum(map(_width, words))


def fitted(words: str, x: float, y: float, font: float, most: float, fill: str) -> str:
    """One line of a known length, which is at most `most`."""
    natural = length(words, font)
    if natural * _SQUEEZE > most:
        font *= max(most / (natural * _SQUEEZE), 0.6)
    fixed = min(natural, most)
    return text(words, x, y, font, fill=fill, textLength=fixed, lengthAdjust="spacingAndGlyphs")


def lines(words: str, font: float, most: float) -> tuple[str, ...]:
    """The words as one line, or as two even ones if they are too long and can be broken."""
    breaks = [i for i, c in enumerate(words) if i and (c == " " or _is_square(c))]
    if length(words, font) * _SQUEEZE <= most or not breaks:
        return (words,)
    pairs = ((words[:i].rstrip(), words[i:].lstrip()) for i in breaks)
    return min(pairs, key=lambda pair: max(length(line, font) for line in pair))


def initials_size(letters: str, font: float, most: float) -> float:
    """The size, up to `font`, at which initials are no wider than `most`."""
    widths = (1 if c in "MWЖМФШЩЮ" else max(_width(c), 0.7 * c.isupper()) for c in letters)
    return min(font, most / max(sum(widths), 0.5))


def _is_square(character: str) -> bool:
    return east_asian_width(character) in ("W", "F")


def _width(character: str) -> float:
    if category(character) in ("Mn", "Cf"):  # Accents and joiners take no space.
        return 0
    if _is_square(character):
        return 1
    if bidirectional(character) == "AL":
        return 0.45
    return 0.36 if character in _NARROW else 0.76 if character in _WIDE else 0.55
