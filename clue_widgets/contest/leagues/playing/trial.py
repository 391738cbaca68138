"""Tries each bot against novices, under the league's rules, before it may play.

A bot is set aside only if it can hardly play at all. One that fails rarely or late takes part,
and loses the games in which it fails.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from ....bots import Novice
from ....model.events import Suggested
from ....model.options import Rules
from ....rules.luck import seeded
from ...pools import spread
from ...progress import progress_bar
from ...referee import Referee
from ...worker import Finished, Order
from ..entering.entries import Entry, entry_of
from .outcome import reason
from .schedule import EntrySchedule

if TYPE_CHECKING:
    from distributed import Client

_GAMES = 6
_EARLY_FAILURES = 3
_SUGGESTIONS = 3
"""A failure is early if the bot has made fewer suggestions than this."""
_TURN_CAP = 200


@dataclass(frozen=True)
class _Trials(EntrySchedule):
    """Each bot has `_GAMES` numbers, and the same deals. The last bot is the novice."""

    def deal(self, number: int) -> int:
        return seeded(self.seed)(f"trial/{number % _GAMES}", 10**15)

    def seating(self, number: int) -> list[int]:
        bot, game = divmod(number, _GAMES)
        return [bot if seat == game % self.seats else -1 for seat in range(self.seats)]


class _Tried(NamedTuple):
    bot: int
    passed: bool
    """If not, and there is no `problem`, the game was over before the bot could show much."""
    problem: str = ""
    began: bool = True


def refusals(
    entries: Sequence[Entry],
    seats: int,
    rules: Rules,
    limits: tuple[float, int],
    workers: int | None,
    client: "Client | None",
    progress: bool,
) -> dict[int, str]:
    """Why each bot that cannot play is set aside, by its place in `entries`."""
    time_limit, turn_cap = limits
    limits = time_limit, min(turn_cap, _TURN_CAP)
    trials = _Trials.between([*entries, entry_of(Novice)], seats, 0, rules, limits)
    waiting = {bot for bot, entry in enumerate(entries) if not entry.house}
    problems: dict[int, str] = {}
    failures: Counter[int] = Counter()
    with progress_bar(len(waiting), "bot", progress) as bar:
        for game in range(_GAMES):
            if not waiting:
                break
            numbers = [bot * _GAMES + game for bot in sorted(waiting)]
            with closing(spread(trials, numbers, _try, workers, client)) as results:
                for bot, passed, problem, began in results:
                    if passed:
                        problems.pop(bot, None)
                    elif problem:
                        problems.setdefault(bot, _with_file(entries[bot], problem))
                        failures[bot] += 1
                    if passed or not began or failures[bot] == _EARLY_FAILURES:
                        waiting.remove(bot)
                        bar.update()
    return problems


def _with_file(entry: Entry, problem: str) -> str:
    file = PurePosixPath(entry.file or "").name
    return problem if file in problem else f"{file}: {problem}"


def _try(referee: Referee, number: int) -> _Tried:
    schedule, bot = referee.schedule, number // _GAMES
    attempt = referee.attempt(Order(number))
    seat, game = schedule.seating(number).index(bot), schedule.game(number, None, attempt.moves)
    events = game.view().events
    made = sum(type(each) is Suggested and each.player == game.players[seat] for each in events)
    if isinstance(attempt.report, Finished):
        return _Tried(bot, made > 0)
    failed, turn = referee.failed_at(number, attempt)
    if failed != seat or made >= _SUGGESTIONS:
        return _Tried(bot, failed == seat)
    problem = reason(schedule, number, attempt)
    if not turn:
        return _Tried(bot, False, problem, began=False)
    return _Tried(
        bot,
        False,
        f"{problem.rstrip('.')}. That was in turn {turn} of a trial game, and it got no further "
        "in others. Correct it, and try it with clue.check_bot. To see the position, run "
        f'clue.Game.from_code("{game.code}").',
    )
