"""What a seat is told and offered at each moment: a View in, words and controls out."""

from collections.abc import Sequence
from typing import NamedTuple

from ...model import events
from ...model.actions import Accuse, Action, Call, EndTurn, Move, Passage, Roll, Show, Stay, Suggest
from ...model.board import describe, within
from ...model.cards import Triple
from ...model.names import capitalised, counted, listed
from ...model.plan import CENTRE
from ...model.prose import headline, tell
from ...model.table import Phase
from ...model.view import View
from ...render.cards import cards_row
from ...render.markup import Content, tag
from ..picker import cards_to_show, chips
from ..picture import Button, Field
from .form import MoveForm, destinations, kinds_to_pick, stay_label
from .news import found, news, pulled


class Prompt(NamedTuple):
    """The status line in two parts, and what goes with it."""

    title: str
    detail: str
    controls: Sequence[Button | Field] = ()
    news: Content = None
    stage: Content = None
    """Cards to pick from, or to look at."""
    cards: Content = None
    """Cards that are played by one click."""
    heading: Action | None = None
    """The move whose path the board shows."""


def onlooker(view: View, playing: bool, *controls: Button) -> Prompt:
    """What to say while someone else acts. `playing` is whether the viewer plays this seat."""
    title = "Your turn" if playing and view.current == view.seat else f"{view.current}’s turn"
    last = view.events[-1]
    latest = "" if isinstance(last, events.Began) else tell(last, view.deck, view.seat)
    return Prompt(title, f"{latest} {headline(view)}".strip(), controls, news(view))


def ending(view: View, own_seat: str | None, *controls: Button) -> Prompt:
    """What to say when the game is over."""
    if (winner := view.winner) is None:
        return Prompt(
            "Nobody wins", "Everyone accused wrongly, so the murderer got away.", controls
        )
    if winner == own_seat:
        return Prompt("You win!", f"You solved the case in turn {view.turn}.", controls)
    detail = f"{winner} solved the case in turn {view.turn}."
    return Prompt(f"{view.deck.character(winner).full_name} wins", detail, controls)


class Mover(NamedTuple):
    """A seat that must act, with the move that it has half made."""

    view: View
    revision: int
    form: MoveForm
    hints: bool = True

    def prompt(self) -> Prompt:
        """What to show now."""
        if self.form.accusation:
            return self._accusation()
        match self.view.phase:
            case Phase.REFUTE | Phase.SHOW_LEFT:
                prompt = self._showing()
            case Phase.SUGGEST | Phase.MAY_SUGGEST:
                prompt = self._suggestion()
            case Phase.CALL:
                call = self._do(Call(self.form.picked[0])) if self.form.picked else None
                detail = "Red card: name any card. Whoever holds it must show it to all."
                button = Button("Call for it", call, "primary")
                prompt = Prompt("Your turn: call for a card", detail, [button], stage=self._chips())
            case Phase.MOVE | Phase.GO_ANYWHERE:
                prompt = self._moving()
            case Phase.MAY_ACCUSE:
                detail = "If you know all three cards, accuse. Otherwise end your turn."
                button = Button("End turn", self._do(EndTurn()), "primary")
                prompt = Prompt("Your turn: accuse?", detail, [button], news(self.view))
            case _:
                prompt = self._starting()
        may_accuse = isinstance(self.view.legal_actions[-1], Accuse)
        accuse = [Button("Accuse…", "accuse", "grave")] * may_accuse
        hint = [Button("Hint", "hint", "quiet")] * self.hints
        return prompt._replace(controls=[*prompt.controls, *accuse, *hint])

    def _do(self, action: Action) -> str:
        return f"act:{self.revision}:{self.view.legal_actions.index(action)}"

    def _if_legal(self, label: str, action: Action) -> list[Button]:
        return [Button(label, self._do(action))] if action in self.view.legal_actions else []

    def _starting(self) -> Prompt:
        view = self.view
        controls = [Button("Roll", self._do(Roll()), "primary wide")]
        options = ["Roll again" if view.phase is Phase.ROLL_AGAIN else "Roll the dice"]
        if view.board and view.room and Passage() in view.legal_actions:
            far_end = view.board.plan.passages[view.room]
            controls.append(Button(f"Passage to {far_end}", self._do(Passage())))
            options.append("take the secret passage")
        if view.may_stay_and_suggest:
            options.append(f"stay and suggest {within(view.room or '', view.deck)}")
        controls += self._if_legal(stay_label(view), Stay())
        detail = f"{listed(options, 'or')}."
        if not any(type(e) is events.Suggested and e.player == view.seat for e in view.events):
            room = view.deck.nouns[2].one
            detail += (
                f" Get to {room} to question the others, and work out what the envelope holds."
            )
        elif view.place != CENTRE and not view.rules.accuse_anywhere:
            detail += " To accuse, go to the centre."
        return Prompt(f"Your turn, {view.seat}", detail, controls, news(view))

    def _moving(self) -> Prompt:
        view, ways = self.view, destinations(self.view)
        chosen = self.form.destination if self.form.destination in ways else next(iter(ways))
        label, action = ways[chosen]
        options = {name: way.label for name, way in ways.items()}
        squares = [name for name in options if options[name].startswith("Square")]
        if squares and chosen not in squares:
            options = {name: options[name] for name in options if name not in squares}
            options[squares[0]] = "A corridor square…"
        controls: list[Button | Field] = [
            Field("list", "Destination", "destination", chosen, options, "destination unlabelled"),
            Button("Go", self._do(action), "primary"),
        ]
        if view.phase is Phase.GO_ANYWHERE:
            room = view.deck.nouns[2]
            title = f"Your turn: choose {room.one}"
            return Prompt(title, f"Click any {room.name}.", controls, news(view))
        detail = "Click where to go, or choose it below."
        if label.startswith("Toward") and isinstance(action, Move):
            far, near = describe(chosen, view.deck), describe(action.to, view.deck)
            detail = f"{capitalised(far)} is out of reach. Go takes you to {near}, on the way."
        if len(ways) == 1:
            detail = "Tokens block the way."
        title = f"Your turn: move up to {counted(sum(view.dice or ()), 'step')}"
        return Prompt(title, detail, controls, heading=action)

    def _showing(self) -> Prompt:
        view = self.view
        shows = [action for action in view.legal_actions if isinstance(action, Show)]
        cards = cards_to_show({view.deck.card(show.card): self._do(show) for show in shows})
        if view.suggestion:
            to, why = view.current, f"{view.current} suggested {view.suggestion.phrase}."
        else:
            to, why = view.left, "Red card: everyone shows one card to their left."
        how = "Click the card to show it." if len(shows) == 1 else "Click the card to show."
        # Someone who has just accused wrongly may not yet have read what the envelope holds.
        told = (
            news(view) if view.phase is Phase.SHOW_LEFT or view.seat in view.out else pulled(view)
        )
        return Prompt(f"Show {to} a card", f"{why} {how}", news=told, cards=cards)

    def _chips(self) -> Content:
        view, form = self.view, self.form
        notes = {card: "yours" if by == view.seat else "seen" for card, by in view.seen.items()}
        picker = chips(view.deck, kinds_to_pick(form, view), form.picked, notes)
        return tag("div", picker, data_key=form.accusation or view.phase, data_reveal=True)

    def _triple(self, *given: str) -> Triple | None:
        cards = [*self.form.picked, *given]
        return self.view.deck.triple(*cards) if len(cards) == 3 else None

    def _suggestion(self) -> Prompt:
        view = self.view
        cards = self._triple(view.room) if view.room else self._triple()
        send = Button("Suggest", self._do(Suggest(*cards)) if cards else None, "primary")
        wanted = listed(noun.one for noun in view.deck.nouns[: 2 if view.room else 3])
        who = "Every player" if view.rules.everyone_shows else "The first player"
        detail = f"Pick {wanted}. {who} who holds one of the three must show you."
        if cards:
            detail = f"Was it {cards.phrase}? Press Suggest to ask."
        elif view.board and not view.room:
            detail = f"Red card: ask about any {view.deck.nouns[2].name}. Pick {wanted}."
        title = "Your turn: suggest" + (f" {within(view.room, view.deck)}" if view.room else "")
        controls = [send, *self._if_legal("End turn", EndTurn())]
        told = found(view) if view.board else news(view)
        return Prompt(title, detail, controls, told, self._chips())

    def _accusation(self) -> Prompt:
        cards = self._triple()
        if cards and self.form.accusation == "confirming":
            seen = [card.phrase for card in cards if card in self.view.seen]
            warning = f" You have seen {listed(seen)}, so this cannot be right." if seen else ""
            detail = f"You accuse {cards.phrase}. If you are wrong, you are out.{warning}"
            sure = Button("Yes, accuse", self._do(Accuse(*cards)), "danger")
            controls = [Button("Go back", "accuse", "primary"), sure]
            stage = cards_row(cards, "large")
            return Prompt("Your turn: are you sure?", detail, controls, stage=stage)
        go_on = Button("Accuse", "confirm" if cards else None, "danger")
        detail = "Pick the three cards that are in the envelope. You have only one try."
        controls = [go_on, Button("Cancel", "cancel")]
        return Prompt("Your turn: accuse", detail, controls, stage=self._chips())
