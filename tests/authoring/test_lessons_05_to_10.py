"""Lessons 05 to 10 hold with another seed, and what a learner copies holds on awkward data."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from authoring.source import Source
from never5 import plots
from never5.exercises import exercise
from tests.authoring.changed import SOURCES, changed, shares_the_run_of
from tests.authoring.defined import defined


def cell(number, key):
    """The lesson's one code cell that contains `key`."""
    (path,) = SOURCES.glob(f"{number}_*.py")
    nodes = [each.node for each in Source(path).cells]
    (code,) = [node.source for node in nodes if node.cell_type == "code" and key in node.source]
    return code


def rerun(number, key, variables):
    exec(cell(number, key), variables)
    return variables


@pytest.mark.kernel
@shares_the_run_of("05")
def test_the_walk_and_the_pr_curve_follow_their_own_scores():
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
    assert ordered.get_ydata()[0] >= 0.9


@pytest.mark.kernel
@shares_the_run_of("06")
def test_the_dot_is_on_top_of_the_hill_of_f1():
    shown = changed("06").figure("Draw precision, recall and F1")
    *_, hill, dot = shown.ax.lines
    ((threshold, height),) = dot.get_xydata()
    truth, scores = shown.variables["y_train_5"], shown.variables["scores"]
    assert height == pytest.approx(metrics.f1_score(truth, scores >= threshold))
    assert height == np.nanmax(hill.get_ydata())


@pytest.mark.kernel
@shares_the_run_of("07")
def test_the_staircase_has_the_printed_auc():
    run = changed("07")
    across, up = run.figure("roc_steps").ax.lines[0].get_data()
    area = metrics.auc(across, up)
    truth, scores = run.variables["dozen_truth"], run.variables["dozen_scores"]
    assert area == pytest.approx(metrics.roc_auc_score(truth, scores))
    assert f"/ 35 = {area:.2f}" in "".join(run.printed)


@pytest.mark.kernel
@shares_the_run_of("09")
def test_the_offices_share_out_the_whole_auc():
    made = changed("09").variables
    offices, sizes = made["offices"], np.bincount(made["y_train"])
    assert {*offices} == {*range(10)} - {5}
    pooled = np.average(offices, axis=1, weights=sizes[offices.columns])
    auc = metrics.roc_auc_score(made["y_train_5"], made["sgd_scores"])
    assert pooled == pytest.approx([auc, made["sgd_fpr"]])


@pytest.mark.kernel
@shares_the_run_of("10")
def test_each_fold_gets_its_cheapest_threshold_whatever_the_scale():
    made = changed("10").variables
    truth, scores = made["truth"], made["fold_scores"]
    fprs, recalls, _ = metrics.roc_curve(truth, scores)
    least = (10 * (1 - recalls) * truth.sum() + fprs * (truth == 0).sum()).min()
    for scale in (1, 1e-5):
        again = rerun("10", "fold_costs", made | {"scores": made["scores"] * scale})
        cheapest = again["by_model"]["cheapest threshold"].iloc[-1]
        assert made["cost"](truth, scores * scale >= cheapest) == pytest.approx(least, rel=0.01)


@pytest.mark.kernel
@shares_the_run_of("08")
def test_any_digit_can_be_picked(monkeypatch):
    made = changed("08").variables
    truth, predicted = made["y_train"], made["y_pred"]
    precisions, recalls, _, _ = metrics.precision_recall_fscore_support(truth, predicted)
    tables = metrics.multilabel_confusion_matrix(truth, predicted)
    code = cell("08", "digit = 8")
    monkeypatch.setattr(plots, "show", lambda alt: None)
    for digit in range(10):
        exec(code.replace("digit = 8", f"digit = {digit}"), dict(made))
        ax = plt.gca()
        plt.close()
        title = ax.get_title() or ax.get_title("left")
        assert f"Precision {precisions[digit]:.3f} and recall {recalls[digit]:.3f}" in title
        counts = [text.get_text().split()[-1] for text in ax.texts]
        assert counts == [f"{count:,}" for count in tables[digit].ravel()]
        assert ax.get_xticklabels()[-1].get_text() == plots.digit_words(digit)[0]


def test_a_precision_that_no_threshold_reaches_gives_no_threshold():
    precisions, _, thresholds = metrics.precision_recall_curve([0, 1, 1, 0], [1, 2, 3, 4])
    curve = {"np": np, "precisions": precisions, "thresholds": thresholds}
    with pytest.raises(IndexError):
        rerun("05", "threshold_90 =", curve)


def solution(name):
    names = {"np": np}
    exec(exercise(name).solution_code(), names)
    return names[name]


def column(values):
    return pd.Series(values, index=np.arange(len(values))[::-1] + 7)


def awkward():
    rng = np.random.default_rng(0)
    rare, even = np.arange(1000) < 3, rng.random(60) < 0.5
    return {
        "rare": (rare, rng.random(1000) ** np.where(rare, 0.001, 1)),
        "tiny": (np.array([True, False]), np.array([0.6, 0.4])),
        "exact 0 and 1": (even, np.where(rng.random(60) < 0.9, even, ~even).astype(float)),
        "ties": (even, rng.normal(0.25 + 0.5 * even, 0.2).clip(0, 1).round(1)),
    }


# How the labels are coded, and what holds them and the scores.
CODINGS = {
    "True and False": (lambda y: y, np.array),
    "1 and 0": (lambda y: y.astype(int), np.array),
    "1 and -1": (lambda y: np.where(y, 1, -1), np.array),
    "lists": (lambda y: y.astype(int), np.ndarray.tolist),
    "columns": (lambda y: y.astype(float), column),
}


@pytest.mark.parametrize("coding", CODINGS)
@pytest.mark.parametrize("shape", awkward())
def test_what_a_learner_copies_agrees_with_scikit_learn(shape, coding):
    (truth, scores), (code, hold) = awkward()[shape], CODINGS[coding]
    given = hold(code(truth)), hold(scores)
    precisions, recalls, thresholds = metrics.precision_recall_curve(truth, scores)
    assert solution("threshold_for_precision")(*given, 0.6) == thresholds[precisions[:-1] >= 0.6][0]
    assert solution("threshold_for_recall")(*given, 0.6) == thresholds[recalls[:-1] >= 0.6][-1]
    assert solution("auc")(*given) == pytest.approx(metrics.roc_auc_score(truth, scores))

    alarms = solution("predict_at")(hold(scores), 0.4)
    assert alarms.tolist() == [score >= 0.4 for score in scores]
    _, fp, fn, _ = counts = metrics.confusion_matrix(truth, alarms).ravel()
    given = hold(code(truth)), hold(code(alarms))
    assert defined("10").cost(*given) == 10 * fn + fp
    assert solution("total_cost")(*given, 7, 2) == 7 * fn + 2 * fp

    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        truth, alarms, average="binary"
    )
    assert [solution("f1")(precision, recall), solution("f1_from_counts")(*counts)] == (
        pytest.approx([f1, f1])
    )
    fpr = solution("false_positive_rate")(*counts)
    assert solution("bayes_precision")(recall, fpr, truth.mean()) == pytest.approx(precision)


@pytest.mark.parametrize(
    "labels", [["ill", "well"], ["1", "0"], [1, 2], [1, np.nan], column(["ill", "well"])], ids=str
)
def test_other_labels_are_refused(labels):
    for function, *arguments in [
        (solution("threshold_for_precision"), labels, [0.6, 0.4], 0.5),
        (solution("threshold_for_recall"), labels, [0.6, 0.4], 0.5),
        (solution("auc"), labels, [0.6, 0.4]),
        (solution("total_cost"), labels, [1, 0], 10, 1),
        (solution("total_cost"), [1, 0], labels, 10, 1),
        (defined("10").cost, labels, [1, 0]),
        (defined("10").cost, [1, 0], labels),
    ]:
        with pytest.raises(ValueError, match="Labels must be"):
            function(*arguments)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("threshold_for_precision", ([1, 0], [0.4, 0.6], 0.9), "No threshold"),
        ("threshold_for_recall", ([1, 0], [0.4, 0.6], 95), "No threshold"),
        ("auc", ([1, 1], [0.4, 0.6]), "both positives and negatives"),
        ("auc", ([0, 0], [0.4, 0.6]), "both positives and negatives"),
        ("macro_recall", ([[3, 1], [0, 0]],), "no real cases"),
    ],
)
def test_a_question_with_no_answer_is_refused(name, arguments, message):
    with pytest.raises(ValueError, match=message):
        solution(name)(*arguments)


@pytest.mark.parametrize("hold", [np.array, np.ndarray.tolist, pd.DataFrame])
def test_a_matrix_may_be_an_array_a_list_or_a_table(hold):
    truth, predicted = list("aaabbc"), list("aabbaa")
    matrix = hold(metrics.confusion_matrix(truth, predicted))
    shares = metrics.confusion_matrix(truth, predicted, normalize="true")
    np.testing.assert_allclose(solution("normalise_rows")(matrix), shares)
    macro = metrics.recall_score(truth, predicted, average="macro")
    assert solution("macro_recall")(matrix) == pytest.approx(macro)
