"""The red bonus cards."""

from typing import Literal, NamedTuple

from .cards import Deck

Effect = Literal["again", "go", "suggest", "peek left", "peek right", "call", "show left"]


class RedCard(NamedTuple):
    """A bonus card, carried out as soon as it is drawn."""

    title: str
    effect: Effect

    @property
    def text(self) -> str:
        """What the card tells its reader to do."""
        return _TEXTS[self.effect]


def instruction(card: RedCard, deck: Deck) -> str:
    """The card's text, with what this deck calls a room."""
    return card.text.replace("room", deck.nouns[2].name)


_TEXTS: dict[Effect, str] = {
    "again": "Roll and move again.",
    "go": "Go to any room.",
    "suggest": "Make a suggestion about any room.",
    "peek left": "See a random card of the player on your left.",
    "peek right": "See a random card of the player on your right.",
    "call": "Name a card. Whoever holds it shows it to all.",
    "show left": "Everyone shows one card to the player on their left.",
}

RED_DECK = (
    RedCard("Fresh footprints", "again"),
    RedCard("A door slams ahead", "again"),
    RedCard("Second wind", "again"),
    RedCard("The servants' stair", "go"),
    RedCard("A borrowed master key", "go"),
    RedCard("A voice in the speaking tube", "suggest"),
    RedCard("A sudden hunch", "suggest"),
    RedCard("A well-placed mirror", "peek left"),
    RedCard("A dropped glove", "peek right"),
    RedCard("The inspector insists", "call"),
    RedCard("Turn out your pockets", "call"),
    RedCard("Whispers over tea", "show left"),
    RedCard("The lights go out", "show left"),
)
