"""A puzzle in a link's parameters."""

from collections.abc import Mapping
from datetime import date

from ...model.edition import SHIPPED, stored
from ...model.errors import SetupError
from ...model.names import fold, quoted
from ...puzzles.dealing import checked_level
from ...puzzles.recipe import Recipe, recipe_for
from ...session.packing import pack, unpack
from ..deal import asked_edition, deck_sizes, parse_seed

CHOOSE = "choose"
"""As `puzzle=`, it asks for the choice of puzzles."""


def puzzle_query(recipe: Recipe) -> dict[str, str]:
    """Plain parameters where they are enough, and otherwise a string that starts with P1-."""
    if recipe.notes or recipe.edition not in ("", *SHIPPED):
        return {"puzzle": pack("P", recipe)}
    deck = "x".join(map(str, recipe.deck or ()))
    table = {"players": str(recipe.players or ""), "edition": recipe.edition, "deck": deck}
    query = {"puzzle": str(recipe.level), "seed": str(recipe.seed)}
    return query | {key: value for key, value in table.items() if value}


def asked_puzzle(asked: Mapping[str, str], fresh_seed: int) -> Recipe:
    """The puzzle of `puzzle_query`, of a level with no seed, or of "daily"."""
    word = asked["puzzle"]
    if fold(word) == "daily":
        return Recipe.of_day(date.today())
    if word.startswith("P") and "-" in word:
        return unpack("P", word, Recipe, "packed puzzle")
    level = checked_level(int(word) if word.isdecimal() and len(word) < 9 else word)
    players = asked.get("players", "0")
    if not (players.isdecimal() and len(players) < 3):
        raise SetupError(f"In a puzzle’s link, players is a number, not {quoted(players)}.")
    if {"edition", "deck"} <= asked.keys():
        raise SetupError("Give a deck or an edition, not both.")
    edition = stored(asked_edition(asked["edition"])) if "edition" in asked else ""
    deck = deck_sizes(asked["deck"]) if "deck" in asked else None
    seed = parse_seed(asked.get("seed", ""), fresh_seed)
    return recipe_for(level, seed, int(players), edition, deck)
