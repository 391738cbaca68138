"""What a league found, and the words for it that the terminal and the report share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ....model.names import counted
from ....model.options import Rules
from ...records import Record
from ..records import Fault, LeagueStanding, SetAside

HEADINGS = ("Place", "Bot", "Could be", "Rating", "95% interval", "Wins", "Win rate", "Faults")


@dataclass(frozen=True, repr=False, slots=True)
class Summary:
    """A league's result, as values."""

    standings: tuple[LeagueStanding, ...]
    """Best first."""
    set_aside: tuple[SetAside, ...]
    faults: tuple[Fault, ...]
    records: tuple[Record, ...]
    """Every game, in order."""
    notices: tuple[str, ...]
    """Where the league departed from what was asked, and the files that were not entries."""
    seed: int
    rules: Rules


def title(summary: Summary) -> str:
    """The size of a league, and what repeats it."""
    if not summary.standings:
        return "No bot could play"
    rules = "" if summary.rules == Rules() else f", {summary.rules!r}"
    return (
        f"{len(summary.standings):,} bots, {summary.standings[0].games:,} games each at tables of "
        f"{len(summary.records[0].seats)}, seed {summary.seed}{rules}"
    )


def label(row: LeagueStanding) -> str:
    """A bot's name, marked if it is a yardstick."""
    return f"{row.name} (house)" if row.house else row.name


def cells(row: LeagueStanding) -> tuple[str, ...]:
    """A row under `HEADINGS`."""
    (best, worst), (low, high) = row.places, row.interval
    return (
        str(row.place),
        label(row),
        str(best) if best == worst else f"{best} to {worst}",
        f"{row.rating:.0f}",
        f"{low:.0f} to {high:.0f}",
        f"{row.wins:,}",
        f"{row.rate:.1%}",
        f"{row.faults:,}",
    )


def verdict(standings: Sequence[LeagueStanding]) -> str:
    """Which places cannot be told apart."""
    first = [label(row) for row in standings if row.places[0] == 1]
    if all(row.places == (1, len(standings)) for row in standings):
        return "These games cannot tell any two bots apart. Play more, if the order matters."
    found = f"{first[0]} is clearly first."
    if first[1:]:
        found = f"First place is not settled: {len(first)} bots could deserve it."
    return (
        f"{found} A bot could deserve any place under “Could be”: "
        "these games cannot tell those places apart."
    )


def remarks(summary: Summary) -> list[str]:
    """The notices, and the games that nobody won."""
    endings = Counter(record.ending for record in summary.records)
    causes = {
        "escaped": "in which every bot failed or accused wrongly",
        "turn cap": "that reached the turn cap",
        "forfeit": "in which a stand-in failed too",
    }
    unsolved = (
        f"Nobody won {counted(count, 'game')} {causes[ending]}."
        for ending, count in endings.items()
        if ending in causes
    )
    return [*summary.notices, *unsolved]


def faults_by_reason(summary: Summary) -> dict[str, list[list[Fault]]]:
    """Each bot's faults, grouped by their reason, with the commonest first."""
    alike: dict[str, dict[str, list[Fault]]] = {}
    for fault in summary.faults:
        alike.setdefault(fault.name, {}).setdefault(fault.reason, []).append(fault)
    return {name: sorted(each.values(), key=len, reverse=True) for name, each in alike.items()}
