"""A league's result as HTML that asks for nothing from outside."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ....model.names import counted
from ....render.markup import Content, Html, join, tag
from ...records import Record
from ..folder import SUMMARY
from ..records import Fault, LeagueStanding, SetAside
from .chart import chart
from .summary import HEADINGS, Summary, cells, faults_by_reason, label, remarks, title, verdict

_MOST_REASONS, _MOST_CODES = 10, 10
_HEAD = Html(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">'
    "<title>Clue league</title>"
    "<style>main { font-family: sans-serif; max-width: 52rem; margin: 1rem auto; }</style>"
)
_RATINGS = (
    "1500 is average. With 120 points more than a rival at its table, a bot wins twice as often, "
    "and with 400 more, ten times. Each line is a 95% interval for one bot alone. To compare bots, "
    "use “Could be”, which allows for the number of comparisons."
)
_CODES = (
    "To watch a game, add ?game=CODE to the address of the app, or run "
    'clue.Game.from_code("CODE").replay() in a notebook. '
    "The code of a fault stops just before the bot failed."
)


def as_page(content: Html) -> str:
    """A whole file, around what `as_html` gives."""
    body = tag("main", tag("h1", "Clue league"), content)
    return "<!doctype html>\n" + tag("html", tag("head", _HEAD), tag("body", body), lang="en")


def as_html(summary: Summary, code_of: Callable[[int], str]) -> Html:
    """The report. `code_of` gives the code of a game, by its number."""
    style = Html(Path(__file__).with_name("report.css").read_text(encoding="utf-8"))
    return tag("div.league", tag("style", style), _sections(summary, code_of))


def _sections(summary: Summary, code_of: Callable[[int], str]) -> Iterator[Content]:
    standings = summary.standings
    yield tag("p", f"{title(summary)}.")
    if standings and summary.set_aside:
        entries = counted(len(summary.set_aside), "entry", "entries")
        yield tag("p", f"{entries} could not play: see “Set aside”, below.")
    if standings:
        yield tag("p", tag("b", verdict(standings))), _table(standings)
    yield (tag("p", remark) for remark in remarks(summary))
    if standings:
        yield tag("h2", "Ratings"), tag("p", _RATINGS), chart(standings)
    if summary.set_aside:
        yield tag("h2", "Set aside"), tag("dl", map(_set_aside, summary.set_aside))
    if standings:
        yield tag("h2", "Faults and replays"), tag("p", _CODES)
        faults = faults_by_reason(summary)
        for row in standings:
            replays = _replays(row.name, summary.records, code_of)
            yield _bot(row, faults.get(row.name, []), replays)


def _table(standings: Sequence[LeagueStanding]) -> Html:
    rows = []
    for row in standings:
        place, name, *rest = cells(row)
        parts = tag("td", place), tag("th", name, scope="row"), (tag("td", c) for c in rest)
        rows.append(tag("tr.house" if row.house else "tr", parts))
    head = tag("tr", (tag("th", heading, scope="col") for heading in HEADINGS))
    return tag("table", tag("thead", head), tag("tbody", rows), aria_label="Standings")


def _set_aside(entry: SetAside) -> Html:
    file = tag("small", entry.file) if "/" in (entry.file or "") else None
    return join(tag("dt", entry.name, file), tag("dd", entry.reason))


def _bot(row: LeagueStanding, groups: Sequence[Sequence[Fault]], replays: Content) -> Html:
    heading = f": {counted(row.faults, 'fault')}" if row.faults else ""
    items = [tag("li", f"Its file is {row.file}")] if row.file else []
    items += map(_faults, groups[:_MOST_REASONS])
    if row.faults > sum(len(group[:_MOST_CODES]) for group in groups[:_MOST_REASONS]):
        items.append(tag("li", f"{SUMMARY} lists every fault."))
    return tag("details", tag("summary", tag("b", label(row)), heading), tag("ul", items, replays))


def _faults(group: Sequence[Fault]) -> Html:
    games = (
        tag("li", f"Game {f.game}, turn {f.turn}, as {f.player}", tag("code.code", f.code))
        for f in group[:_MOST_CODES]
        if f.turn
    )
    return tag(
        "li", tag("b", f"In {counted(len(group), 'game')}: "), group[0].reason, tag("ul", games)
    )


def _replays(name: str, records: Sequence[Record], code_of: Callable[[int], str]) -> Iterator[Html]:
    """The first game that a bot won, and the first that a rival won."""
    own = [record for record in records if name in record.seats and record.winner]
    for result, won in (("win", True), ("loss", False)):
        if record := next((each for each in own if (each.winner == name) == won), None):
            seat = f"seat {record.seats.index(name) + 1} of {', '.join(record.seats)}"
            code = tag("code.code", code_of(record.number))
            yield tag("li", f"A {result}: game {record.number}, in {seat}", code)
