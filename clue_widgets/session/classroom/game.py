"""The game on a class's projector: stepping it, asking about it, and playing a seat by vote."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from ...deduce import Question
from ...model.actions import Suggest
from ...model.errors import MatchError
from ...model.prose import tell
from ...model.table import Phase
from ...model.view import View
from ..codes import from_code
from ..game import Game, bot_action, game_of
from ..match.changes import playable
from ..schema import SavedRules
from . import polls
from .question import AnswerKey, PollQuestion, ReadyPoll, cell_poll, evidence_of
from .record import ClassGame, ClassRecord
from .scores import final_answers

_CHOICES = 5
_MOST_ACTIONS_TO_A_VOTE = 1000
_HELPER = "logician"
"""The bot that walks, shows cards and accuses for the class. It accuses only when certain."""


@lru_cache(maxsize=16)
def view_on_projector(code: str, seat: str | None) -> View:
    """What the class knows of a game."""
    return _game(code).view(seat)


def checked_game(shown: ClassGame) -> ClassGame:
    """The game, if a server will run it."""
    view = view_on_projector(shown.code, shown.seat)
    playable(SavedRules.of(view.rules), len(view.players))
    return replace(shown, seat=view.seat)


def stepped(room: ClassRecord, whole_turn: bool) -> ClassRecord:
    """After one action of a bot, or the rest of a turn."""
    game = _game(_shown(room).code)
    _ = game.run(1) if whole_turn else game.step()
    return _with_game(room, game)


def with_cell_asked(room: ClassRecord, card: str, holder: str, now: float) -> ClassRecord:
    """With a poll open on a cell of the class's sheet."""
    notes = view_on_projector(_shown(room).code, _shown(room).seat).notes
    return polls.asked(room, cell_poll(notes, card, holder), now)


def with_vote_opened(room: ClassRecord, now: float) -> ClassRecord:
    """With the game at the class's next suggestion and a vote open, or else at its end."""
    game, seat = _game(_shown(room).code), _shown(room).seat
    if not seat or seat in game.view().out:
        raise MatchError("The class needs a seat in the game, whose player is not out.")
    for _ in range(_MOST_ACTIONS_TO_A_VOTE):
        if game.is_over:
            return _with_game(room, game)
        if game.to_act != seat:
            game.step()
        elif isinstance(action := bot_action(game, _HELPER), Suggest):
            return polls.asked(_with_game(room, game), _vote(game.view(seat)), now, game.code)
        else:
            game.apply(action)
    raise MatchError(f"{seat} does not get to make a suggestion in this game.")


def with_winner_played(room: ClassRecord, number: int) -> ClassRecord:
    """If this poll is a vote that has just been revealed, with its winner played and answered."""
    poll = polls.poll_at(room, number)
    if not (poll.position and poll.stage == "revealed"):
        return room
    votes = Counter(map(int, final_answers(poll).values()))
    played, news = None, ["Nobody voted, so nothing was played."]
    if poll.position != _shown(room).code:
        news = ["The game has moved on since this vote began, so nothing was played."]
    elif votes:
        played = max(sorted(votes), key=lambda choice: (votes[choice], poll.key.bits[choice]))
        game = _game(poll.position)
        news = _play(game, poll.question.choices[played])
        if list(votes.values()).count(votes[played]) > 1:
            news.insert(0, "The vote was tied, so the choice that is worth more was played.")
        room = _with_game(room, game)
    key = replace(poll.key, explanation=(*news, *poll.key.explanation))
    return polls.with_poll(room, number, replace(poll, key=key, position="", played=played))


def _play(game: Game, choice: str) -> list[str]:
    before = game.view(game.to_act)
    game.apply(
        next(a for a in before.legal_actions if isinstance(a, Suggest) and _label(a) == choice)
    )
    while game.view().phase is Phase.REFUTE:
        game.step()
    after = game.view(before.seat)
    told = " ".join(
        tell(event, before.deck, before.seat) for event in after.events[len(before.events) :]
    )
    was, left = (view.notes.odds().entropy for view in (before, after))
    return [told, f"The class had {was:.2f} bits to find, and now has {left:.2f}."]


def _label(suggestion: Suggest) -> str:
    return f"{suggestion.suspect}, {suggestion.weapon}, {suggestion.room}"


def _vote(view: View) -> ReadyPoll:
    advice = view.notes.advise(view.room)
    offered = sorted(_shortlist(advice), key=lambda each: [*map(view.deck.cards.index, each.cards)])
    question = PollQuestion(
        f"What should {view.seat} suggest?",
        tuple(str(each.cards) for each in offered),
        "Which will tell you most about the envelope? The winner is played.",
        evidence_of(view.notes),
    )
    about = "Bits are what a suggestion tells on average, if a refuter picks a card at random."
    about += "" if advice.exact else " Here they are estimates."
    return ReadyPoll(question, AnswerKey(explanation=(about,), bits=tuple(q.bits for q in offered)))


def _shortlist(advice: Sequence[Question]) -> list[Question]:
    """The best and others down to the worst, with as many different worths as there are."""
    alike = list({round(each.bits, 2): each for each in reversed(advice)}.values())[::-1]
    if len(alike) >= _CHOICES:
        return [alike[step * (len(alike) - 1) // (_CHOICES - 1)] for step in range(_CHOICES)]
    others = [each for each in advice if each not in alike]
    return [*alike, *others[:: max(len(others) // _CHOICES, 1)]][:_CHOICES]


def _game(code: str) -> Game:
    """With no warning of missing bots, since nobody reads the server's."""
    return game_of(from_code(code))


def _shown(room: ClassRecord) -> ClassGame:
    if not room.game:
        raise MatchError("No game is on the projector. Show one first.")
    return room.game


def _with_game(room: ClassRecord, game: Game) -> ClassRecord:
    return replace(room, game=replace(_shown(room), code=game.code))
