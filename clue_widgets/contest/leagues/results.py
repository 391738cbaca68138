"""What a league found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from ...files.spreadsheet import for_excel
from ...model.errors import ClueError
from ...model.names import quoted
from ...model.numbers import is_whole
from ...render.markup import Html
from ...session.game import Game
from ..records import Record
from . import folder
from .records import Fault, SetAside
from .reporting import page, text
from .reporting.summary import Summary

if TYPE_CHECKING:
    from .entering.entries import Entry
    from .playing.outcome import Outcome
    from .playing.schedule import LeagueSchedule

_WITHDRAWN = "It was withdrawn, since it kept overrunning the time limit."


@dataclass(frozen=True, repr=False)
class League(Summary):
    """What `league` returns. It prints as a table, and draws itself in a notebook."""

    _schedule: "LeagueSchedule"
    _outcomes: "Sequence[Outcome]"

    @property
    def games(self) -> int:
        """How many games were played in all."""
        return len(self.records)

    def replay(self, number: int) -> Game:
        """A game as it ended, with no bots seated. Go back with `at`."""
        if not (is_whole(number) and 0 <= number < self.games):
            raise ClueError(
                f"This league has {self.games:,} games, numbered from 0. "
                f"Choose one of those, not {quoted(number)}."
            )
        return self._schedule.game(number, None, self._outcomes[number].moves)

    def to_json(self) -> str:
        """`games`, `seed`, `rules`, `standings`, `set_aside`, `faults` and `notices`."""
        return text.as_json(self)

    def __repr__(self) -> str:
        return text.as_text(self)

    def _repr_html_(self) -> Html:
        return page.as_html(self, cache(lambda number: self.replay(number).code))


def result_of(
    entries: Sequence["Entry"],
    schedule: "LeagueSchedule",
    outcomes: Sequence["Outcome"],
    set_aside: Sequence[SetAside],
    notices: Sequence[str],
) -> League:
    """Rate the bots, and put names to the seats."""
    from .reporting.standings import standings_of  # The model is slow to load.

    return League(
        tuple(standings_of(entries, schedule, outcomes) if entries else ()),
        tuple(sorted(set_aside, key=lambda each: (each.name, each.file or ""))),
        tuple(fault for outcome in outcomes for fault in _faults(schedule, outcome)),
        tuple(_record(schedule, outcome) for outcome in outcomes),
        tuple(notices),
        schedule.seed,
        schedule.rules,
        schedule,
        outcomes,
    )


def files_of(result: League) -> dict[str, str]:
    """The text of each file that a league writes."""
    return {
        folder.REPORT: page.as_page(result._repr_html_()),
        folder.SUMMARY: result.to_json() + "\n",
        folder.STANDINGS: for_excel(text.standings_csv(result)),
        folder.GAMES: for_excel(text.games_csv(result)),
    }


def _record(schedule: "LeagueSchedule", outcome: "Outcome") -> Record:
    number = outcome.number
    seats = tuple(schedule.names[bot] for bot in schedule.seating(number))
    winner = None if outcome.winner is None else seats[outcome.winner]
    return Record(number, schedule.deal(number), seats, outcome.ending, outcome.turns, winner)


def _faults(schedule: "LeagueSchedule", outcome: "Outcome") -> Iterator[Fault]:
    failures = [(seat, 0, 0, _WITHDRAWN) for seat in outcome.absent]
    failures += [(each.seat, each.turn, each.moves, each.reason) for each in outcome.failures]
    for seat, turn, moves, reason in failures:
        name = schedule.names[schedule.seating(outcome.number)[seat]]
        game = schedule.game(outcome.number, None, outcome.moves[:moves])
        yield Fault(name, outcome.number, turn, game.players[seat], reason, game.code)
