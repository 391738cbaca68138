"""Typed text as words, and phrases to look for in them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, Literal, TypeVar

T = TypeVar("T")

Verb = Literal["suggests", "accuses", "has", "lacks", "reveals"]
Words = tuple[str, ...]
BREAK = ","
"""Stands for every mark that no name can contain."""

_LAST_LINK = re.compile(r"(?:^|\s)(?:and|&)\s", re.IGNORECASE)
_MARKS = str.maketrans(
    dict.fromkeys(",;:", f" {BREAK} ")
    | dict.fromkeys("._-‐‒–—―−\u00ad\u200b\u200e\u200f\u2060\ufeff", " ")
    | dict.fromkeys("’‘", "'")
)


def split(text: str) -> Words:
    """The words as typed, without full stops and dashes."""
    return tuple(unicodedata.normalize("NFKC", text).translate(_MARKS).split())


def words(text: str) -> Words:
    """The words in the form in which they are compared."""
    return tuple(word.casefold() for word in split(text))


def caseless(text: str) -> str:
    """The text without case or extra spaces, and with each accent spelt in one way."""
    return " ".join(unicodedata.normalize("NFD", text).casefold().split())


def after(opening: str, text: str) -> str | None:
    """The words of `text` that follow those of `opening`, or None if it starts otherwise."""
    return text[len(opening) + 1 :] if f"{text} ".startswith(f"{opening} ") else None


class Phrases(Generic[T]):
    """Phrases of one or more words, each with a meaning and an optional "the" before it."""

    def __init__(self, meanings: Iterable[tuple[str, T]]) -> None:
        exact = {words(phrase): meaning for phrase, meaning in meanings}
        self._meanings = {("the", *key): meaning for key, meaning in exact.items()} | exact
        self._lengths = sorted({len(key) for key in self._meanings if key}, reverse=True)
        self._openers = {key[0] for key in self._meanings if key}

    def at(self, line: Words, start: int) -> Iterator[tuple[T, int]]:
        """Each phrase that begins at `start`, longest first, with the place where it ends."""
        if start < len(line) and line[start] in self._openers:
            for length in self._lengths:
                key = line[start : start + length]
                if len(key) == length and key in self._meanings:
                    yield self._meanings[key], start + length

    def first(self, line: Words, start: int) -> tuple[T, int] | None:
        """The longest phrase that begins at `start`."""
        return next(self.at(line, start), None)


def read_list(text: str, known: Phrases[str] | None = None) -> list[str]:
    """The names in "A, B and C.". A name that is `known`, or has a comma after it, stays whole."""
    *names, last = (name.strip() for name in re.split("[,;]", text))
    # A full stop ends the line, unless the name is an abbreviation such as "J.R.".
    last = last if last[-3:-2] == "." else last.removesuffix(".")
    found = known.first(words(last), 0) if known else None
    names += [last] if found and found[1] == len(words(last)) else _LAST_LINK.split(last)
    return [name.strip() for name in names if name.strip()]


def write_list(names: Sequence[str]) -> str:
    """The names with commas, and one at the end if the last would otherwise be misread."""
    text = ", ".join(names)
    return text if read_list(text) == list(names) else f"{text},"
