"""The Python side of the explorers. tests/browser drives them in JupyterLab."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from anywidget import AnyWidget
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix
from traitlets import TraitError

from authoring.lessons import WIDGET
from never5.core.ranking import Ranking
from never5.explorers import (
    CostExplorer,
    FourCounts,
    GroupExplorer,
    MatrixExplorer,
    ThresholdExplorer,
    base,
)

FOUR = [0, 1, 0, 1], [0.1, 0.3, 0.6, 0.9]
cases = st.lists(st.tuples(st.booleans(), st.integers(-3, 3) | st.floats(-9, 9)), min_size=1)


@given(cases)
def test_a_ranking_counts_as_scikit_learn_does_at_every_threshold(pairs):
    target, scores = np.array(pairs).T
    ranking = Ranking.of(target.astype(bool), scores)
    for level, threshold in enumerate([*ranking.levels, np.inf]):
        matrix = confusion_matrix(target, scores >= threshold, labels=[0, 1])
        assert [ranking.negatives_below[level], ranking.positives_below[level]] == [*matrix[:, 0]]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: ThresholdExplorer([0, 1, 1], [1, 2]), "y_true has 3 and scores has 2"),
        (lambda: ThresholdExplorer([0, 1], {"a": [1, 2], "b": [1]}), "scores['b'] has 1"),
        (lambda: ThresholdExplorer([0, 1], [1, np.nan]), 'position 1, "scores" is missing'),
        (lambda: ThresholdExplorer([0, 1], [None, 1]), "missing (NaN or None)"),
        (lambda: ThresholdExplorer([0, 1], [np.inf, 1]), "not a finite number"),
        (lambda: ThresholdExplorer([1, 1], [1, 2]), 'every label in "y_true" is "1"'),
        (lambda: ThresholdExplorer([], []), "shape is (0,)"),
        (lambda: ThresholdExplorer(["a", np.nan], [1, 2]), '"y_true" is missing'),
        (lambda: ThresholdExplorer([1, 2], [1, 2]), "Which class is positive?"),
        (lambda: ThresholdExplorer([1, 2], [1, 2], positive=3), '"3" is not a label'),
        (lambda: ThresholdExplorer([0, 1], ["a", "b"]), '"a", which is not a finite'),
        (lambda: ThresholdExplorer([0, 1], np.ones((2, 2))), "do not add up to 1"),
        (lambda: ThresholdExplorer([0, 1], {}), "names no model"),
        (lambda: ThresholdExplorer([0, 1], [1, 2], threshold=np.nan), "threshold is NaN"),
        (lambda: ThresholdExplorer([0, 1], [1, 2], images=np.ones((3, 784))), "images has 3"),
        (lambda: ThresholdExplorer([0, 1], [1, 2], images=np.ones((2, 9))), "28 by 28"),
        (lambda: ThresholdExplorer([0, 1], [1, 2], images=np.ones((2, 784))), "0 to 255"),
        (lambda: MatrixExplorer([0, 1, 2], [0, 1]), "y_true has 3 and y_pred has 2"),
        (lambda: MatrixExplorer([4, 4], [4, 5]), "only one class"),
        (lambda: MatrixExplorer([0, 1], [0, np.nan]), '"y_pred" is missing'),
        (lambda: MatrixExplorer(range(51), range(51)), "51 classes"),
        (lambda: CostExplorer([0, 1], [1, 2], prevalence=9), "below 1, not 9"),
        (lambda: CostExplorer([0, 1], [1, 2], miss_cost=np.nan), "miss_cost must be above 0"),
        (lambda: CostExplorer([0, 1], [1]), "y_true has 2 and scores has 1"),
        (lambda: GroupExplorer(*FOUR, list("aab")), "y_true has 4 and groups has 3"),
        (lambda: GroupExplorer(*FOUR, list("aabc")), 'exactly two groups, but it holds "a"'),
        (lambda: GroupExplorer(*FOUR, list("aaaa")), "exactly two groups"),
        (lambda: GroupExplorer(*FOUR, list("abab")), 'The group "a" has no positives'),
        (lambda: GroupExplorer(*FOUR, ["a", "a", "b", None]), 'position 3, "groups" is missing'),
        (lambda: FourCounts([[1, 2], [3, 4]]), "named matrix"),
        (lambda: FourCounts({"a": [1, 2, 3, 4]}), "shape is (4,)"),
        (lambda: FourCounts({"a": [[1, -2], [3, 4]]}), "not -2"),
        (lambda: FourCounts({"a": [[1, 0.5], [3, 4]]}), "not 0.5"),
        (lambda: FourCounts({"a": [[1, np.nan], [3, 4]]}), "not nan"),
    ],
)
def test_bad_input_is_refused_with_its_cause(make, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        make()


@pytest.mark.parametrize(("given", "expected"), [(0.3, [0.3, 0.3]), ({"b": 0.3}, [0.5, 0.3])])
def test_a_threshold_is_for_every_model_unless_it_names_one(given, expected):
    explorer = ThresholdExplorer([0, 1], {"a": [0.1, 0.9], "b": [0.2, 0.4]}, threshold=given)
    first, explorer.model = explorer.threshold, "b"
    assert [first, explorer.threshold] == expected
    with pytest.raises(TraitError, match="not 'c'"):
        ThresholdExplorer([0, 1], {"a": [0.1, 0.9]}, threshold={"c": 0.3})


def test_each_group_keeps_its_own_threshold():
    explorer = GroupExplorer(*FOUR, [True, True, False, False], threshold=0.2)
    explorer.thresholds = {True: 0.7}
    assert explorer.thresholds == {"False": 0.2, "True": 0.7}
    with pytest.raises(ValueError, match='not "other"'):
        explorer.thresholds = {"other": 0.1}


def test_each_model_keeps_its_own_threshold():
    explorer = ThresholdExplorer([-1, 1], pd.DataFrame({"margin": [-5, 9], "share": [0.1, 0.9]}))
    assert explorer.threshold == 0
    explorer.threshold = 3
    explorer.model = "share"
    assert explorer.threshold == 0.5
    explorer.model = "margin"
    assert explorer.threshold == 3
    with pytest.raises(TraitError, match="'margin', 'share'"):
        explorer.model = "other"


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: ThresholdExplorer([0, 0, 1], [0.2, 0.5, 0.5]), "precision 0.500, recall 1.000"),
        (lambda: ThresholdExplorer([0, 1], [3, 3], threshold=np.inf), "precision undefined"),
        (lambda: ThresholdExplorer(["$^$", "b"], [1, 2], positive="$^$"), "recall 0.000"),
        (lambda: CostExplorer([0, 1, 1], [0, 0, 1], prevalence=0.1, miss_cost=3), "total is 1,500"),
        (lambda: CostExplorer([0, 1], [3, 3]), "total is 5,000"),
        (lambda: GroupExplorer(*FOUR, ["$^$", "$^$", "b", "b"]), "b: recall 1.000, false"),
        (lambda: FourCounts({"a": [[54579, 0], [5421, 0]]}), "0.910, precision undefined"),
        (lambda: FourCounts({"a": [[0, 0], [0, 0]]}), "accuracy undefined"),
        (lambda: MatrixExplorer(["$^$", "b"], ["b", "c"], view="rows"), "Really $^$, called b: 1"),
    ],
)
def test_the_still_picture_goes_with_the_widget_and_says_what_it_shows(make, said, monkeypatch):
    shown = []
    monkeypatch.setattr(
        base, "display", lambda data, metadata=None, raw=True: shown.append((data, metadata))
    )
    make()._ipython_display_()
    (live, _), (still, metadata) = shown
    assert WIDGET in live and WIDGET not in still
    assert said in metadata["image/png"]["alt"]
    assert plt.get_fignums() == []


@pytest.mark.parametrize(
    "make",
    [
        lambda: ThresholdExplorer([0, 1], [1, 2]),
        lambda: MatrixExplorer([0, 1], [0, 0]),
        lambda: CostExplorer([0, 1], [1, 2]),
        lambda: GroupExplorer(*FOUR, list("aabb")),
        lambda: FourCounts({"a": [[1, 2], [3, 4]]}),
    ],
)
def test_what_the_browser_saves_is_not_sent_back_to_it(make, monkeypatch):
    explorer, sent = make(), []
    own = set(explorer.keys) - {*AnyWidget().keys, "_css", "_data"}
    assert own
    monkeypatch.setattr(explorer, "_send", lambda message, **_: sent.append(message))
    explorer.set_state(explorer.get_state(own))
    assert sent == []
