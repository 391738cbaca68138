"""Finds the figures that a text quotes, and those that a notebook computes."""

import re
from fractions import Fraction

_NUMBER = re.compile(r"(?<![\w.])(\d+(?:,\d{3})*(?:\.\d+)?)(?: ?/ ?(\d+)\b)?(%?)")
_CARDS = 21


def _numbers(text):
    text = re.sub(r"Fraction\((\d+), (\d+)\)", r"\1/\2", text)
    for match in _NUMBER.finditer(text):
        digits, below, percent = match[1].replace(",", ""), match[2], match[3]
        scale = 100 if percent else 1
        exact = below or not (percent or "." in digits)
        rounding = 0 if exact else Fraction(1, 2 * scale * 10 ** len(digits.partition(".")[2]))
        yield match[0], Fraction(digits) / int(below or 1) / scale, rounding


def values_in(text):
    """Every number in some code or output. A quotient also counts as its two parts."""
    return [value for form in (text, text.replace("/", " ")) for _, value, _ in _numbers(form)]


def unexplained(prose, values):
    """The fractions, decimals, percentages and large counts that none of the values rounds to."""
    prose = re.sub(r"\*\*\d\.\d\*\*", "", prose)
    return sorted(
        {
            written
            for written, quoted, rounding in _numbers(prose)
            if not (written.isdigit() and quoted <= _CARDS)
            and not any(abs(quoted - value) <= max(rounding, 1e-12) for value in values)
        }
    )
