"""After a change of seed and digit, lessons 01 to 05 still draw what they compute."""

import numpy as np
import pytest
from matplotlib.colors import to_hex
from sklearn import metrics

from tests.authoring.changed import changed, shares_the_run_of

pytestmark = pytest.mark.kernel


def texts(ax):
    return [text.get_text() for text in ax.texts]


@shares_the_run_of("01")
def test_01_picks_out_the_bar_of_its_digit():
    run = changed("01")
    bars = run.figure("Training images").ax.patches
    (black,) = [bar for bar in bars if to_hex(bar.get_facecolor()) == "#000000"]
    assert black.get_center()[0] == pytest.approx(run.variables["digit"])
    assert black.get_height() == run.variables["y_train_5"].sum()


@shares_the_run_of("03")
def test_03_draws_every_false_alarm_above_its_label():
    run = changed("03")
    labels, digit, alarms = (run.variables[name] for name in ("y_train", "digit", "y_pred"))
    heights = [bar.get_height() for bar in run.figure("False alarms").ax.patches]
    assert heights == [alarms[labels == each].sum() * (each != digit) for each in range(10)]
    counts = metrics.confusion_matrix(labels == digit, alarms).ravel()
    assert texts(run.figure("ConfusionMatrixDisplay").ax) == [f"{count:,}" for count in counts]


@shares_the_run_of("05")
def test_05_follows_the_order_of_its_own_scores():
    run = changed("05")
    truth, scores = run.variables["dozen_truth"], run.variables["dozen_scores"]
    assert (truth.sum(), len(truth)) == (5, 12)
    assert run.variables["by_hand"] == pytest.approx(metrics.average_precision_score(truth, scores))

    walk = run.variables["walk"]
    assert list(walk.index) == sorted(scores)
    precisions, recalls, _ = metrics.precision_recall_curve(truth, scores)
    np.testing.assert_allclose(walk[["precision", "recall"]].T, [precisions[:-1], recalls[:-1]])

    truth, scores = run.variables["y_train_5"], run.variables["scores"]
    *_, ordered, at_zero = run.figure("pr_curve").ax.lines
    for dot, alarms in [(ordered, run.variables["y_pred_90"]), (at_zero, scores >= 0)]:
        point = [metrics.recall_score(truth, alarms), metrics.precision_score(truth, alarms)]
        np.testing.assert_allclose(dot.get_xydata(), [point])
    assert ordered.get_label() == f"{ordered.get_ydata()[0]:.0%} precision"
