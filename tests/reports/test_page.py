"""The report's figures and page, as far as they can be judged without a browser."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn import metrics

from never5 import report
from never5.core.ranking import Ranking
from never5.reports.blocks import Curve, Curves, Estimates, Reliability
from never5.reports.figures import draw
from never5.uncertainty.intervals import Interval

RNG = np.random.default_rng(0)
Y = RNG.random(300) < 0.3
SCORES = (RNG.random(300) + 0.5 * Y) / 1.5
WEIGHTS = RNG.random(300) + 3 * ~Y


def drawn(result, kind):
    document = result._document
    blocks = (block for section in document.sections for block in section.blocks)
    return draw(next(each for each in blocks if isinstance(each, kind)), document.models)


def axes(drawing):
    return [figure.axes[0] for figure in drawing.panels.values()]


def slices_drawn(labels, stars=()):
    measures = {"recall": {"m": [Interval(0.5, 0.4, 0.6)] * len(labels)}}
    starred = {("recall", "m", row) for row in stars}
    drawing = draw(Estimates(labels, range(len(labels)), measures, starred), ["m"])
    return [each.get_text() for each in axes(drawing)[0].get_yticklabels()], drawing.note


@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["plain", "weighted"])
def test_the_curves_and_their_dots_are_scikit_learns(weights):
    drawing = drawn(report(Y, SCORES, threshold=0.456789012, weight=weights), Curves)
    roc, pr = ([line.get_xydata() for line in ax.lines] for ax in axes(drawing))
    weighted = {"sample_weight": weights}
    fprs, recalls, _ = metrics.roc_curve(Y, SCORES, drop_intermediate=False, **weighted)
    assert roc[0][::-1] == pytest.approx(np.c_[fprs, recalls])
    precisions, recalls, _ = metrics.precision_recall_curve(Y, SCORES, **weighted)
    assert pr[0][:-1] == pytest.approx(np.c_[recalls, precisions][:-1])

    tn, fp, fn, tp = metrics.confusion_matrix(Y, SCORES >= 0.456789012, **weighted).ravel()
    assert roc[1][0] == pytest.approx([fp / (fp + tn), tp / (tp + fn)])
    assert pr[1][0] == pytest.approx([tp / (tp + fn), tp / (tp + fp)])
    assert pr[2][0, 1] == pytest.approx(np.average(Y, weights=weights))
    assert drawing.keys[0].text.endswith("a threshold of 0.456789012")


@pytest.mark.parametrize(
    ("cells", "dots", "text"),
    [(None, 0, "m"), ([5, 0, 5, 0], 1, "m, with a dot at the file's own labels")],
)
def test_a_curve_has_a_dot_only_if_it_has_cells(cells, dots, text):
    drawing = draw(Curves([Curve("m", Ranking.of(Y, SCORES), None, cells)]), ["m"])
    assert sum(line.get_marker() == "o" for line in axes(drawing)[0].lines) == dots
    assert drawing.keys[0].text == text


def test_a_rare_class_gets_stretched_axes_that_hold_every_point():
    rng = np.random.default_rng(0)
    chances = rng.beta(0.3, 60, 5000)
    diagram, _ = axes(drawn(report(rng.random(5000) < chances, chances), Reliability))
    assert diagram.get_xscale() == diagram.get_yscale() == "logit"
    (low, high), points = diagram.get_ylim(), diagram.lines[0].get_xydata()
    assert 0 < low <= points.min() < points.max() <= high < 1


def test_names_stay_text():
    name = r"_$\oops$<b>"
    html = report(Y, {name: SCORES}, by=np.resize([name, "猫"], len(Y)))._repr_html_()
    assert "<b>" not in html
    assert r"</span> _$\oops$&lt;b&gt;</span>" in html, "the legend"
    assert slices_drawn([name])[0] == [r"_\$\oops\$<b>"]


@pytest.mark.parametrize("length", [25, 45, 5000])
def test_long_names_stay_distinct(length):
    names = [f"{'x' * length}{a}{'x' * length}{b}" for a in "12" for b in "12"]
    assert len(set(slices_drawn(names)[0])) == 4
    curves = [Curve(name, Ranking.of(Y, SCORES), None, None) for name in names]
    assert len({key.text for key in draw(Curves(curves), names).keys[:4]}) == 4


def test_of_many_slices_the_starred_and_the_largest_are_drawn():
    shown, note = slices_drawn([str(row) for row in range(50)], stars=[2])
    assert shown == ["2", *map(str, range(11, 50))]
    assert "40 of 50 slices" in note
    assert slices_drawn(["a", "b"]) == (["a", "b"], "")


def test_the_readers_matplotlib_is_left_alone_and_changes_nothing():
    result = report(Y, SCORES * 9)
    usual = result._repr_html_()
    with plt.style.context("dark_background"):
        before = dict(plt.rcParams), plt.get_fignums()
        assert result._repr_html_() == usual
        assert (dict(plt.rcParams), plt.get_fignums()) == before


@pytest.mark.parametrize("is_weighted", [False, True])
def test_a_page_of_twenty_models_is_under_five_megabytes(is_weighted, tmp_path):
    rng = np.random.default_rng(0)
    y = rng.random(15_000) < 0.5
    scores = {f"model {n}": (rng.random(len(y)) + y * n / 40) / 1.5 for n in range(20)}
    weights = rng.random(len(y)) + 0.5 if is_weighted else None
    report(y, scores, threshold=0.4, weight=weights).save_html(tmp_path / "page.html")
    assert (tmp_path / "page.html").stat().st_size < 5_000_000
