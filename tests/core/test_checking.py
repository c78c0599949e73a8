"""Everything that takes labels and scores reads them alike, or refuses them alike."""

from fractions import Fraction

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from never5 import plots, report
from never5.explorers import CostExplorer, MatrixExplorer, ThresholdExplorer
from never5.uncertainty import auc_interval, bootstrap, compare_aucs

# The matrix at 0.5 is 42, 6, 6, 26.
TARGET = np.repeat([False, False, True, True], [42, 6, 6, 26])
SCORES = np.r_[np.linspace(0.01, 0.49, 42), [0.6] * 6, [0.3] * 6, np.linspace(0.5, 0.99, 26)]
FEW = [0, 20, 42, 48, 54, 79]
IMAGES = np.full((80, 784), 9)


def texts(*axes):
    return [text.get_text() for ax in axes for text in ax.texts]


def few(values):
    return np.asarray(values)[FEW] if len(values) == 80 else values


TAKERS = {
    "report": lambda y, s, **given: report(y, s, **given).to_dict()["models"][0]["matrix"],
    "auc_interval": auc_interval,
    "compare_aucs": lambda y, s, **given: compare_aucs(y, s, SCORES.round(), **given),
    "bootstrap": lambda y, s, **given: bootstrap(y, s, resamples=3, **given).to_numpy().tolist(),
    "threshold": lambda y, s, **given: ThresholdExplorer(y, s, **given)._data["models"],
    "costs": lambda y, s, **given: CostExplorer(y, s, **given)._data,
    "histograms": lambda y, s, **given: texts(*plots.score_histograms(y, s, 0.5, **given)),
    "reliability": lambda y, s, **given: plots.reliability(y, s, **given).lines[1].get_xydata(),
    "pairs": lambda y, s, **given: texts(plots.pair_grid(few(y), few(s), **given)),
    "rows": lambda y, s, **g: texts(plots.threshold_rows(IMAGES[FEW], few(y), few(s), [0.5], **g)),
}
each_taker = pytest.mark.parametrize("take", TAKERS.values(), ids=TAKERS)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def called(negative, positive):
    return np.where(TARGET, positive, negative)


@each_taker
def test_each_way_to_write_the_same_cases_gives_the_same(take):
    expected = take(TARGET, SCORES)
    for y, scores, given in [
        (called(-1, 1), SCORES, {}),
        (called("no", "yes").tolist(), SCORES.tolist(), {}),
        (pd.Series(called("not ill", "ill"), dtype="category"), pd.Series(SCORES), {}),
        (pd.Series(called(0, 1), dtype="Int64"), SCORES[:, None], {"positive": True}),
        (np.array([*TARGET[:48].astype(int).tolist(), *[True] * 32], object), SCORES, {}),
        (called(b"ham", b"spam"), SCORES, {"positive": "spam"}),
        (called(2.0, 1.0), np.c_[SCORES, 1 - SCORES], {"positive": 1}),
        (called(2, 1), list(map(Fraction, SCORES)), {"positive": True}),
        (called("ham", "Spam"), np.c_[SCORES, 1 - SCORES], {"positive": "spam"}),
    ]:
        np.testing.assert_equal(take(y, scores, **given), expected)


@each_taker
@pytest.mark.parametrize(
    ("odd", "note"),
    [({79: "Spam "}, 'one label: "spam" and "Spam"'), ({0: "NA"}, 'not as missing: "NA"')],
)
def test_what_is_assumed_about_a_label_is_said(take, odd, note):
    y = [odd.get(place, label) for place, label in enumerate(called("ham", "spam").tolist())]
    if take is TAKERS["report"]:
        found = take(y, SCORES, positive="spam")
        assert note in " ".join(report(y, SCORES, positive="spam").to_dict()["notes"])
    else:
        with pytest.warns(UserWarning, match=note):
            found = take(y, SCORES, positive="spam")
    np.testing.assert_equal(found, take(TARGET, SCORES))


@each_taker
@pytest.mark.parametrize(
    ("y", "scores", "cause"),
    [
        (SCORES, TARGET, "swapped"),
        (SCORES, called("no", "yes"), "swapped"),
        ((100 * SCORES).round(), called(0, 1), "swapped"),
        (called("cat", "dog"), SCORES, r'"cat" and "dog"\. Choose with positive=\.$'),
        (called(None, 1), SCORES, 'position 0, "y_true" is missing'),
        (pd.array(called(None, True), "boolean"), SCORES, 'position 0, "y_true" is missing'),
        (TARGET, np.r_[np.inf, SCORES[1:]], "position 0.*not a finite number"),
        (TARGET, SCORES[:3], "lengths differ"),
    ],
)
def test_each_fault_is_named_alike(take, y, scores, cause):
    with pytest.raises(ValueError, match=cause):
        take(y, scores)


@pytest.mark.parametrize("classes", [2, 3])
def test_several_models_may_each_give_a_column_for_each_class(classes):
    y, generator = np.arange(60) % classes, np.random.default_rng(0)
    models = {f"m{number}": generator.dirichlet([1] * classes, 60) for number in range(3)}
    found = {each["name"]: each["matrix"] for each in report(y, models).to_dict()["models"]}
    assert found == {
        name: metrics.confusion_matrix(y, each.argmax(axis=1)).tolist()
        for name, each in models.items()
    }


def test_whole_votes_for_each_class_are_one_models_scores():
    y = np.arange(60) % 3
    (model,) = report(y, 5 * np.eye(3, dtype=int)[y]).to_dict()["models"]
    assert (model["name"], model["accuracy"]) == ("p(*)", 1)


def test_true_and_false_are_scores_in_an_array_of_objects_too():
    alarms = SCORES >= 0.5
    assert auc_interval(TARGET, alarms.astype(object)) == auc_interval(TARGET, alarms)


def test_the_counts_are_scikit_learns():
    y = called(-1, 1)
    assert metrics.confusion_matrix(TARGET, SCORES >= 0.5).tolist() == TAKERS["report"](y, SCORES)
    assert [text for text in TAKERS["histograms"](y, SCORES) if ":" in text] == [
        "TN: 42",
        "FP: 6",
        "FN: 6",
        "TP: 26",
    ]


@pytest.mark.parametrize("words", [(-1, 1), ("no", "yes"), (False, True)])
def test_predicted_labels_may_use_other_words_than_the_truth(words):
    y, said = called(0, 1), np.where(SCORES >= 0.5, words[1], words[0])
    assert MatrixExplorer(y, said)._data["matrix"] == TAKERS["report"](y, said)
    counts = [int(text.split()[-1]) for text in texts(plots.digit_matrix(IMAGES, y, said))]
    assert counts == [42, 6, 6, 26]


def test_scores_are_refused_where_predicted_labels_belong():
    for take in (MatrixExplorer, lambda *cases: plots.digit_matrix(IMAGES, *cases)):
        with pytest.raises(ValueError, match="cut the scores at a threshold"):
            take(TARGET, SCORES)


def test_a_picture_of_the_cells_can_do_with_one_class():
    assert "TN: 2" in texts(*plots.score_histograms([0, 0], [0.1, 0.2], 0.5))
