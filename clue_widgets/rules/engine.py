"""What each action does."""

from typing import Any, Literal, assert_never

from msgspec.structs import replace

from ..model import events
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
from ..model.board import Place, Route
from ..model.cards import Card, Triple
from ..model.options import face_down_rooms
from ..model.plan import CENTRE
from ..model.red import RED_DECK
from ..model.table import Phase
from .legal import passage_from
from .luck import Luck
from .refusals import checked
from .state import State, view_of


def apply(state: State, action: Action, luck: Luck) -> tuple[State, Action]:
    """The state after an action of the player to act, and that action with its names in full.

    An illegal action raises a ClueError. `state` is never changed.
    """
    view = view_of(state, state.table.to_act)
    action = checked(view, action)
    draft = _Draft(state, luck)
    match action:
        case Roll():
            draft.roll()
        case Move(to) if view.phase is Phase.GO_ANYWHERE:
            draft.travel((to,), "red card")
        case Move(to):
            draft.travel(view.routes[to], "foot")
        case Passage():
            draft.travel((passage_from(state.table) or "",), "passage")
        case Stay():
            draft.stay(view.may_stay_and_suggest)
        case Suggest(suspect, weapon, room):
            draft.suggest(view.deck.triple(suspect, weapon, room))
        case Show(card):
            draft.show(view.deck.card(card))
        case Call(card):
            draft.call(view.deck.card(card))
        case Accuse(suspect, weapon, room):
            draft.accuse(view.deck.triple(suspect, weapon, room))
        case EndTurn():
            draft.next_turn()
        case _:
            assert_never(action)
    return State(state.setup, draft.table, tuple(draft.records)), action


class _Draft:
    """The next state while one legal action is being worked out."""

    def __init__(self, state: State, luck: Luck) -> None:
        self.table = state.table
        self.records = list(state.records)
        self._hand_of = state.hand_of
        self._envelope = state.setup.envelope
        self._face_down = state.setup.face_down
        self._luck = luck
        self._turn = state.table.turn
        self._player = state.table.current

    def roll(self) -> None:
        name = f"dice/{self._turn}/{self.table.rolls}"
        dice = (self._luck(f"{name}/a", 6) + 1, self._luck(f"{name}/b", 6) + 1)
        self._tell(events.Rolled(self._turn, self._player, dice))
        self._set(dice=dice, rolls=self.table.rolls + 1, phase=Phase.MOVE)

    def travel(self, route: Route, by: Literal["foot", "passage", "red card"]) -> None:
        table, to = self.table, route[-1]
        assert table.board
        self._tell(events.Moved(self._turn, self._player, self._place(), route, by))
        self._put_token(self._player, to)
        if to == CENTRE:
            self._set(phase=Phase.MAY_ACCUSE)
        elif isinstance(to, str):
            self._search(to)
            self._set(phase=Phase.SUGGEST)
        elif table.rules.red_deck and to in table.board.plan.question_marks:
            self._draw_red_card()
        else:
            self._wind_up()

    def stay(self, may_suggest: bool) -> None:
        self._tell(events.Stayed(self._turn, self._player, self._place()))
        self._search(self._place())
        if may_suggest:
            self._set(phase=Phase.MAY_SUGGEST)
        else:
            self.next_turn()

    def suggest(self, cards: Triple) -> None:
        table = self.table
        self._tell(events.Suggested(self._turn, self._player, cards))
        self._set(suggestion=cards)
        if table.board:
            room = str(cards.room)
            if table.place_of(cards.suspect) != room:
                self._put_token(cards.suspect, room)
                self._set(pulled=table.pulled | {str(cards.suspect)})
            index = table.deck.weapons.index(cards.weapon)
            self._set(weapons=(*table.weapons[:index], room, *table.weapons[index + 1 :]))
        refuters = self._refuters()
        for player in self._with_hidden_cards(table.after(self._player)):
            if player not in refuters:
                self._tell(events.Passed(self._turn, player))
            elif not table.rules.everyone_shows:
                break
        if refuters:
            self._set(phase=Phase.REFUTE, to_act=refuters[0])
        else:
            self._tell(events.Unrefuted(self._turn, self._player))
            self._wind_up()

    def show(self, card: Card) -> None:
        table = self.table
        giver = table.to_act or ""
        if table.phase is Phase.REFUTE:
            self._confide(giver, self._player, "suggestion", card)
            order = self._refuters() if table.rules.everyone_shows else [giver]
        else:
            self._confide(giver, table.after(giver)[0], "show left", card)
            order = self._with_hidden_cards((self._player, *table.after(self._player)))
        if waiting := order[order.index(giver) + 1 :]:
            self._set(to_act=waiting[0])
        else:
            self._wind_up()

    def call(self, card: Card) -> None:
        holder = next((p for p in self.table.players if card in self._hand_of(p)), None)
        self._tell(events.Called(self._turn, self._player, card, holder))
        self._wind_up()

    def accuse(self, cards: Triple) -> None:
        turn, player, table = self._turn, self._player, self.table
        right = cards == self._envelope
        self._tell(events.Accused(turn, player, cards, right))
        if right:
            self._set(phase=Phase.OVER, to_act=None, winner=player)
            return
        self.records[table.players.index(player)] += (events.Looked(turn, player, self._envelope),)
        self._set(out=(*table.out, player))
        if table.rules.reveal_wrong_accuser:
            self._tell(events.Revealed(turn, player, self._hand_of(player)))
        if len(self.table.out) < len(table.players):
            self.next_turn()
        else:
            self._tell(events.Escaped(turn, player, self._envelope))
            self._set(phase=Phase.OVER, to_act=None)

    def next_turn(self) -> None:
        table = self.table
        player = next(p for p in (*table.after(self._player), self._player) if p not in table.out)
        self._set(
            turn=self._turn + 1,
            current=player,
            to_act=player,
            phase=Phase.START if table.board else Phase.SUGGEST,
            dice=None,
            rolls=0,
            suggestion=None,
            pulled=table.pulled - {self._player},
        )

    def _refuters(self) -> list[str]:
        """The players who could answer this turn's suggestion, in the order of asking."""
        asked = self._with_hidden_cards(self.table.after(self._player))
        named = set(self.table.suggestion or ())
        return [player for player in asked if not named.isdisjoint(self._hand_of(player))]

    def _search(self, place: Place) -> None:
        """Look at any card that lies face down here, unless this player has seen it."""
        rooms, seat = face_down_rooms(self.table.rules), self.table.players.index(self._player)
        if not isinstance(place, str) or place not in rooms:
            return
        if not any(type(e) is events.Found and e.room == place for e in self.records[seat]):
            found = events.Found(
                self._turn, self._player, place, self._face_down[rooms.index(place)]
            )
            self._tell_apart(
                found, [self._player], events.Searched(self._turn, self._player, place)
            )

    def _draw_red_card(self) -> None:
        table = self.table
        discards = table.discards if len(table.discards) < len(RED_DECK) else ()
        # Picking from what is left is the same as drawing the top card of a shuffled deck.
        pile = [index for index in range(len(RED_DECK)) if index not in discards]
        index = pile[self._luck(f"red/{table.red_draws}", len(pile))]
        self._set(discards=(*discards, index), red_draws=table.red_draws + 1)
        self._tell(events.Drew(self._turn, self._player, RED_DECK[index]))
        effect = RED_DECK[index].effect
        if effect not in ("peek left", "peek right"):
            self._set(phase=_RED_PHASES[effect])
            return
        if others := self._with_hidden_cards(table.after(self._player)):
            neighbour = others[0 if effect == "peek left" else -1]
            hand = self._hand_of(neighbour)
            card = hand[self._luck(f"peek/{table.red_draws}", len(hand))]
            self._confide(neighbour, self._player, "peek", card)
        self._wind_up()

    def _wind_up(self) -> None:
        """The move and all that it set off are done: only an accusation could follow."""
        if self.table.rules.accuse_anywhere:
            self._set(phase=Phase.MAY_ACCUSE, to_act=self._player)
        else:
            self.next_turn()

    def _place(self) -> Place:
        return self.table.tokens[self.table.deck.suspects.index(self._player)]

    def _put_token(self, suspect: str, place: Place) -> None:
        tokens, index = self.table.tokens, self.table.deck.suspects.index(suspect)
        self._set(tokens=(*tokens[:index], place, *tokens[index + 1 :]))

    def _with_hidden_cards(self, players: tuple[str, ...]) -> list[str]:
        return [player for player in players if not self.table.is_revealed(player)]

    def _set(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    def _tell(self, event: events.Event) -> None:
        self.records = [record + (event,) for record in self.records]  # noqa: RUF005

    def _confide(self, giver: str, to: str, occasion: events.Occasion, card: Card) -> None:
        public = events.Showed(self._turn, giver, to, occasion)
        private = events.ShowedCard(self._turn, giver, to, occasion, card)
        self._tell_apart(private, [giver, to], public)

    def _tell_apart(self, private: events.Event, seats: list[str], public: events.Event) -> None:
        for index, seat in enumerate((*self.table.players, None)):
            self.records[index] += (private if seat in seats else public,)


_RED_PHASES = {
    "again": Phase.ROLL_AGAIN,
    "go": Phase.GO_ANYWHERE,
    "suggest": Phase.SUGGEST,
    "call": Phase.CALL,
    "show left": Phase.SHOW_LEFT,
}
