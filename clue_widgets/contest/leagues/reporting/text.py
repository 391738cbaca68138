"""A league's result for the terminal, for a spreadsheet and for a program."""

import json
from dataclasses import asdict

from ....files.downloads import printable
from ....files.spreadsheet import as_csv
from ....model.names import counted
from .summary import HEADINGS, Summary, cells, faults_by_reason, remarks, title, verdict

_MOST_REASONS = 2


def as_text(summary: Summary) -> str:
    """The standings in columns, then each bot's commonest faults, then what was set aside."""
    lines = [title(summary)]
    if summary.standings:
        rows = [HEADINGS, *map(cells, summary.standings)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for place, name, *rest in rows:
            start = [place.rjust(widths[0]), name.ljust(widths[1])]
            lines.append("  ".join([*start, *map(str.rjust, rest, widths[2:])]))
        lines.append(verdict(summary.standings))
    lines += remarks(summary)
    for name, groups in faults_by_reason(summary).items():
        for group in groups[:_MOST_REASONS]:
            lines.append(f"{name} failed in {counted(len(group), 'game')}. {group[0].reason}")
        if more := sum(map(len, groups[_MOST_REASONS:])):
            lines.append(f"{name} failed in {more:,} more, for other reasons.")
    lines += [f"Set aside: {each.name}. {each.reason}" for each in summary.set_aside]
    return "\n".join(map(printable, lines))


def as_json(summary: Summary) -> str:
    """All but the list of games."""
    found = {
        "games": len(summary.records),
        "seed": summary.seed,
        "rules": repr(summary.rules),
        "standings": [*map(asdict, summary.standings)],
        "set_aside": [*map(asdict, summary.set_aside)],
        "faults": [*map(asdict, summary.faults)],
        "notices": summary.notices,
    }
    return json.dumps(found, indent=2)


def standings_csv(summary: Summary) -> str:
    """A row for each bot, and then one for each entry that was set aside."""
    columns = ["place", "name", "file", "house", "games", "wins", "rate", "rating", "rating_low"]
    columns += ["rating_high", "best_place", "worst_place", "faults", "set_aside"]
    rows: list[list[object]] = []
    for row in summary.standings:
        figures = (row.games, row.wins, row.rate, row.rating, *row.interval, *row.places)
        rows.append([row.place, row.name, row.file, int(row.house), *figures, row.faults, None])
    rows += [[None, e.name, e.file, *[None] * 10, e.reason] for e in summary.set_aside]
    return as_csv(columns, rows)


def games_csv(summary: Summary) -> str:
    """A row for each game."""
    failed: dict[int, list[str]] = {}
    for fault in summary.faults:
        failed.setdefault(fault.game, []).append(fault.name)
    seats = len(summary.records[0].seats) if summary.records else 0
    names = (f"seat_{seat + 1}" for seat in range(seats))
    rows = (
        (
            r.number,
            r.seed,
            *r.seats,
            r.ending,
            r.turns,
            r.winner,
            ", ".join(failed.get(r.number, ())),
        )
        for r in summary.records
    )
    return as_csv(("game", "seed", *names, "ending", "turns", "winner", "failed"), rows)
