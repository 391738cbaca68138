"""Reads a number however a student writes it."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

from .errors import ClueError
from .names import quoted
from .numbers import is_whole

_LONGEST = 200
_PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.' _])\d{3}(\1\d{3})*")
_UNIT = re.compile(r"\s*(bits?|turns?|steps?|deals?|envelopes?|worlds?|games?|shuffles?)$")
_PERCENT = re.compile(r"\s*(%|per ?cent)$")
_OVER = re.compile(r"\s*(?:[/⁄÷]|\bin\b|\bout of\b)\s*")


def read_number(answer: object, whole: bool = False) -> Fraction:
    """The value of 1/4, "1/4", 0.25, "25%", "0,25" or "1 in 4".

    "1,250" is 1250 where a `whole` number is wanted, and 1.25 elsewhere.
    """
    if isinstance(answer, tuple) and answer and all(map(is_whole, answer)):
        raise ClueError(
            "Python reads a comma as the gap between two numbers. "
            "Put your answer in quotes, or write it without the comma."
        )
    try:
        if isinstance(answer, str) and len(answer) <= _LONGEST:
            return _from_text(answer, whole)
        if isinstance(answer, Rational) and not isinstance(answer, bool):
            return Fraction(int(answer.numerator), int(answer.denominator))
        if isinstance(answer, Real | Decimal) and not isinstance(answer, bool):
            return Fraction(repr(float(answer)))
    except (ValueError, ZeroDivisionError):
        pass
    forms = "a whole number" if whole else "a fraction, a decimal or a percentage"
    raise ClueError(f"Cannot read {quoted(answer)} as a number. Write {forms}.")


def _from_text(text: str, whole: bool) -> Fraction:
    # Without the space, NFKC would turn "1½" into eleven halves.
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text))
    text = _UNIT.sub("", " ".join(text.casefold().replace("−", "-").split()).lstrip("=≈~ "))
    text, percent = _PERCENT.subn("", text)
    match _OVER.split(text):
        case [alone]:
            value = _plain(alone, whole)
        case [above, below] if mixed := re.fullmatch(r"(\d+) (\d{1,2})", above):
            value = int(mixed[1]) + int(mixed[2]) / _plain(below, True)
        case [above, below]:
            value = _plain(above, True) / _plain(below, True)
        case _:
            raise ValueError(text)
    return value / 100 if percent else value


def _plain(text: str, whole: bool) -> Fraction:
    if whole and _GROUPED.fullmatch(text):
        return Fraction(re.sub(r"\D", "", text))
    if not _PLAIN.fullmatch(text := text.replace(",", ".")):
        raise ValueError(text)
    return Fraction(text)
