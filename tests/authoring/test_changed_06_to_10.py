"""With another seed and digit, lessons 06 to 10 still draw and print what their data say."""

import numpy as np
import pytest
from sklearn import metrics

from tests.authoring.changed import changed, shares_the_run_of

pytestmark = pytest.mark.kernel


@shares_the_run_of("06")
def test_the_dot_is_on_top_of_the_hill_of_f1():
    shown = changed("06").figure("Draw precision, recall and F1")
    *_, hill, dot = shown.ax.lines
    ((threshold, height),) = dot.get_xydata()
    truth, scores = shown.variables["y_train_5"], shown.variables["scores"]
    assert height == pytest.approx(metrics.f1_score(truth, scores >= threshold))
    assert height == np.nanmax(hill.get_ydata())


@shares_the_run_of("07")
def test_the_staircase_has_the_printed_auc():
    run = changed("07")
    across, up = run.figure("roc_steps").ax.lines[0].get_data()
    area = metrics.auc(across, up)
    truth, scores = run.variables["dozen_truth"], run.variables["dozen_scores"]
    assert area == pytest.approx(metrics.roc_auc_score(truth, scores))
    assert f"/ 35 = {area:.2f}" in "".join(run.printed)


@shares_the_run_of("09")
def test_the_offices_share_out_the_whole_auc():
    made = changed("09").variables
    offices, sizes = made["offices"], np.bincount(made["y_train"])
    assert {*offices} == {*range(10)} - {made["digit"]}
    pooled = np.average(offices, axis=1, weights=sizes[offices.columns])
    auc = metrics.roc_auc_score(made["y_train_5"], made["sgd_scores"])
    assert pooled == pytest.approx([auc, made["sgd_fpr"]])


@shares_the_run_of("10")
def test_each_fold_gets_its_cheapest_threshold_whatever_the_scale():
    made = changed("10").variables
    truth, scores = made["truth"], made["fold_scores"]
    fprs, recalls, _ = metrics.roc_curve(truth, scores)
    least = (10 * (1 - recalls) * truth.sum() + fprs * (truth == 0).sum()).min()
    found = made["cost"](truth, scores >= made["by_model"]["cheapest threshold"].iloc[-1])
    assert found == pytest.approx(least, rel=0.01)
