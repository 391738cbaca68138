"""A tournament's results as text and as HTML."""

from collections import Counter

from ..model.names import counted
from ..model.options import Rules
from ..render.markup import tag
from .results import Record, Standing, Tournament

_HEADINGS = (
    *("Bot", "Seats", "Wins", "Win rate", "95% interval"),
    *("Fair share", "Turns to solve", "Forfeits"),
)
_MOST_REASONS = 5


def title(result: Tournament) -> str:
    """What was played."""
    rules = "" if result.rules == Rules() else f", {result.rules!r}"
    return f"{counted(result.games, 'game')}, seed {result.seed}{rules}"


def as_text(result: Tournament) -> str:
    """The standings in columns, then the games that nobody won."""
    rows = [_HEADINGS, *map(_cells, result.standings.values())]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in rows]
    return "\n".join([title(result), *lines, *_remarks(result)])


def as_html(result: Tournament) -> str:
    """The same as a table, which takes the notebook's own style."""
    rows = (
        tag("tr", tag("th", name, scope="row"), (tag("td", cell) for cell in rest))
        for name, *rest in map(_cells, result.standings.values())
    )
    table = tag(
        "table",
        tag("caption", title(result), style="caption-side:top;text-align:left"),
        tag("thead", tag("tr", (tag("th", heading, scope="col") for heading in _HEADINGS))),
        tag("tbody", rows),
        style="margin-left:0",
    )
    return tag("div", table, (tag("p", remark) for remark in _remarks(result)))


def _cells(row: Standing) -> tuple[str, ...]:
    low, high = row.interval
    return (
        row.name,
        str(row.seats),
        f"{row.wins:,}",
        f"{row.rate:.1%}",
        f"{low:.1%} to {high:.1%}",
        f"{row.fair_share:.1%}",
        "-" if row.turns is None else f"{row.turns:.1f}",
        f"{row.forfeits:,}",
    )


def _remarks(result: Tournament) -> list[str]:
    endings, remarks = Counter(record.ending for record in result.records), []
    if endings["escaped"]:
        remarks.append(f"Everyone accused wrongly in {counted(endings['escaped'], 'game')}.")
    if endings["turn cap"]:
        remarks.append(f"{counted(endings['turn cap'], 'game')} reached the turn cap unsolved.")
    alike: dict[object, list[Record]] = {}
    for record in result.forfeits:
        alike.setdefault((record.forfeited_by, record.reason), []).append(record)
    groups = sorted(alike.values(), key=len, reverse=True)
    for first, *others in groups[:_MOST_REASONS]:
        more = f" and {len(others):,} more" if others else ""
        remarks.append(f"{first.forfeited_by} forfeited game {first.number}{more}. {first.reason}")
    if rest := sum(map(len, groups[_MOST_REASONS:])):
        remarks.append(f"Other reasons account for {counted(rest, 'forfeit')}.")
    return remarks
