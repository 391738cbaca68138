"""Saved games as JSON. Reading one replays it strictly, from the recorded deal and dice."""

import json
import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import accumulate
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from ..model import actions
from ..model.cards import Hand
from ..model.errors import ClueError, IllegalMove, SaveError
from ..model.names import counted, quoted
from ..model.table import Table
from ..rules.luck import seeded
from ..rules.setup import Setup, dealt, seat_players
from ..rules.state import State, begin
from .history import GameRecord, Played, Timeline, play_action
from .schema import (
    FIRST_FORMAT,
    LATEST_FORMAT,
    MOST_ACTIONS,
    NAME,
    SavedAction,
    SavedDeal,
    SavedGame,
    SavedRules,
    Verb,
    format_for,
)

LARGEST_FILE = 4_000_000
_DEEPEST = 100

_KINDS: dict[Verb, type[actions.Action]] = {
    "roll": actions.Roll,
    "move": actions.Move,
    "passage": actions.Passage,
    "stay": actions.Stay,
    "suggest": actions.Suggest,
    "show": actions.Show,
    "call": actions.Call,
    "accuse": actions.Accuse,
    "end turn": actions.EndTurn,
}
VERBS = {kind: verb for verb, kind in _KINDS.items()}


def action_words(action: actions.Action) -> tuple[Verb, tuple[str, ...]]:
    """An action's verb, and its place or its cards."""
    return VERBS[type(action)], tuple(map(str, astuple(action)))


def action_of(verb: Verb, names: Sequence[str]) -> actions.Action:
    """The action in those words. A game spells its names out when it plays it."""
    if len(names) != len(_KINDS[verb].__struct_fields__):
        raise IllegalMove(f'It has the wrong number of names for "{verb}".')
    return _KINDS[verb](*names)


def to_json(record: GameRecord, screen: str = "") -> str:
    """The text of a saved game, with one action to a line. `screen` is how the app showed it."""
    check_length(len(record.played))
    setup = record.setup
    tables, rules = Timeline(record).tables, SavedRules.of(setup.rules)
    saved = SavedGame(
        format=NAME,
        version=LATEST_FORMAT if screen else format_for(setup.rules, len(setup.players)),
        players=list(setup.players),
        bots=dict(record.bots),
        rules=replace(rules, edition=rules.edition and setup.rules.edition.text),
        seed=record.seed,
        deal=_saved_deal(setup),
        actions=list(map(_saved_action, tables, record.played)),
        screen=screen or msgspec.UNSET,
        checksum="",
    )
    fields = msgspec.to_builtins(replace(saved, checksum=checksum(saved)))
    lines = (f"  {_line(key)}: {_block(value)}" for key, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def from_json(text: str) -> tuple[GameRecord, str]:
    """The game in a saved file and its `screen`, or a SaveError that names what is wrong."""
    saved = _decoded(text)
    check_length(len(saved.actions))
    try:
        setup = _setup(saved)
    except ClueError as error:
        raise SaveError(f"The saved game's set-up is impossible. {error}") from None
    state, played = begin(setup), []
    for number, action in enumerate(saved.actions, 1):
        try:
            state, each = _replayed(state, action)
        except ClueError as error:
            raise SaveError(
                f"Action {number} of the saved game cannot be played. {error}"
            ) from None
        played.append(each)
    if saved.checksum != checksum(saved):
        raise SaveError("The saved game has been edited: its checksum does not match.")
    return GameRecord(setup, played, saved.seed, saved.bots), saved.screen or ""


def checksum(saved: SavedGame) -> str:
    """A hash of the content, whatever its layout."""
    content = json.dumps(msgspec.to_builtins(replace(saved, checksum="")), sort_keys=True)
    return sha256(content.encode()).hexdigest()[:16]


def check_length(count: int) -> None:
    """Refuse a game that would take too long to replay."""
    if count > MOST_ACTIONS:
        raise SaveError(f"This game has {count:,} actions, and at most {MOST_ACTIONS:,} are saved.")


def _line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _block(value: Any) -> str:
    if value and isinstance(value, dict):
        inner = (f"    {_line(key)}: {_line(each)}" for key, each in value.items())
        return "{\n" + ",\n".join(inner) + "\n  }"
    if value and isinstance(value, list) and isinstance(value[0], dict):
        return "[\n" + ",\n".join(f"    {_line(each)}" for each in value) + "\n  ]"
    return _line(value)


def _saved_deal(setup: Setup) -> SavedDeal:
    hands = zip(setup.players, setup.hands, strict=True)
    return SavedDeal(
        envelope=list(map(str, setup.envelope)),
        hands={player: list(map(str, hand)) for player, hand in hands},
        face_up=list(map(str, setup.face_up)),
        first=setup.first,
        roll_off=[dict(rolls) for rolls in setup.roll_off],
        face_down=list(map(str, setup.face_down)),
    )


def _saved_action(before: Table, played: Played) -> SavedAction:
    action, luck = played.action, list(played.outcomes)
    verb, names = action_words(action)
    saved = SavedAction(before.turn, before.to_act or "", verb)
    if isinstance(action, actions.Roll):
        return replace(saved, dice=[outcome + 1 for outcome in luck])
    if isinstance(action, actions.Move):
        return replace(saved, to=str(action.to), picks=luck)
    return replace(saved, cards=list(names))


def _decoded(text: str) -> SavedGame:
    if not text.lstrip().startswith("{"):
        raise SaveError("This is not a saved game, which is a JSON file that starts with {.")
    # In a browser, running out of stack is no RecursionError: it ends Python.
    brackets = re.sub(r'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', "", text)
    if max(accumulate(1 if each in "[{" else -1 for each in brackets)) > _DEEPEST:
        raise SaveError("The saved game is cut off or damaged: its brackets are nested too deeply.")
    try:
        data = msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise SaveError(f"The saved game is cut off or damaged: {error}.") from None
    if data.get("format") != NAME:
        raise SaveError(f'This is not a saved game: it lacks "format": "{NAME}".')
    if (version := data.get("version")) not in (FIRST_FORMAT, LATEST_FORMAT):
        if isinstance(version, int) and version > LATEST_FORMAT:
            raise SaveError(
                f"The saved game has format {version}, from a newer version. Upgrade clue-widgets."
            )
        raise SaveError(f"The saved game has an unknown format, {quoted(version)}.")
    try:
        return msgspec.convert(data, SavedGame)
    except msgspec.ValidationError as error:
        raise SaveError(f"The saved game has been edited or damaged: {error}.") from None


def _setup(saved: SavedGame) -> Setup:
    rules, given = saved.rules.rules(), saved.deal
    players = seat_players(saved.players, rules)
    # Any deal under these rules has the right shape to compare with.
    usual = dealt(players, rules, seeded(0))
    deck = begin(usual).table.deck
    seated = {given.first, *saved.bots, *(name for rolls in given.roll_off for name in rolls)}
    if given.hands.keys() != set(players) or not seated <= set(players):
        raise SaveError("It names players who are not at the table, or leaves one without a hand.")
    setup = Setup(
        rules,
        players,
        deck.triple(*given.envelope),
        tuple(deck.hand(given.hands[player]) for player in players),
        deck.hand(given.face_up),
        given.first,
        tuple(tuple((p, rolls[p]) for p in players if p in rolls) for rolls in given.roll_off),
        Hand(map(deck.card, given.face_down)),
    )
    piles = (setup.envelope, setup.face_up, setup.face_down, *setup.hands)
    cards = [card for pile in piles for card in pile]
    for card in deck.cards:
        if (times := cards.count(card)) != 1:
            raise SaveError(f"{card} is dealt {times} times.")
    if list(map(len, setup.hands)) != list(map(len, usual.hands)):
        raise SaveError("The hands are not of the sizes that these rules deal.")
    if len(setup.face_down) != rules.face_down:
        raise SaveError(f"These rules put {counted(rules.face_down, 'card')} face down.")
    return setup


def _replayed(state: State, saved: SavedAction) -> tuple[State, Played]:
    action = action_of(saved.do, [saved.to] if saved.to else saved.cards)
    luck: Iterator[int] = iter([die - 1 for die in saved.dice] + saved.picks)

    def recorded(_name: str, outcomes: int) -> int:
        if not 0 <= (outcome := next(luck, -1)) < outcomes:
            raise SaveError("Its dice or picks are missing or impossible.")
        return outcome

    after, played = play_action(state, action, recorded)
    if (expected := _saved_action(state.table, played)) != saved:
        raise SaveError(f"It should read {_line(msgspec.to_builtins(expected))}.")
    return after, played
