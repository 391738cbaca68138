"""Forgiving look-up of names, and lists of them in prose."""

import difflib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from .errors import SetupError, UnknownName

T = TypeVar("T")

_SEPARATORS = str.maketrans("._-", "   ")
_LONGEST_LOOKED_UP = 2000
"""Folding a run of accents takes time that grows with the square of its length."""


def fold(name: str) -> str:
    """The form in which names are compared: no case, full stops, hyphens or leading "the"."""
    words = unicodedata.normalize("NFKC", name).casefold().translate(_SEPARATORS).split()
    return " ".join(words[1:] if len(words) > 1 and words[0] == "the" else words)


def checked_name(name: object, what: str, longest: int = 60) -> str:
    """A name that case notes can hold, with its spacing tidied."""
    tidy = " ".join(name.split()) if isinstance(name, str) else ""
    if len(tidy) > longest or not fold(tidy) or not tidy.isprintable() or {*tidy} & {*",;:#"}:
        raise SetupError(
            f"{quoted(name)} cannot name a {what}: use 1 to {longest} printable characters, "
            "without a comma, semicolon, colon or #."
        )
    return tidy


def look_up(name: object, table: Mapping[str, T], what: str) -> T:
    """Find `name` in a table keyed by folded names, or say what the choices are."""
    key = fold(name) if isinstance(name, str) and len(name) <= _LONGEST_LOOKED_UP else ""
    if key in table:
        return table[key]
    shown = quoted(name)
    if close := difflib.get_close_matches(key[:60], list(table), n=1, cutoff=0.72):
        raise UnknownName(f"There is no {what} {shown}; did you mean {table[close[0]]}?")
    choices = ", ".join(dict.fromkeys(str(value) for value in table.values()))
    raise UnknownName(f"There is no {what} {shown}. Choose from: {choices}.")


def quoted(value: object) -> str:
    """What a user gave, short and free of control characters, for use in a message."""
    try:
        text = value if isinstance(value, str) else repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        text = "something that large"
    text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:61])
    text = text[:60] + "…" if len(text) > 60 else text
    return f'"{text}"' if isinstance(value, str) else text


def listed(items: Iterable[object], last: str = "and") -> str:
    """The items as "A", "A and B" or "A, B and C"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def capitalised(text: str) -> str:
    """The text with a capital at its start, and the rest as it was."""
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str, plural: str = "") -> str:
    """The number with its noun: "1 step", "9 steps"."""
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


class ByName(Mapping[str, T]):
    """A read-only mapping whose keys may be spelt in any way that `spellings` knows."""

    def __init__(
        self, items: Iterable[tuple[str, T]], spellings: Mapping[str, str], what: str
    ) -> None:
        self._items = dict(items)
        self._spellings = spellings
        self._what = what

    def __getitem__(self, name: str) -> T:
        if name in self._items:
            return self._items[name]
        known = {key: value for key, value in self._spellings.items() if value in self._items}
        try:
            return self._items[look_up(name, known, self._what)]
        except UnknownName as error:
            raise _MissingName(*error.args) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return repr(self._items)


class _MissingName(UnknownName, KeyError):
    """Also a KeyError, so that `in` and `get` work on a ByName."""

    def __str__(self) -> str:
        return str(self.args[0])
