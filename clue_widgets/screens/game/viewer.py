"""Whose cards may be on the screen, and what must happen before another's are."""

from msgspec.structs import replace

from ...model.events import Looked
from ...model.prose import headline
from ...model.table import Phase
from ...model.view import View
from ...render.cards import backs
from ...session.driver import Wish
from ..picture import Button
from ..play.news import is_private_news, news
from ..play.prompt import Prompt
from .state import OpenGame, Views, timeline_of


def viewer(game: OpenGame, views: Views) -> str | None:
    """The seat to show, or None for the spectator."""
    if game.chooses_seat:
        return None if needs_reveal(game, views) else game.seat
    return game.own_seat or game.at_screen


def view_on_show(game: OpenGame, views: Views) -> View:
    """That seat's view, now or at the moment of the replay."""
    seat = viewer(game, views)
    return (
        timeline_of(game.record).view(game.moment, seat) if game.mode == "replay" else views[seat]
    )


def needs_reveal(game: OpenGame, views: Views) -> bool:
    """Whether showing the chosen seat would spoil a game that is under way."""
    return game.seat not in (None, game.own_seat, *game.revealed) and not views[None].is_over


def needs_human(game: OpenGame, views: Views) -> bool:
    """Whether a human must act now. Once all of them are out, a bot answers for them."""
    view = views[None]
    return view.to_act in game.humans and any(player not in view.out for player in game.humans)


def wish(game: OpenGame, views: Views, on_screen: bool) -> Wish:
    """What this screen asks of the bots."""
    if needs_human(game, views) or (not game.projector and _wanted(game, views, readers_only=True)):
        return "wait"
    return "go" if on_screen and game.mode == "play" and not needs_reveal(game, views) else None


def handed_over(game: OpenGame, views: Views) -> OpenGame:
    """With several humans, one's cards are covered as soon as the screen is wanted by another."""
    if len(game.humans) < 2:
        return game
    if not game.read:
        game = replace(game, read=tuple(len(views[human].events) for human in game.humans))
    if game.at_screen in (None, _wanted(game, views)):
        return game
    sheet = game.sheet if game.chooses_seat else replace(game.sheet, selected=None)
    return replace(game, at_screen=None, sheet=sheet)


def arrived(game: OpenGame, views: Views) -> OpenGame:
    """The human who was awaited is here."""
    return replace(game, at_screen=_wanted(game, views), sheet=replace(game.sheet, selected=None))


def has_read(game: OpenGame, views: Views) -> OpenGame:
    """Whoever is at the screen has seen all that is on it."""
    seat, counts = viewer(game, views), zip(game.humans, game.read, strict=False)
    return replace(game, read=tuple(len(views[h].events) if h == seat else n for h, n in counts))


def awaited(game: OpenGame, views: Views) -> str | None:
    """The human who must come to the screen, while all cards are covered."""
    return None if game.chooses_seat or viewer(game, views) else _wanted(game, views)


def interruption(game: OpenGame, views: Views) -> Prompt | None:
    """What must be answered before the game, or its replay, goes on."""
    view = views[viewer(game, views)]
    if game.chooses_seat and needs_reveal(game, views):
        controls = [
            Button("Keep them hidden", "seat", "primary"),
            Button("Reveal", "reveal", "danger"),
        ]
        detail = "The game is still under way, and what you see cannot be unseen."
        return Prompt(f"Look at {game.seat}’s cards?", detail, controls)
    if game.mode == "replay":
        return None
    if game.projector and needs_human(game, views) and view.seat != view.to_act:
        detail = f"A person plays {view.to_act}. To move, choose them under “Seen by”."
        return Prompt(headline(view), detail, news=news(view))
    if player := awaited(game, views):
        why = headline(view) if player == view.to_act else f"{player} has something to read."
        arrive = Button(f"I am {player}: show my cards", f"arrive:{player}", "primary wide")
        title = f"Pass the screen to {view.deck.character(player).full_name}"
        return Prompt(title, f"{why} Everyone else, look away.", [arrive], stage=backs(3))
    acting = view.legal_actions and needs_human(game, views)
    if not (game.projector or acting) and _has_news(game, views, view.seat):
        done = Button("Done: hide my cards", "done", "primary wide")
        first = "Keep it to yourself" if view.seat in view.out else "Mark your sheet"
        detail = f"{first}, then hide your cards and pass the screen on."
        return Prompt(f"For {view.seat}’s eyes only", detail, [done], news(view))
    return None


def _has_news(game: OpenGame, views: Views, seat: str | None) -> bool:
    """Whether one of several humans has been told a secret that they have not had time to read."""
    if seat is None or not game.read or (view := views[seat]).is_over:
        return False
    if view.rules.everyone_shows and view.phase is Phase.REFUTE and seat == view.current:
        return False  # The asker reads all the answers at once.
    since = view.events[game.read[game.humans.index(seat)] :]
    unread = [event for event in since if is_private_news(event, seat)]
    return any(seat not in view.out or isinstance(event, Looked) for event in unread)


def _wanted(game: OpenGame, views: Views, readers_only: bool = False) -> str | None:
    seats, view = [game.at_screen, *game.humans], views[None]
    reader = next((seat for seat in seats if _has_news(game, views, seat)), None)
    if reader or readers_only:
        return reader
    if needs_human(game, views):
        return view.to_act
    # The asker keeps the screen while a bot chooses its answer.
    return game.at_screen if game.at_screen == view.current and not view.is_over else None
