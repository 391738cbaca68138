"""A screen as a short string that starts with S1-."""

from msgspec.structs import replace

from ...model.edition import from_stored
from ...model.errors import SaveError
from ...model.options import deck_of
from ...model.view import holders_of
from ...session.codes import from_code, to_code
from ...session.history import GameRecord
from ...session.packing import pack, unpack
from ..game.state import OpenGame
from ..state import Screen


def pack_screen(screen: Screen, beside: GameRecord | None) -> str:
    """Each game is stored as its code, but for the one that is stored `beside` the string."""
    stored = replace(screen, refusal="", alert="")
    return pack("S", stored, lambda record: "" if record is beside else to_code(record))


def unpack_screen(text: str, beside: GameRecord | None) -> Screen:
    """The screen in a string, or a SaveError."""

    def record(_kind: type, code: object) -> GameRecord:
        return beside if beside and code == "" else from_code(str(code))

    screen = replace(unpack("S", text, Screen, "screen", record), refusal="", alert="")
    for edition in (screen.start.edition, screen.start.put_aside, screen.real_table.edition):
        from_stored(edition)
    numbers = {game.number for game in screen.games}
    if len(numbers) < max(len(screen.games), screen.showing == "game"):
        raise SaveError("This screen has been edited: it lacks a game.")
    if any(game.original not in (None, *numbers) for game in screen.games):
        raise SaveError("This screen has been edited: it lacks the original of a game.")
    if screen.puzzles.opened:
        screen.puzzles.at(screen.puzzles.opened[0].recipe)
    return replace(screen, games=tuple(map(checked, screen.games)))


def checked(game: OpenGame) -> OpenGame:
    """A game whose seats, marks and moment fit its record."""
    sheet, deck = game.sheet, deck_of(game.record.setup.rules)
    spots = [mark[1:3] for mark in sheet.marks] + [(g.card, g.holder) for g in sheet.guesses]
    spots += [sheet.selected] if sheet.selected else []
    holders = holders_of(game.players, game.record.setup.rules.face_down)
    seats = {*game.humans, *game.revealed, game.seat, game.reviewed}
    if not (
        all(card in deck.cards and holder in holders for card, holder in spots)
        and set(game.form.picked) <= set(deck.cards)
        and seats <= {None, *game.players}
        and game.at_screen in (None, *game.humans)
        and len(game.read) in (0, len(game.humans))
        and 0 <= game.moment <= len(game.record.played)
    ):
        raise SaveError("These marks and seats belong to another game.")
    return game
