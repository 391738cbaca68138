"""What the start screen and a lobby both let people choose: the rules, the size and the bots."""

from dataclasses import replace
from typing import Any, NamedTuple

from ..bots import BOTS
from ..model.cards import Deck
from ..model.edition import PLAYED, Edition, from_stored, stored, with_spare
from ..model.names import counted
from ..model.options import Rules, deck_of
from ..rules.setup import FEWEST_PLAYERS, MOST_PLAYERS, characters
from .picture import Box, Button, Field, Intent, box

_DIFFICULTY = {
    "random": "Very easy",
    "novice": "Easy",
    "logician": "Hard",
    "inquisitor": "Harder",
    "sleuth": "Very hard",
}
RIVALS = {name: f"{_DIFFICULTY[name]} ({name})" for name in BOTS}
FACE_DOWN_FOR_TWO = 4

_OPTIONS = {
    "board": "Use the board (off makes a short game)",
    "red_deck": "Red bonus cards on the question marks",
    "orchid": "{spare} replaces {replaced}",
    "everyone_shows": "Everyone who can, shows a card",
    "reveal_wrong_accuser": "A wrong accuser’s cards are turned face up",
    "deal_leftovers": "Deal out the leftover cards",
    "edge_start": "Start at the edges, {first} first",
    "accuse_anywhere": "Accuse from anywhere",
    "stay_and_suggest": "Stay {in_a_room} and suggest again",
    "blocking": "Tokens block corridors and doors",
}
_NEED_BOARD = ("red_deck", "stay_and_suggest", "blocking")
_SMALL_DECKS = (4, 3)
_MOST_FACE_DOWN = 8
OWN = "own"
"""In the list of editions, the one that came from a file."""


def sizes(rules: Rules) -> dict[str, str]:
    """The numbers of seats that there are characters for."""
    most = min(MOST_PLAYERS, len(characters(rules)))
    return {str(size): str(size) for size in range(FEWEST_PLAYERS, most + 1)}


def for_two(rules: Rules) -> Rules:
    """With the cards face down that make a game for two, as far as the edition has them."""
    return replace(rules, face_down=min(FACE_DOWN_FOR_TWO, _most_face_down(rules.edition)))


def _most_face_down(edition: Edition) -> int:
    return min(_MOST_FACE_DOWN, len(edition.deck.rooms), len(edition.deck) - 3 - FEWEST_PLAYERS)


def is_own(edition: str) -> bool:
    """Whether a stored edition is other than those that every list of editions has."""
    return edition not in ("", *PLAYED)


class RulesForm(NamedTuple):
    """The options that are ticked, and the size of each kind in a small deck, or else 0."""

    options: frozenset[str]
    deck_size: int = 0
    edition: str = ""
    """As `stored` writes it."""
    face_down: int = 0

    @classmethod
    def of(cls, rules: Rules) -> "RulesForm":
        """The form that comes nearest to these rules."""
        ticked = {name for name in _OPTIONS if getattr(rules, name)}
        if rules.deck and set(characters(rules)) - set(characters(Rules())):
            ticked.add("orchid")
        size = len(rules.deck.rooms) if rules.deck else 0
        size = size if size in _SMALL_DECKS else 0
        return cls(frozenset(ticked), size, stored(rules.edition), rules.face_down)

    def rules(self) -> Rules:
        """The rules on the form."""
        options: dict[str, Any] = {name: self._is_on(name) for name in _OPTIONS}
        options |= {name: getattr(Rules(), name) for name in _NEED_BOARD if not options["board"]}
        options |= {"edition": self._edition, "face_down": min(self.face_down, self._most_down)}
        if not (size := self.deck_size) or not self._may_shrink:
            return Rules(**options)
        suspects = deck_of(Rules(orchid=options.pop("orchid"))).suspects
        return Rules(**options, deck=Deck(suspects[:size], size, size))

    def after(self, intent: Intent) -> "RulesForm":
        """The form after an intent. One that is not about the rules changes nothing."""
        match intent.do.split(":"):
            case ["deck_size" | "face_down" as name]:
                return self._replace(**{name: int(intent.value)})  # type: ignore[arg-type]
            case ["edition"] if intent.value != OWN:
                return self._replace(edition=stored(Edition.named(intent.value)))
            case ["option", name]:
                options = self.options | {name} if intent.value else self.options - {name}
                return self._replace(options=options)
            case ["preset", name]:
                preset = Rules.classic() if name == "classic" else Rules()
                return self._replace(options=RulesForm.of(preset).options)
        return self

    def edition_field(self, put_aside: str = "") -> Field:
        """The editions that come with the game, and another that is in use or else `put_aside`."""
        titles = {name: Edition.named(name).title for name in PLAYED}
        chosen = OWN if is_own(self.edition) else self.edition or "standard"
        if own := self.edition if chosen == OWN else put_aside:
            titles[OWN] = from_stored(own).title
        return Field("list", "Edition", "edition", chosen, titles, "edition")

    def picture(self) -> Box:
        """The presets, a tick for each option, the cards face down and the deck."""
        presets = (
            Button(f"{name.capitalize()} rules", f"preset:{name}", "quiet")
            for name in ("standard", "classic")
        )
        ticks = (
            Field("tick", label, f"option:{n}" if self._applies(n) else None, "on" * self._ticks(n))
            for n, label in self._labels.items()
        )
        counts = {str(n): counted(n, "card") if n else "None" for n in range(self._most_down + 1)}
        face_down = Field("list", "Face down", "face_down", str(self.rules().face_down), counts)
        decks = {"0": f"All {len(self._edition.deck)} cards"}
        decks |= {str(size): " × ".join([str(size)] * 3) for size in _SMALL_DECKS}
        do, size = "deck_size" if self._may_shrink else None, 0 if self.edition else self.deck_size
        cards = box("cards-in-play row", face_down, Field("list", "Deck", do, str(size), decks))
        return box("options column", box("presets row", *presets), *ticks, cards)

    @property
    def _edition(self) -> Edition:
        return from_stored(self.edition)

    @property
    def _labels(self) -> dict[str, str]:
        usual = self._edition.deck.suspects
        room = self._edition.deck.nouns[2]
        names = {"first": str(usual[0]), "in_a_room": f"{room.link} {room.one}"}
        if other := with_spare(self._edition):
            old, new = next(
                pair for pair in zip(usual, other.suspects, strict=True) if pair[0] != pair[1]
            )
            names |= {"replaced": old.full_name, "spare": new.full_name}
        return {n: label.format(**names) for n, label in _OPTIONS.items() if other or n != "orchid"}

    @property
    def _most_down(self) -> int:
        return _most_face_down(self._edition)

    @property
    def _may_shrink(self) -> bool:
        return not (self.edition or self._is_on("board"))

    def _applies(self, option: str) -> bool:
        if option == "board":
            return not self.edition or self._edition.board is not None
        if option == "orchid":
            return with_spare(self._edition) is not None
        return option not in _NEED_BOARD or self._is_on("board")

    def _is_on(self, option: str) -> bool:
        return option in self.options and self._applies(option)

    def _ticks(self, option: str) -> bool:
        """An option that waits for the board stays ticked."""
        return option in self.options if option in _NEED_BOARD else self._is_on(option)
