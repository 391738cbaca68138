"""Checks a move, and says why an illegal one is illegal and what is possible instead.

Everything here works from the mover's View, so no message can give away a hidden card.
"""

from ..model.actions import (
    Accuse,
    Action,
    Call,
    EndTurn,
    Move,
    Passage,
    Roll,
    Show,
    Stay,
    Suggest,
)
from ..model.board import Place, describe, within
from ..model.cards import linked
from ..model.errors import IllegalMove
from ..model.names import capitalised, counted, listed, quoted
from ..model.plan import Square
from ..model.table import Phase
from ..model.view import View


def checked(view: View, action: Action) -> Action:
    """The legal action that `action` means, with its names spelt out in full."""
    legal = view.legal_actions
    if action not in legal:
        if not isinstance(action, Action):
            raise IllegalMove(f"{quoted(action)} is not an action. Pick one from legal_actions.")
        if view.is_over:
            raise refusal(view, "")
        action = _spelt_out(view, action)
        if action not in legal:
            raise _explained(view, action)
    return legal[legal.index(action)]


def refusal(view: View, cause: str) -> IllegalMove:
    """The error that gives a cause and then what is possible."""
    if view.is_over:
        ending = f"{view.winner} won" if view.winner else "the murderer got away"
        return IllegalMove(f"The game is over: {ending}. Start a new one, or go back with at().")
    return IllegalMove(f"{cause} {view.to_act} can {listed(_possible(view), 'or')}.")


def _spelt_out(view: View, action: Action) -> Action:
    match action:
        case Move(to) if view.board:
            return Move(view.board.place(to))
        case Suggest(suspect, weapon, room) | Accuse(suspect, weapon, room):
            return type(action)(*view.deck.triple(suspect, weapon, room))
        case Show(card) | Call(card):
            return type(action)(view.deck.card(card))
    return action


def _explained(view: View, action: Action) -> IllegalMove:
    if isinstance(action, Move) and view.phase is Phase.MOVE:
        rooms = ", ".join(sorted(_rooms_in_reach(view))) or "corridor squares only"
        return IllegalMove(f"{_why_out_of_reach(view, action.to)} In reach: {rooms}.")
    return refusal(view, _cause(view, action))


def _rooms_in_reach(view: View) -> list[str]:
    return [a.to for a in view.legal_actions if isinstance(a, Move) and isinstance(a.to, str)]


def _why_out_of_reach(view: View, to: Place) -> str:
    assert view.board and view.dice and view.place
    name = describe(to, view.deck)
    if to == view.place:
        if isinstance(to, Square):
            return f"You are on {name} already: stay instead."
        return f"You may not leave {name} and re-enter it in one move: stay instead."
    if route := view.routes.get(to):
        steps = counted(len(route), "step")
        return f"{capitalised(name)} is {steps} away and you rolled {sum(view.dice)}."
    if to not in view.board.routes(view.place):
        room = view.deck.nouns[2].one
        return f"The only way to {name} is through {room}, and {room} ends your move."
    for suspect, place in view.tokens.items():
        if place == to and isinstance(to, Square):
            return f"{suspect}'s token is on {name}, and tokens block squares."
    return f"Tokens block every way to {name}."


def _cause(view: View, action: Action) -> str:
    phase = view.phase
    if phase in (Phase.REFUTE, Phase.SHOW_LEFT):
        if not isinstance(action, Show):
            return "A card must be shown first."
        if view.suggestion and action.card not in view.suggestion:
            return f"{action.card} is not one of the cards suggested ({view.suggestion})."
        return f"{view.to_act} does not hold {view.deck.card(action.card).phrase}."
    if not view.board and isinstance(action, Roll | Move | Passage | Stay):
        return "This game has no board, so there are no dice and no moves."
    if isinstance(action, Show):
        return "Nobody has been asked to show a card."
    if isinstance(action, Call):
        return "Only a red card lets you call for a card."
    if phase in (Phase.ROLL_AGAIN, Phase.GO_ANYWHERE, Phase.CALL) or (
        phase is Phase.SUGGEST and view.board and not view.room
    ):
        return "The red card must be carried out first."
    if isinstance(action, Suggest):
        return _why_no_suggestion(view, action)
    if phase is Phase.SUGGEST:
        entering = f"On entering {view.deck.nouns[2].one} you must suggest."
        return entering if view.board else "You may not skip a turn."
    if isinstance(action, Accuse):
        return "You can only accuse in the centre."
    if phase in (Phase.MAY_SUGGEST, Phase.MAY_ACCUSE):
        return "Your move is over for this turn."
    match action:
        case Roll():
            return "You have rolled already."
        case Move():
            return "Roll the dice before you move."
        case Passage() if phase is Phase.MOVE:
            return "A secret passage is taken instead of rolling, and you have rolled."
        case Passage():
            return f"There is no secret passage {within(view.place or '', view.deck)}."
    return "You have not moved yet: to end the turn without moving, stay."


def _why_no_suggestion(view: View, action: Suggest) -> str:
    if view.suggestion:
        return "You have made this turn's suggestion."
    room = view.deck.nouns[2]
    if not view.room:
        here = describe(view.place or "", view.deck)
        return f"You can only suggest {room.link} {room.one}, and your place is {here}."
    if view.phase in (Phase.SUGGEST, Phase.MAY_SUGGEST):
        other = describe(action.room, view.deck)
        return f"You are {linked(view.room)}, so you cannot suggest {other}."
    if view.may_stay_and_suggest:
        return f"To suggest {linked(view.room)} again, stay there first."
    return (
        f"Under these rules you may stay and suggest only after being pulled into the {room.name}."
    )


def _possible(view: View) -> list[str]:
    kinds = dict.fromkeys(map(type, view.legal_actions))
    rooms = listed(sorted(_rooms_in_reach(view)), "or")
    cards = listed((a.card for a in view.legal_actions if isinstance(a, Show)), "or")
    steps = counted(sum(view.dice or ()), "step")
    any_room = f"any {view.deck.nouns[2].name}"
    phrases: dict[type, str] = {
        Roll: "roll",
        Passage: "take the secret passage",
        Move: f"move to {any_room}"
        if view.phase is Phase.GO_ANYWHERE
        else f"move up to {steps}{f' (in reach: {rooms})' if rooms else ''}",
        Stay: "stay",
        Suggest: f"suggest {linked(view.room)}" if view.room else f"suggest about {any_room}",
        Show: f"show {cards}",
        Call: "call for any card",
        EndTurn: "end the turn",
        Accuse: "accuse",
    }
    return [phrases[kind] for kind in kinds]
