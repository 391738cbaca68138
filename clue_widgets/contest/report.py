"""A tournament's results as text and as HTML."""

from collections import Counter
from collections.abc import Sequence

from ..model.names import counted
from ..render.markup import tag
from .records import Record, Standing
from .settings import unlimited_notices

_HEADINGS = (
    *("Bot", "Seats", "Wins", "Win rate", "95% interval"),
    *("Fair share", "Turns to solve", "Forfeits"),
)
_MOST_REASONS = 5


def as_text(title: str, standings: Sequence[Standing], records: Sequence[Record]) -> str:
    """The standings in columns, then the games that nobody won."""
    rows = [_HEADINGS, *map(_cells, standings)]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in rows]
    return "\n".join([title, *lines, *_remarks(records)])


def as_html(title: str, standings: Sequence[Standing], records: Sequence[Record]) -> str:
    """The same as a table, which takes the notebook's own style."""
    rows = (
        tag("tr", tag("th", name, scope="row"), (tag("td", cell) for cell in rest))
        for name, *rest in map(_cells, standings)
    )
    table = tag(
        "table",
        tag("caption", title, style="caption-side:top;text-align:left"),
        tag("thead", tag("tr", (tag("th", heading, scope="col") for heading in _HEADINGS))),
        tag("tbody", rows),
        style="margin-left:0",
    )
    return tag("div", table, (tag("p", remark) for remark in _remarks(records)))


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


def _remarks(records: Sequence[Record]) -> list[str]:
    endings, remarks = Counter(record.ending for record in records), []
    if endings["escaped"]:
        remarks.append(f"Everyone accused wrongly in {counted(endings['escaped'], 'game')}.")
    if endings["turn cap"]:
        remarks.append(f"{counted(endings['turn cap'], 'game')} reached the turn cap unsolved.")
    alike: dict[object, list[Record]] = {}
    for record in (each for each in records if each.forfeited_by):
        alike.setdefault((record.forfeited_by, record.reason), []).append(record)
    groups = sorted(alike.values(), key=len, reverse=True)
    for first, *others in groups[:_MOST_REASONS]:
        more = f" and {len(others):,} more" if others else ""
        remarks.append(f"{first.forfeited_by} forfeited game {first.number}{more}. {first.reason}")
    if rest := sum(map(len, groups[_MOST_REASONS:])):
        remarks.append(f"Other reasons account for {counted(rest, 'forfeit')}.")
    return remarks + unlimited_notices()
