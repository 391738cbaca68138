"""Tries out a bot, and explains what is wrong with it."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from random import Random

from ..bots import Bot, Novice
from ..model.actions import Action
from ..model.cards import Deck
from ..model.edition import Edition
from ..model.errors import ClueError
from ..model.events import Accused
from ..model.names import counted
from ..model.options import Rules
from ..model.view import View
from ..render.markup import tag
from .entrants import BotSource, Entrant, fresh, name_of, resolve
from .methods import bad_signatures, misspelt
from .play import arrange
from .records import Record, Replayable
from .schedule import Schedule
from .settings import LONGEST_LIMIT, TIME_LIMIT, unlimited_notices

_TURN_CAP = 200
_UNSTEADY = "It chose differently in the same position."
_TRIALS = (
    # Seats, games and rules.
    (4, 8, Rules()),
    (3, 3, Rules.classic(orchid=True)),
    (6, 6, Rules(red_deck=True, reveal_wrong_accuser=True)),
    (5, 2, Rules(board=False)),
    (3, 3, Rules(board=False, deck=Deck(3, 3, 3))),
)
_VARIANTS = (
    # Seats and rules, for one game each. A bot may be meant for the usual game alone, so a
    # failure here is a warning.
    (10, Rules(edition=Edition.named("manor"), everyone_shows=True)),
    (2, Rules(face_down=4)),
)


@dataclass(frozen=True, repr=False)
class BotCheck:
    """What `check_bot` found. It is true if there are no `problems`."""

    name: str
    games: int
    """How many games the verdict rests on. Those of the variants can only add a warning."""
    problems: tuple[str, ...]
    """Faults that would forfeit a game, or keep the bot out of one."""
    warnings: tuple[str, ...]
    """Things that are legal, but probably not meant."""

    @property
    def ok(self) -> bool:
        """Whether the bot is fit for a tournament."""
        return not self.problems

    def __bool__(self) -> bool:
        return self.ok

    def _lines(self) -> list[str]:
        verdict = f"{self.name} has {counted(len(self.problems), 'problem')}."
        if self.ok:
            verdict = f"{self.name} is ready: it played {counted(self.games, 'game')} legally."
        problems = (f"Problem: {problem}" for problem in self.problems)
        warnings = (f"Warning: {warning}" for warning in self.warnings)
        return [verdict, *problems, *warnings, *unlimited_notices()]

    def __repr__(self) -> str:
        return "\n- ".join(self._lines())

    def _repr_html_(self) -> str:
        verdict, *rest = self._lines()
        return tag("div", tag("p", tag("b", verdict)), tag("ul", (tag("li", x) for x in rest)))


def check_bot(bot: BotSource, *, time_limit: float = TIME_LIMIT) -> BotCheck:
    """Read a bot's methods, then play it against novices under several sets of rules.

    Like a tournament, this runs the bot in another process, and is not a sandbox. In a browser
    it runs in this one, with no time limit.
    """
    if isinstance(bot, type) and not issubclass(bot, Bot):
        advice = f"It must extend Bot: write class {bot.__name__}(clue.Bot)."
        return BotCheck(bot.__name__, 0, (advice,), ())
    found = resolve(bot)
    name, kind = name_of(found), found if isinstance(found, type) else type(found)
    # Settings are checked apart, so that a bad one raises and is not blamed on the bot.
    arrange([Novice] * 3, 0, None, time_limit, _TURN_CAP)
    problems, warnings = list(bad_signatures(found)), list(misspelt(kind))
    games = 0
    if not problems:
        try:
            games = _try_out(Entrant(name, found), time_limit, problems, warnings)
            if not problems:
                warnings += _failed_variant(Entrant(name, found), time_limit)
        except ClueError as error:
            problems.append(str(error))
    return BotCheck(name, games, tuple(problems), tuple(warnings))


def _try_out(entrant: Entrant, time_limit: float, problems: list[str], warnings: list[str]) -> int:
    """Play until the first forfeit, adding to the findings. Returns the number of games."""
    verdicts: list[bool] = []
    played = 0
    for seats, games, rules in _TRIALS:
        schedule = _against_novices(entrant, seats, rules, time_limit)
        for record, moves in _games(schedule, games):
            played += 1
            if record.forfeited_by:
                problems.append(_explained(schedule, record, moves))
                return played
            game = schedule.game(record.number, None, moves)
            player = game.players[schedule.seating(record.number).index(0)]
            events = game.view().events
            verdicts += [e.right for e in events if type(e) is Accused and e.player == player]
    if not verdicts:
        warnings.append(
            f"It never accused in {played} games, so it never won. Write accuse(), or extend a "
            "bot that has one, such as clue.Logician."
        )
    if wrong := verdicts.count(False):
        warnings.append(f"{wrong} of its {counted(len(verdicts), 'accusation')} missed.")
    doubled = Entrant(entrant.name, _Doubled(entrant.bot))
    schedule = _against_novices(doubled, 4, Rules(), 3 * time_limit, entrant.bot)
    if any(_UNSTEADY in (record.reason or "") for record, _ in _games(schedule, 2)):
        warnings.append(
            "A new copy of it chose differently in the same position, so a saved or rewound game "
            "will not go on the same way. Draw on rng, not on the random module, and work from "
            "the view, not from what it stored earlier."
        )
    return played


def _failed_variant(entrant: Entrant, time_limit: float) -> list[str]:
    """A warning about the first of the variants that the bot forfeits, if there is one."""
    for seats, rules in _VARIANTS:
        schedule = _against_novices(entrant, seats, rules, time_limit)
        for record, moves in _games(schedule, 1):
            if record.forfeited_by:
                return [f"It cannot play every variant. {_explained(schedule, record, moves)}"]
    return []


def _against_novices(
    entrant: Entrant, seats: int, rules: Rules, time_limit: float, *inside: Bot | type[Bot]
) -> Schedule:
    from .packing import pack

    _, schedule = arrange([Novice] * seats, 0, rules, min(time_limit, LONGEST_LIMIT), _TURN_CAP)
    return replace(
        schedule,
        names=(entrant.name, *schedule.names[1:]),
        packed=(pack(entrant, *inside), *schedule.packed[1:]),
    )


def _games(schedule: Schedule, games: int) -> Iterator[Replayable]:
    from .pools import spread
    from .referee import Referee

    with closing(spread(schedule, range(games), Referee.play, 1)) as played:
        yield from played


def _explained(schedule: Schedule, record: Record, moves: tuple[int, ...]) -> str:
    if not record.turns:
        return f"It could not be created. {record.reason}"
    game = schedule.game(record.number, None, moves)
    seating = schedule.seating(record.number)
    bots = ", ".join('"novice"' if entrant else "bot" for entrant in seating)
    code = re.sub(r"\b(Rules|Deck|Edition)\b", r"clue.\1", repr(schedule.rules))
    rules = "" if schedule.rules == Rules() else f", rules={code}"
    return (
        f'{record.reason} (That was in turn {record.turns}, in the phase "{game.view().phase}", '
        f"of clue.Game({len(seating)}, seed={record.seed}{rules}, "
        f"bots=[{bots}]).run().)"
    )


class _Doubled(Bot):
    """Puts each decision to the bot and to a new copy of it, and fails if they differ."""

    def __init__(self, source: Bot | type[Bot]) -> None:
        self._source = source
        self._bot: Bot | None = None

    def choose(self, view: View, rng: Random) -> Action:
        self._bot = self._bot or fresh(self._source)
        luck = rng.getstate()
        action = self._bot.choose(view, rng)
        rng.setstate(luck)
        if fresh(self._source).choose(view, rng) != action:
            raise ClueError(_UNSTEADY)
        return action
