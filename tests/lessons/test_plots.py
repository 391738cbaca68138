from fractions import Fraction
from statistics import NormalDist

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.text import Annotation

import clue_widgets as clue
from clue_widgets.lessons import plots
from clue_widgets.lessons.walking import totals


@pytest.fixture
def drawn(monkeypatch):
    """The axes of each figure that is shown."""
    matplotlib.use("agg")
    shown = []
    monkeypatch.setattr(plt, "show", lambda: shown.append(plt.gca()))
    return shown


def test_a_distribution_has_a_bar_for_each_value_and_no_line(drawn):
    plots.distributions({"two dice": totals(6, 6)}, x="total")
    (axes,) = drawn
    bars = {round(bar.get_center()[0]): bar.get_height() for bar in axes.patches}
    assert bars == pytest.approx({total: (6 - abs(total - 7)) / 36 for total in range(2, 13)})
    assert list(axes.get_xticks()) == list(bars) and not axes.lines and not axes.get_legend()
    assert list(map(axes.yaxis.get_major_formatter(), [0.025, 0.1])) == ["2.5%", "10%"]


def test_two_distributions_stand_side_by_side(drawn):
    plots.distributions({"a": {1: Fraction(1)}, "b": {1: 0.5, 2: 0.5}}, x="rooms")
    left, right, _ = drawn[0].patches
    assert left.get_x() + left.get_width() == pytest.approx(right.get_x()) == 1
    assert [text.get_text() for text in drawn[0].get_legend().texts] == ["a", "b"]


def test_dots_are_not_joined_and_curves_are(drawn):
    for draw in (plots.dots, plots.curves):
        draw({"t": {1: 1, 2: Fraction(3, 2)}}, "steps", "turns")
    assert [axes.lines[0].get_linestyle() for axes in drawn] == ["None", "-"]
    assert all(list(axes.lines[0].get_ydata()) == [1, 1.5] for axes in drawn)


@pytest.mark.parametrize("values", [[7], list(range(5, 35)), list(range(2300, 2701)) * 2])
def test_a_histogram_counts_each_value_once_and_its_curve_has_the_same_area(drawn, values):
    plots.histogram(values, "turns", normal=NormalDist(20, 5))
    (axes,) = drawn
    heights = [bar.get_height() for bar in axes.patches]
    assert sum(heights) == len(values) and len(set(heights[:-1])) <= 1
    width, (xs, ys) = axes.patches[0].get_width() / 0.85, axes.lines[0].get_data()
    assert np.sum(ys) * (xs[1] - xs[0]) == pytest.approx(len(values) * width, rel=0.001)


def test_a_bayes_net_points_down_from_each_parent_and_fills_what_is_seen(drawn):
    plots.bayes_net({"hand": ["envelope"], "card": ["hand", "habit"]}, seen=["card"])
    arrows = [text for text in drawn[0].texts if isinstance(text, Annotation)]
    boxes = {text.get_position(): text for text in drawn[0].texts if text not in arrows}
    ends = {(boxes[each.xyann].get_text(), boxes[each.xy].get_text()) for each in arrows}
    assert ends == {("envelope", "hand"), ("hand", "card"), ("habit", "card")}
    assert all(each.xy[1] < each.xyann[1] for each in arrows)
    fills = {b.get_text(): to_hex(b.get_bbox_patch().get_facecolor()) for b in boxes.values()}
    assert [name for name, fill in fills.items() if fill != "#ffffff"] == ["card"]


def test_what_cannot_be_drawn_is_explained(drawn):
    with pytest.raises(clue.ClueError, match="circle"):
        plots.bayes_net({"a": ["b"], "b": ["a"]})
    with pytest.raises(clue.ClueError, match="at least one"):
        plots.histogram([], "turns")
    assert not drawn
