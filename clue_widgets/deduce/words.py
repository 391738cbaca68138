"""Typed text as words, and phrases to look for in them."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")

Words = tuple[str, ...]
BREAK = ","
"""Stands for every mark that no name can contain."""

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
