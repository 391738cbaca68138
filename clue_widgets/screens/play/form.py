"""The move that a player has half made, and what an intent does to it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ...bots.travel import distances, toward
from ...model.actions import Action, Move, Passage, Stay
from ...model.cards import Card
from ...model.plan import CENTRE, Square
from ...model.table import Phase
from ...model.view import View
from ..parts import Value
from ..picture import Intent

VERBS = ("act", "board", "destination", "pick", "accuse", "confirm", "cancel", "hint")


class MoveForm(Value, frozen=True):
    """It is blank again after each action."""

    picked: tuple[str, ...] = ()
    destination: str = ""
    accusation: Literal["", "picking", "confirming"] = ""
    hint: bool = False


class Act(NamedTuple):
    """An action for a seat to play, and the revision at which it was chosen."""

    player: str | None
    action: Action
    revision: int


class Destination(NamedTuple):
    """Somewhere to go after a roll, and the action that goes there, or as near as it can."""

    label: str
    action: Action


def update_form(form: MoveForm, intent: Intent, view: View) -> MoveForm | Act:
    """The form after an intent with one of `VERBS`, or the action that it asks for."""
    form = replace(form, hint=False)
    match intent.do.split(":"):
        case ["act", revision, index]:
            return Act(view.seat, view.legal_actions[int(index)], int(revision))
        case ["board", revision] if view.board:
            place = view.board.place(intent.value)
            if view.board.plan.passages.get(view.room or "") == place and view.phase is Phase.START:
                return Act(view.seat, Passage(), int(revision))
            # A room out of reach is chosen by one click, which shows the way, and left for by two.
            way = destinations(view).get(str(place))
            if way and way.action != Move(place) and form.destination != place:
                return replace(form, destination=str(place))
            return Act(view.seat, way.action if way else Move(place), int(revision))
        case ["destination"]:
            return replace(form, destination=intent.value)
        case ["pick", index]:
            card = view.deck.cards[int(index)]
            others = [name for name in form.picked if view.deck.card(name).kind != card.kind]
            return replace(form, picked=(*others * (view.phase is not Phase.CALL), str(card)))
        case ["accuse"]:
            return MoveForm(form.picked if form.accusation else (), accusation="picking")
        case ["confirm"]:
            return replace(form, accusation="confirming")
        case ["hint"]:
            return replace(form, hint=True)
    return MoveForm()


def kinds_to_pick(form: MoveForm, view: View) -> Sequence[Sequence[Card]]:
    """The kinds of card that the move needs."""
    asks_about_its_room = view.room and not form.accusation and view.phase is not Phase.CALL
    return view.deck.kinds[:2] if asks_about_its_room else view.deck.kinds


def destinations(view: View) -> dict[str, Destination]:
    """By the name of each place: rooms in reach, red cards, other rooms, here, and squares."""
    board, here = view.board, view.place
    if not (board and here and view.phase in (Phase.MOVE, Phase.GO_ANYWHERE)):
        return {}
    places = [action.to for action in view.legal_actions if isinstance(action, Move)]
    squares = sorted(place for place in places if isinstance(place, Square))
    rooms = sorted((place for place in places if isinstance(place, str)), key=CENTRE.__eq__)
    found = {room: Destination(room, Move(room)) for room in rooms}
    for square in squares:
        if view.rules.red_deck and square in board.plan.question_marks:
            found[str(square)] = Destination(f"Red card at {square}", Move(square))
    if view.phase is Phase.MOVE:
        beyond = [room for room in board.plan.rooms if places and room not in (*found, here)]
        for room in sorted(beyond, key=lambda room: distances(board, room)[here]):
            found[room] = Destination(f"Toward {room}", toward(view, [room]))
        found[str(here)] = Destination(stay_label(view), Stay())
    for square in squares:
        found.setdefault(str(square), Destination(f"Square {square}", Move(square)))
    return found


def stay_label(view: View) -> str:
    """What staying comes to."""
    return "Stay and suggest" if view.may_stay_and_suggest else "Stay here"
