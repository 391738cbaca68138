"""What an edition says about a card, beyond its name: how it is spoken of, and how it looks."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from math import dist
from typing import Literal, NamedTuple

from .names import fold

Kind = Literal["suspect", "weapon", "room"]
KINDS: tuple[Kind, ...] = ("suspect", "weapon", "room")

TOKEN_COLOURS = (
    *("#d2233c", "#eab422", "#1a6bcc", "#1b8044", "#7d3aa8", "#f7f4ec"),
    *("#f08a3c", "#4fd0d8", "#f08fc4", "#7a5530", "#a6d14b", "#30343f"),
)
"""For suspects that an edition gives no colour."""


_CLEARLY_APART = 70
"""A distance between colours, whose red, green and blue each go up to 255."""


class Noun(NamedTuple):
    """What an edition calls a kind of card. In "on the Moon", the link is "on"."""

    name: str
    plural: str
    link: str
    article: str
    a: str = ""
    """What goes before the name for any one of them, if the first letter misleads."""

    @property
    def one(self) -> str:
        """The name after "a" or "an"."""
        return f"{self.a or ('an' if self.name[0].casefold() in 'aeiou' else 'a')} {self.name}"


USUAL_NOUNS: dict[Kind, Noun] = {
    "suspect": Noun("suspect", "suspects", "", ""),
    "weapon": Noun("weapon", "weapons", "with", "the"),
    "room": Noun("room", "rooms", "in", "the"),
}


class Look(NamedTuple):
    """One card's settings. `standard.toml` explains them."""

    noun: Noun
    titles: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()
    colour: str = ""
    picture: str = ""
    """The name of a drawing, a symbol, or a data: address."""
    letters: str = ""
    """For a token or a monogram. No other card of its kind has the same."""

    def forms(self, name: str, more_titles: Iterable[str] = ()) -> Iterator[str]:
        """Every folded way to write the card's name."""
        for title in ("", *self.titles, *more_titles):
            yield from (fold(f"{title} {form}") for form in (name, *self.spellings))


def unlike(used: Collection[str]) -> str:
    """The first token colour that is easy to tell from all of these, or else the least alike."""

    def distance(colour: str) -> float:
        gaps = (dist(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:])) for other in used)
        return min(_CLEARLY_APART, *gaps) if used else 0

    return max(TOKEN_COLOURS, key=distance)


def initials(name: str) -> str:
    """The first letters of up to two words, which are the capitalised ones if there are any."""
    words = [word for word in name.split() if word[0].isupper() and word != "The"] or [name]
    return "".join(next((c.upper() for c in word if c.isalnum()), "?") for word in words[:2])


def own_letters(names: Sequence[str]) -> list[str]:
    """Lettering that tells cards apart: one letter where that is enough, and otherwise more."""
    firsts = [initials(name)[0] for name in names]
    chosen: list[str] = []
    for place, (name, first) in enumerate(zip(names, firsts, strict=True), 1):
        number = re.findall(r"(?<=\D)\d{1,2}$", name)
        rest = [c.lower() for c in name if c.isalnum()][1:]
        seconds = [*number, *initials(name)[1:], *rest, str(place)]
        pairs = (first + second for second in seconds if first + second not in chosen)
        chosen.append(first if firsts.count(first) == 1 else next(pairs, first))
    return chosen
