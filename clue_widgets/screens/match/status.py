"""What a device is told while it has no move to make."""

from ...model.prose import headline
from ...model.table import Phase
from ...model.view import View
from ...session.match.view import MatchView, Occupant
from ..game.past import LOOK_BACK
from ..picture import Button
from ..play.prompt import Prompt, ending, onlooker
from .seats import claim_form
from .state import MatchScreen


def waiting(screen: MatchScreen, match: MatchView, view: View, table_view: bool) -> Prompt:
    """Whose turn it is, who is being waited for, and anything unusual about this device's seat."""
    prompt = onlooker(view, bool(match.mine and not match.mine.bot))
    seats = {seat.character: seat for seat in match.seats}
    current, awaited = seats[view.current], seats[view.to_act or view.current]
    title, notes = prompt.title, [prompt.detail]
    if view.phase is Phase.REFUTE and view.suggestion:
        notes = [f"The suggestion is {view.suggestion.phrase}.", headline(view)]
    if current.name and current != match.mine:
        title += f" · {_name(current)}"
    if awaited.away and not awaited.bot:
        notes.append(f"{_name(awaited)} is away.")
        notes += ["Under Seats, you can hand that seat to a bot."] * match.is_opener
    if match.mine and match.mine.bot:
        notes.append("A bot is playing your seat.")
        if match.table:
            back = Button("Take my seat back", f"give back:{match.mine.character}", "primary wide")
            prompt = prompt._replace(controls=[back])
        elif not match.is_opener:
            notes.append("Whoever opened the table can give it back.")
    if not match.mine and screen.had_seat and any(s.name == screen.name for s in match.seats):
        notes.append("Your seat has moved to another device.")
    elif not (match.mine or table_view or match.is_opener):
        notes.append("You are watching: every seat is taken.")
    stage = None if table_view else claim_form(match)
    return prompt._replace(title=title, detail=" ".join(notes), stage=stage)


def ended(match: MatchView, view: View, table_view: bool) -> Prompt:
    """Who has won, and what can be done now."""
    rematch = [Button("Rematch", "rematch", "primary wide")] * match.may_rematch
    looking = [*LOOK_BACK, Button("Download", "download:game")] * bool(match.finished)
    prompt = ending(view, view.seat, *rematch, *looking)
    title, detail = prompt.title, prompt.detail
    for seat in match.seats:
        if seat.character == view.winner and seat.name and not seat.bot and seat != match.mine:
            title = f"{_name(seat)} ({seat.character}) wins"
    if not match.finished:
        detail += " Keep the solution to yourself: other tables are still playing this deal."
    elif match.mine and not (match.is_opener or match.table):
        detail += " Whoever opened the table can start a rematch."
    stage = None if table_view else claim_form(match)
    return prompt._replace(title=title, detail=detail, stage=stage)


def _name(seat: Occupant) -> str:
    """Isolated, if it might run right to left and take the words around it along."""
    return seat.name if seat.name.isascii() else f"\u2068{seat.name}\u2069"
