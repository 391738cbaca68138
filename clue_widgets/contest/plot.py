"""A tournament's results as a figure."""

import io
from collections.abc import Sequence
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..render.art.palette import SERIES
from .records import Record, Standing

_LONGEST_LABEL = 24


class _Figure(Figure):
    """Shows in a notebook whether or not pyplot was ever imported."""

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def figure(title: str, rows: Sequence[Standing], records: Sequence[Record]) -> Figure:
    """A row for each bot: its win rate on the left, and how long its wins took on the right."""
    drawing = _Figure(figsize=(9, 1.7 + 0.6 * len(rows)), layout="constrained")
    rates, turns = drawing.subplots(
        1, 2, sharey=True, width_ratios=(3, 2), gridspec_kw={"wspace": 0.06}
    )
    _draw_rates(rates, rows)
    _draw_turns(turns, [[r.turns for r in records if r.winner == row.name] for row in rows])
    rates.set_yticks(range(len(rows)), map(_label, rows), parse_math=False)
    rates.set_ylim(len(rows) - 0.5, -0.6)
    for axes in (rates, turns):
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.tick_params(left=False)
        axes.grid(axis="x", color="0.9")
        axes.set_axisbelow(True)
    drawing.suptitle(title, parse_math=False, wrap=True)
    return drawing


def _label(row: Standing) -> str:
    name = row.name if len(row.name) <= _LONGEST_LABEL else f"{row.name[:_LONGEST_LABEL]}…"
    return name if row.seats == 1 else f"{name}\n({row.seats} seats)"


def _draw_rates(axes: Axes, rows: Sequence[Standing]) -> None:
    for y, (row, colour) in enumerate(zip(rows, cycle(SERIES))):
        low, high = row.interval
        axes.vlines(row.fair_share, y - 0.3, y + 0.3, "0.35", "dotted")
        reach = [[row.rate - low], [high - row.rate]]
        axes.errorbar(row.rate, y, xerr=reach, fmt="o", color=colour, capsize=4, clip_on=False)
        axes.annotate(
            f"{row.rate:.1%}",
            (row.rate, y),
            (0, 8),
            textcoords="offset points",
            ha="center",
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 0.5},
        )
    axes.set_xlim(-0.04, 1.04)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel("Games won, with 95% interval (dotted: fair share)")


def _draw_turns(axes: Axes, turns: Sequence[Sequence[int]]) -> None:
    for y, (lengths, colour) in enumerate(zip(turns, cycle(SERIES))):
        if not lengths:
            axes.text(0.5, y, "no wins", transform=axes.get_yaxis_transform(), ha="center")
            continue
        axes.boxplot(
            lengths,
            positions=[y],
            orientation="horizontal",
            widths=0.4,
            manage_ticks=False,
            patch_artist=True,
            boxprops={"facecolor": (colour, 0.35), "edgecolor": colour},
            medianprops={"color": "black"},
            flierprops={"marker": ".", "markeredgecolor": colour, "markerfacecolor": colour},
        )
    axes.set_xlim(left=0)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.set_xlabel("Turns to solve, in the games won")
