"""What a seat is told and offered at each moment: a View in, words and choices out."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ...bots.travel import distances, toward
from ...model import events
from ...model.actions import Accuse, Action, Call, EndTurn, Move, Passage, Roll, Show, Stay, Suggest
from ...model.board import describe
from ...model.cards import Card, Kind, Triple
from ...model.names import counted, listed
from ...model.plan import CENTRE, Square
from ...model.prose import headline, tell
from ...model.table import Phase
from ...model.view import View
from ...render.cards import cards_row
from ...render.markup import Content
from ..parts import Choice
from ..picker import cards_to_show, chips
from .news import news


class Prompt(NamedTuple):
    """The status line in two parts, what lies under it, and the buttons."""

    title: str
    detail: str
    stage: Content = None
    choices: Sequence[Choice] = ()
    squares: Sequence[Square] = ()
    """Corridor squares in reach, for the list that stands in for clicking them."""


class Prompter:
    """One seat's controls for one moment, with the form that it has half filled in."""

    def __init__(
        self, view: View, act: Callable[[Action], None], redraw: Callable[[], None]
    ) -> None:
        self.view = view
        self._act = act
        self._redraw = redraw
        self._picked: dict[Kind, Card] = {}
        self._accusing = self._confirming = False

    @property
    def is_accusing(self) -> bool:
        """Whether the accusation form is open, so that the board should ignore clicks."""
        return self._accusing

    def click(self, value: str) -> None:
        """A click on a card in the stage."""
        verb, _, index = value.partition(":")
        if not (index.isdecimal() and int(index) < len(self.view.deck)):
            return
        card = self.view.deck.cards[int(index)]
        if verb == "show" and Show(card) in self.view.legal_actions:
            self._act(Show(card))
        elif verb == "pick" and any(card in kind for kind in self._kinds_to_pick()):
            if self.view.phase is Phase.CALL:
                self._picked.clear()
            self._picked[card.kind] = card
            self._redraw()

    def prompt(self) -> Prompt:
        """What to show now."""
        view = self.view
        if not view.legal_actions:
            return onlooker(view, True)
        if self._accusing:
            return self._accusation()
        match view.phase:
            case Phase.REFUTE | Phase.SHOW_LEFT:
                return self._showing()
            case Phase.SUGGEST | Phase.MAY_SUGGEST:
                return self._suggestion()
            case Phase.CALL:
                card = next(iter(self._picked.values()), None)
                call = partial(self._act, Call(card)) if card else None
                choices = [Choice("Call for it", call, "primary")]
                detail = "Red card: name any card. Whoever holds it must show it to all."
                return Prompt("Your turn: call for a card", detail, self._chips(), choices)
            case Phase.MOVE | Phase.GO_ANYWHERE:
                return self._moving()
            case Phase.MAY_ACCUSE:
                detail = "If you know all three cards, accuse. Otherwise end your turn."
                choices = [self._choice("End turn", EndTurn(), "primary"), *self._accuse_button()]
                return Prompt("Your turn: accuse?", detail, news(view), choices)
        return self._starting()

    def _choice(self, label: str, action: Action, tone: str = "", key: str = "") -> Choice:
        return Choice(label, partial(self._act, action), tone, key)

    def _accuse_button(self) -> list[Choice]:
        if not isinstance(self.view.legal_actions[-1], Accuse):
            return []
        return [Choice("Accuse…", partial(self._set_form, True), "grave")]

    def _stay_button(self) -> list[Choice]:
        if Stay() not in self.view.legal_actions:
            return []
        label = "Stay and suggest" if self.view.may_stay_and_suggest else "Stay here"
        return [self._choice(label, Stay())]

    def _set_form(self, accusing: bool, confirming: bool = False) -> None:
        if accusing != self._accusing:
            self._picked.clear()
        self._accusing, self._confirming = accusing, confirming
        self._redraw()

    def _starting(self) -> Prompt:
        view = self.view
        choices = [self._choice("Roll", Roll(), "primary wide")]
        options = ["Roll again" if view.phase is Phase.ROLL_AGAIN else "Roll the dice"]
        if view.board and view.room and Passage() in view.legal_actions:
            far_end = view.board.plan.passages[view.room]
            choices.append(self._choice(f"Passage to {far_end}", Passage(), key="passage"))
            options.append("take the secret passage")
        if view.may_stay_and_suggest:
            options.append(f"stay and suggest in the {view.room}")
        choices += self._stay_button() + self._accuse_button()
        detail = f"{listed(options, 'or')}."
        if not any(type(e) is events.Suggested and e.player == view.seat for e in view.events):
            detail += " Get to a room to question the others, and work out what the envelope holds."
        elif view.place != CENTRE and not view.rules.accuse_anywhere:
            detail += " To accuse, go to the centre."
        return Prompt(f"Your turn, {view.seat}", detail, news(view), choices)

    def _moving(self) -> Prompt:
        view, board = self.view, self.view.board
        assert board and view.place
        places = [action.to for action in view.legal_actions if isinstance(action, Move)]
        rooms = [place for place in places if isinstance(place, str)]
        choices = [self._choice(room, Move(room), "primary", f"enter {room}") for room in rooms]
        if view.phase is Phase.GO_ANYWHERE:
            return Prompt("Your turn: choose a room", "Click any room.", news(view), choices)
        squares = sorted(place for place in places if isinstance(place, Square))
        if view.rules.red_deck:
            marks = [square for square in squares if square in board.plan.question_marks]
            choices += [self._choice(f"Red card at {s}", Move(s), "grave") for s in marks]
        beyond = [room for room in board.plan.rooms if room not in (*rooms, view.place)]
        here = view.place
        for room in sorted(beyond, key=lambda room: distances(board, room)[here]) if places else ():
            choices.append(self._choice(f"Toward {room}", toward(view, [room]), "quiet"))
        choices += self._stay_button() + self._accuse_button()
        detail = "Click a lit room or square, or use a button."
        if not rooms:
            detail = "No room is in reach. Click a lit square, or head toward a room."
        title = f"Your turn: move up to {counted(sum(view.dice or ()), 'step')}"
        return Prompt(title, detail if places else "Tokens block the way.", None, choices, squares)

    def _showing(self) -> Prompt:
        view = self.view
        cards = [view.deck.card(a.card) for a in view.legal_actions if isinstance(a, Show)]
        if view.suggestion:
            to, why = view.current, f"{view.current} suggested {view.suggestion.phrase}."
        else:
            to = view.left
            why = "Red card: everyone shows one card to their left."
        how = "Click the card to show it." if len(cards) == 1 else "Click the card to show."
        stage = news(view) if view.phase is Phase.SHOW_LEFT else None
        return Prompt(f"Show {to} a card", f"{why} {how}", (stage, cards_to_show(view.deck, cards)))

    def _kinds_to_pick(self) -> Sequence[Sequence[Card]]:
        view = self.view
        if self._confirming or not view.legal_actions:
            return ()
        if self._accusing or view.phase is Phase.CALL:
            return view.deck.kinds
        if view.phase in (Phase.SUGGEST, Phase.MAY_SUGGEST):
            return view.deck.kinds[:2] if view.room else view.deck.kinds
        return ()

    def _chips(self) -> Content:
        view = self.view
        notes = {card: "yours" if by == view.seat else "seen" for card, by in view.seen.items()}
        return chips(view.deck, self._kinds_to_pick(), self._picked.values(), notes)

    def _triple(self, *given: Card) -> Triple | None:
        cards = [*self._picked.values(), *given]
        return self.view.deck.triple(*cards) if len(cards) == 3 else None

    def _suggestion(self) -> Prompt:
        view = self.view
        cards = self._triple(view.room) if view.room else self._triple()
        send = partial(self._act, Suggest(*cards)) if cards else None
        choices = [Choice("Suggest", send, "primary"), *self._accuse_button()]
        if EndTurn() in view.legal_actions:
            choices.append(self._choice("End turn", EndTurn()))
        wanted = "a suspect and a weapon" if view.room else "a suspect, a weapon and a room"
        detail = f"Pick {wanted}. The first player who holds one of the three must show you."
        if cards:
            detail = f"Was it {cards.phrase}? Press Suggest to ask."
        elif view.board and not view.room:
            detail = f"Red card: ask about any room. Pick {wanted}."
        where = f" in {describe(view.room)}" if view.room else ""
        stage = (None if view.board else news(view), self._chips())
        return Prompt(f"Your turn: suggest{where}", detail, stage, choices)

    def _accusation(self) -> Prompt:
        cards = self._triple()
        if cards and self._confirming:
            seen = [card.phrase for card in cards if card in self.view.seen]
            warning = f" You have seen {listed(seen)}, so this cannot be right." if seen else ""
            detail = f"You accuse {cards.phrase}. If you are wrong, you are out.{warning}"
            back = Choice("Go back", partial(self._set_form, True), "primary")
            sure = self._choice("Yes, accuse", Accuse(*cards), "danger")
            return Prompt(
                "Your turn: are you sure?", detail, cards_row(cards, "large"), [back, sure]
            )
        go_on = partial(self._set_form, True, True) if cards else None
        choices = [
            Choice("Accuse", go_on, "danger"),
            Choice("Cancel", partial(self._set_form, False)),
        ]
        detail = "Pick the three cards that are in the envelope. You have only one try."
        return Prompt("Your turn: accuse", detail, self._chips(), choices)


def onlooker(view: View, playing: bool) -> Prompt:
    """What to say while someone else acts. `playing` is whether the viewer plays this seat."""
    title = "Your turn" if playing and view.current == view.seat else f"{view.current}’s turn"
    last = view.events[-1]
    latest = "" if isinstance(last, events.Began) else tell(last, view.seat)
    return Prompt(title, f"{latest} {headline(view)}".strip(), news(view))
