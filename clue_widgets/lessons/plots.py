"""The course's pictures. Each function shows one figure, so that a lesson's cell stays short."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from statistics import NormalDist
from typing import Any, TypeAlias

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..model.board import Board, Place
from ..model.cards import standard_deck
from ..model.errors import ClueError
from ..model.plan import Square
from ..render.art.palette import SERIES

__all__ = [
    "bars",
    "bayes_net",
    "curves",
    "distributions",
    "dots",
    "envelopes",
    "histogram",
    "intervals",
    "mansion",
]

_BLUE, _RED, _GREEN = _COLOURS = SERIES[:3]
_PALE = "#e4e6ea"
_MOST_BARS, _MOST_TICKS = 40, 15

_Series: TypeAlias = Mapping[str, Mapping[Any, Fraction | float]]


@contextmanager
def _figure(title: str, height: float, width: float = 7.0) -> Iterator[Axes]:
    figure, axes = plt.subplots(figsize=(width, height), layout="constrained")
    axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(title)
    try:
        yield axes
        plt.show()
    finally:
        plt.close(figure)


@contextmanager
def _graph(series: _Series, x: str, y: str, log: bool = False) -> Iterator[Axes]:
    """Axes to draw some series on, with labels, a grid and any legend."""
    with _figure("", 3.0, 5.6) as axes:
        axes.set(xlabel=x, ylabel=y, yscale="log" if log else "linear", axisbelow=True)
        yield axes
        is_whole = all(isinstance(point, int) for points in series.values() for point in points)
        if is_whole and isinstance(axes.xaxis.get_major_locator(), MaxNLocator):
            axes.locator_params("x", integer=True)
        axes.set_ylim(bottom=None if log else 0)
        axes.grid(color=_PALE)
        if len(series) != 1 and axes.get_legend_handles_labels()[0]:
            axes.legend(frameon=False)


def bars(values: Mapping[Any, Fraction | float], title: str = "", *, percent: bool = False) -> None:
    """A labelled bar for each value. With `percent`, they are chances on a scale up to 100%."""
    lengths = [float(value) for value in values.values()]
    with _figure(title, 0.9 + 0.3 * len(values)) as axes:
        drawn = axes.barh(range(len(values)), lengths, color=_BLUE, height=0.7)
        axes.set_yticks(range(len(values)), map(str, values))
        axes.bar_label(drawn, fmt="{:.1%}" if percent else "{:.2f}", padding=3)
        axes.invert_yaxis()
        axes.margins(x=0.1)
        if percent:
            axes.set_xlim(0, 1.1)
            axes.xaxis.set_major_formatter(PercentFormatter(1))


def curves(lines: _Series, x: str, y: str, *, log: bool = False) -> None:
    """Some named curves, each a mapping from x to y. `x` and `y` label the axes."""
    with _graph(lines, x, y, log) as axes:
        axes.set_prop_cycle(color=_COLOURS, linestyle=["-", "--", ":"])
        for name, points in lines.items():
            heights = [float(height) for height in points.values()]
            axes.plot(list(points), heights, label=name, marker="o" if len(points) < 40 else "")


def dots(series: _Series, x: str, y: str, *, log: bool = False) -> None:
    """As `curves`, but unjoined: for an x such as turns, which has nothing between its values."""
    with _graph(series, x, y, log) as axes:
        axes.set_prop_cycle(color=_COLOURS, marker=["o", "s", "^"])
        for name, points in series.items():
            heights = [float(height) for height in points.values()]
            axes.plot(list(points), heights, label=name, linestyle="", clip_on=False)


def distributions(series: _Series, x: str) -> None:
    """Some named distributions, each a mapping from a whole number to its chance, as bars."""
    width = 0.8 / max(len(series), 1)
    with _graph(series, x, "chance") as axes:
        for number, (name, chances) in enumerate(series.items()):
            shift = (number - (len(series) - 1) / 2) * width
            places, heights = [k + shift for k in chances], list(map(float, chances.values()))
            axes.bar(places, heights, width, label=name, color=SERIES[number % len(SERIES)])
        if len(values := set().union(*series.values())) <= _MOST_TICKS:
            axes.set_xticks(sorted(values))
        axes.yaxis.set_major_formatter(lambda chance, _: f"{100 * chance:g}%")


def histogram(values: Sequence[int], x: str, *, normal: NormalDist | None = None) -> None:
    """How often some whole numbers came up, and what a `normal` distribution would predict."""
    if not len(values):
        raise ClueError("A histogram needs at least one value.")
    # Each bar takes the same count of whole numbers, or some would stand out for no reason.
    width = int(max(values) - min(values)) // _MOST_BARS + 1
    edges = np.arange(min(values), max(values) + width + 1, width) - 0.5
    with _graph({}, x, "how many times") as axes:
        axes.hist(values, edges.tolist(), color=_BLUE, rwidth=0.85)
        if normal:
            xs = normal.mean + normal.stdev * np.linspace(-3.5, 3.5, 141)
            heights = [len(values) * width * normal.pdf(each) for each in xs]
            axes.plot(xs, heights, color=_RED, linewidth=2, label="normal curve")


def bayes_net(parents: Mapping[str, Collection[str]], seen: Collection[str] = ()) -> None:
    """A box for each name, with an arrow from each of its parents. What is `seen` is filled."""
    rows = _generations(parents)
    places = {
        name: ((column + 0.5) / len(row), -level)
        for level, row in enumerate(rows)
        for column, name in enumerate(row)
    }
    with _figure("", 0.2 + 0.9 * len(rows), 1.7 * max([2, *map(len, rows)])) as axes:
        boxes = {}
        for name, place in places.items():
            fill, ink = (_BLUE, "white") if name in seen else ("white", "black")
            box = {"boxstyle": "round,pad=0.5", "facecolor": fill, "edgecolor": "black"}
            boxes[name] = axes.text(*place, name, ha="center", va="center", color=ink, bbox=box)
        for name in parents:
            for parent in parents[name]:
                ends = {"patchA": boxes[parent].get_bbox_patch()}
                ends["patchB"] = boxes[name].get_bbox_patch()
                arrow = {"arrowstyle": "-|>", "color": "black", "mutation_scale": 16, **ends}
                axes.annotate("", places[name], places[parent], arrowprops=arrow)
        axes.set(xlim=(0, 1), ylim=(0.6 - len(rows), 0.4))
        axes.axis("off")


def _generations(parents: Mapping[str, Collection[str]]) -> list[list[str]]:
    """The names in rows from the top, each just above the highest of its children."""
    try:
        order = list(TopologicalSorter(parents).static_order())
    except CycleError:
        raise ClueError("The arrows of a Bayes net may not go round in a circle.") from None
    heights: dict[str, int] = {}
    for name in reversed(order):
        children = (child for child in parents if name in parents[child])
        heights[name] = max((heights[child] + 1 for child in children), default=0)
    levels = sorted(set(heights.values()), reverse=True)
    return [[name for name in order if heights[name] == level] for level in levels]


def intervals(estimates: Sequence[tuple[float, float]], truth: Fraction | float) -> None:
    """Estimates of a chance, each with its margin, beside the truth. Those that miss stand out."""
    hits = [abs(estimate - truth) <= margin for estimate, margin in estimates]
    with _figure(f"{sum(hits)} of {len(hits)} intervals cover the true value", 3.2) as axes:
        for run, ((estimate, margin), hit) in enumerate(zip(estimates, hits, strict=True), 1):
            style = "o" if hit else "x"
            axes.errorbar(run, estimate, margin, fmt=style, ms=4, color=_BLUE if hit else _RED)
        axes.axhline(float(truth), color="black", linewidth=1, label="true value")
        axes.set(xlabel="run", ylabel="estimate")
        axes.locator_params("x", integer=True)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(frameon=False, loc="lower right", bbox_to_anchor=(1, 0.98), borderaxespad=0)


def envelopes(hand: Collection[str]) -> None:
    """A square for each envelope of the standard deck, filled if this hand leaves it possible."""
    deck = standard_deck()
    held = deck.hand(hand)
    suspects, weapons, rooms = (np.array([c not in held for c in kind]) for kind in deck.kinds)
    left = suspects.sum() * weapons.sum() * rooms.sum()
    figure, grid = plt.subplots(1, len(rooms), figsize=(9, 2.4), sharey=True, layout="constrained")
    figure.suptitle(f"{suspects.sum()} × {weapons.sum()} × {rooms.sum()} = {left} envelopes left")
    for axes, room, possible in zip(grid, deck.rooms, rooms, strict=True):
        for (row, column), alive in np.ndenumerate(np.outer(suspects, weapons) & possible):
            colour = _BLUE if alive else _PALE
            axes.add_patch(Rectangle((column - 0.43, row - 0.43), 0.86, 0.86, color=colour, lw=0))
        axes.set(xlim=(-0.5, 5.5), ylim=(5.5, -0.5), aspect="equal", frame_on=False)
        axes.set_title(room, fontsize=8.5)
        axes.set_xticks(range(len(weapons)), deck.weapons, rotation=90, fontsize=7.5)
        axes.set_yticks(range(len(suspects)), deck.suspects, fontsize=7.5)
        axes.tick_params(length=0)
    plt.show()
    plt.close(figure)


def mansion(turns: Mapping[Place, float], title: str = "") -> None:
    """The floor plan, coloured by a number of turns for each room and square."""
    plan = Board.standard().plan
    grid = np.full((plan.height, plan.width), np.nan)
    for row, column in np.ndindex(grid.shape):
        square = Square(column, row)
        grid[row, column] = turns.get(plan.room_at(square) or square, np.nan)
    top = max(5.0, *turns.values())
    with _figure(title, 5.6, 6.4) as axes:
        picture = axes.imshow(grid, "YlGnBu", vmin=0, vmax=top)
        for room, (column, row, width, height) in plan.rooms.items():
            x, y = column - 0.5, row - 0.5
            axes.add_patch(Rectangle((x, y), width, height, fill=False, lw=1.5, clip_on=False))
            if room in turns:
                ink = "white" if turns[room] > 0.6 * top else "black"
                label = f"{room}\n{turns[room]:.2f}"
                axes.text(x + width / 2, y + height / 2, label, ha="center", va="center", c=ink)
        doors = np.mean(plan.doors, axis=1)
        axes.scatter(
            doors[:, 0], doors[:, 1], 36, "white", marker="s", edgecolors="black", zorder=3
        )
        axes.axis("off")
        axes.figure.colorbar(picture, label="expected turns", shrink=0.7)
