"""After a change of seed, lessons 01 to 04 still draw what they compute."""

import pytest
from matplotlib.colors import to_hex
from sklearn import metrics

from tests.authoring.changed import changed, shares_the_run_of

pytestmark = pytest.mark.kernel


def texts(ax):
    return [text.get_text() for text in ax.texts]


@shares_the_run_of("01")
def test_01_picks_out_the_bar_of_fives():
    run = changed("01")
    bars = run.figure("Training images").ax.patches
    (black,) = [bar for bar in bars if to_hex(bar.get_facecolor()) == "#000000"]
    assert black.get_center()[0] == pytest.approx(5)
    assert black.get_height() == run.variables["y_train_5"].sum()


@shares_the_run_of("03")
def test_03_draws_every_false_alarm_above_its_label():
    run = changed("03")
    labels, alarms = run.variables["y_train"], run.variables["y_pred"]
    heights = [bar.get_height() for bar in run.figure("False alarms").ax.patches]
    assert heights == [alarms[labels == each].sum() * (each != 5) for each in range(10)]
    counts = metrics.confusion_matrix(labels == 5, alarms).ravel()
    assert texts(run.figure("ConfusionMatrixDisplay").ax) == [f"{count:,}" for count in counts]
