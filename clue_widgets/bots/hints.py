"""What a person should do now, and why. It rests on the notes, and guesses only if it must."""

from random import Random
from typing import TYPE_CHECKING, NamedTuple

from ..deduce import Notes, Odds, OverBudget
from ..model.actions import Accuse, Action, Call, EndTurn, Move, Passage, Roll, Show, Stay, Suggest
from ..model.board import describe, within
from ..model.cards import Card, Triple
from ..model.errors import ClueError, NotesError
from ..model.memo import recent
from ..model.names import listed, quoted
from ..model.plan import CENTRE, Square
from ..model.table import Phase
from ..model.view import View, hides_cards, unsearched
from . import certain
from .logician import Logician
from .showing import seen_by, shown_to
from .travel import distances, toward

if TYPE_CHECKING:
    from ..deduce.advising.advice import Question

__all__ = ["Hint", "hint"]

_NOTHING = 1e-9


class Hint(NamedTuple):
    """A sentence or two of advice, and the legal action that follows it."""

    text: str
    action: Action

    def __str__(self) -> str:
        return self.text


def hint(view: View) -> Hint:
    """Advice for the seat that must act. Its bits are those of `view.notes.advise`."""
    if not isinstance(view, View):
        raise ClueError(f'A hint needs a view, as in hint(game.view("Plum")), not {quoted(view)}.')
    if view.is_over:
        raise ClueError("The game is over, so there is nothing to give a hint about.")
    if not view.legal_actions:
        raise ClueError(f"Only {view.to_act} can act now, so ask with {view.to_act}'s view.")
    if view.phase in (Phase.REFUTE, Phase.SHOW_LEFT):
        return _showing(view)
    if solution := certain.solution(view):
        return _solved(view, solution)
    if guesses := certain.guesses(view):
        return _guessing(guesses)
    match view.phase:
        case Phase.MAY_ACCUSE:
            return Hint("End your turn: more than one solution still fits your notes.", EndTurn())
        case Phase.CALL:
            return _calling(view)
        case Phase.SUGGEST | Phase.MAY_SUGGEST:
            return _asking(view)
    return _moving(view)


def _showing(view: View) -> Hint:
    cards = [view.deck.card(a.card) for a in view.legal_actions if isinstance(a, Show)]
    to, seen = shown_to(view), seen_by(view)
    card = max(cards, key=lambda c: (to in seen[c], len(seen[c]), c.kind != "room"))
    if len(cards) == 1:
        why = "it is the only card that you can show"
    elif to in seen[card]:
        why = f"{to} has seen it before, so it gives least away"
    elif seen[card]:
        why = "you have shown it before, so your other cards stay secret"
    elif view.board and card.kind != "room" and any(other.kind == "room" for other in cards):
        rooms = view.deck.nouns[2].plural
        why = f"keep {rooms} to yourself, since each costs a rival a trip to rule out"
    else:
        why = "you have shown none of these yet, so any of them will do"
    return Hint(f"Show {card.phrase}: {why}.", Show(card))


def _solved(view: View, solution: Triple) -> Hint:
    solved = f"The case is solved: it was {solution.phrase}."
    if Accuse(*solution) in view.legal_actions:
        return Hint(f"{solved} Accuse now.", Accuse(*solution))
    then = "accuse" if view.rules.accuse_anywhere else "go to the centre to accuse"
    action: Action
    match view.phase:
        case Phase.MAY_SUGGEST:
            first, action = "End your turn", EndTurn()
        case Phase.SUGGEST:
            # Cards that are not the answer, and your own if you have any, tell rivals least.
            suspect, weapon, room = (
                min(kind, key=lambda card: (card in solution, card not in view.hand))
                for kind in view.deck.kinds
            )
            decoy = Triple(suspect, weapon, view.room or room)
            first, action = f"You must suggest, so name {decoy.phrase}", Suggest(*decoy)
        case Phase.CALL:
            card = (*view.face_up, *view.hand)[0]
            first, action = f"Call for {card.phrase}, which you can see already", Call(card)
        case _:
            action = _homeward(view)
            if action == Move(CENTRE):
                return Hint(f"{solved} Go to the centre and accuse.", action)
            first = _step(view, action)
    return Hint(f"{solved} {first}, then {then}.", action)


def _guessing(guesses: list[Triple]) -> Hint:
    return Hint(
        f"Accuse {guesses[0].phrase}: it is a guess, with 1 chance in {len(guesses)}. "
        "Nobody holds any card that is still in doubt, and no suggestion can tell the envelope "
        "from the cards that lie face down.",
        Accuse(*guesses[0]),
    )


def _homeward(view: View) -> Action:
    from .planning import best_move, planner

    assert view.board and view.place
    plan = planner(view.board)
    worth = dict(zip(plan.index, (-plan.turns_to(CENTRE)).tolist(), strict=True))
    return best_move(view, worth, worth[view.place])[0]


def _calling(view: View) -> Hint:
    try:
        chance = view.notes.odds().probability
    except OverBudget:
        card = view.deck.card(Logician().call(view, Random(view.turn)))
        return Hint(f"Call for {card.phrase}: it could still be in the envelope.", Call(card))
    if hides_cards(view):
        cards = [card for kind in certain.candidates(view) for card in kind]
        held = {card: sum(chance(card, player) for player in view.players) for card in cards}
        card = max(cards, key=lambda card: held[card] * chance(card))
        why = "if anyone holds it, you can cross off a card that is in doubt"
        if not held[card]:
            why = "nobody holds any card that is still in doubt, so any will do"
    else:
        card = min(view.deck.cards, key=lambda card: abs(2 * chance(card) - 1))
        why = "no card's chance of being in the envelope is nearer to even"
    return Hint(f"Call for {card.phrase}: {why}.", Call(card))


def _asking(view: View) -> Hint:
    if question := _best_question(view, view.room):
        cards = question.cards
        if question.bits < _NOTHING:
            text = f"Nothing that you can ask here narrows the envelope down. Try {cards.phrase}."
        else:
            none = "none here tells more" if question.exact else "none here seems to tell more"
            text = f"Suggest {cards.phrase}: at {_bits(question)} on average, {none}."
            if mine := [card.phrase for card in cards if card in view.hand]:
                text += f" You hold {listed(mine)}, so any answer is about the rest."
        return Hint(text, Suggest(*cards))
    rooms = [view.room] if view.room else view.deck.rooms
    cards = view.deck.triple(*Logician().suggest(view, rooms, Random(view.turn)))
    why = "it asks about cards that could still be in the envelope"
    return Hint(f"Suggest {cards.phrase}: {why}. Too much is open to count bits.", Suggest(*cards))


def _route(view: View) -> tuple[Action, Card, bool]:
    """The move to make, the room that it is for, and whether it should end in that room."""
    from .outlook import Outlook
    from .planning import best_move

    assert view.board and view.place
    try:
        outlook = Outlook(view, _odds(view.notes), {})
    except OverBudget:  # With no odds to plan by, the nearest useful room will do.
        board, here = view.board, view.place
        rooms = unsearched(view) or Logician().worth_naming(view)[2]
        rooms = [room for room in rooms if room != here or view.may_stay_and_suggest] or rooms
        room = view.deck.card(min(rooms, key=lambda room: distances(board, room)[here]))
        action = toward(view, [room])
        return action, room, action in (Move(room), Stay())
    action, aim = best_move(view, *outlook.places(searching=True, accusing=False))
    stays_idle = (
        aim == view.place and not isinstance(action, Move) and not view.may_stay_and_suggest
    )
    arrives = not (isinstance(aim, Square) or aim == CENTRE or stays_idle)
    return action, view.deck.card(str(aim)) if arrives else outlook.next_stop(aim), arrives


@recent(1)
def _odds(notes: Notes) -> Odds:
    """Kept, so that the plan made from them is kept too when a screen is drawn again."""
    return notes.odds("random")


def _moving(view: View) -> Hint:
    action, room, arrives = _route(view)
    text = _step(view, action)
    if isinstance(action, Roll) or not arrives:
        text += f" and head for {room.phrase}"
    if room in unsearched(view):
        why = "until you have seen it, you cannot be sure of the envelope"
        return Hint(f"{text}. A card lies face down there: {why}.", action)
    question = _best_question(view, room)
    if question is None or question.bits < _NOTHING:
        rooms = view.deck.nouns[2].plural
        return Hint(f"{text}: it is on the way to {rooms} that are worth asking in.", action)
    suspect, weapon, _ = question.cards
    return Hint(
        f"{text}. Suggesting {suspect.phrase} with {weapon.phrase} there would tell you "
        f"{_bits(question)} about the envelope on average.",
        action,
    )


def _step(view: View, action: Action) -> str:
    assert view.board and view.place
    match action:
        case Roll():
            return "Roll the dice"
        case Passage():
            far_end = view.board.plan.passages[view.room or ""]
            return f"Take the secret passage to {describe(far_end, view.deck)}"
        case Move(to):
            return f"{'Walk' if isinstance(to, Square) else 'Go'} to {describe(to, view.deck)}"
    return (
        f"Stay {within(view.place, view.deck)}" if view.may_stay_and_suggest else "Wait this turn"
    )


def _best_question(view: View, room: Card | None) -> "Question | None":
    try:
        return view.notes.advise(room)[0]
    except (OverBudget, NotesError):
        return None


def _bits(question: "Question") -> str:
    if question.bits < 0.005:
        return "under 0.01 bits"
    return f"{'' if question.exact else 'about '}{question.bits:.2f} bits"
