"""Our cross-validation against scikit-learn's, both when it trains and when it replays."""

import inspect

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn import model_selection
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, Ridge, SGDClassifier
from sklearn.metrics import fbeta_score, make_scorer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import never5
from never5.fits import training

pytestmark = pytest.mark.filterwarnings("ignore")
shares_the_cache = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

MODELS = st.sampled_from(
    [
        SGDClassifier(random_state=0),
        RandomForestClassifier(5, random_state=0),
        DecisionTreeClassifier(max_depth=2, random_state=0),
        make_pipeline(StandardScaler(), LogisticRegression(random_state=0)),
        DummyClassifier(),
        model_selection.GridSearchCV(SVC(random_state=0), {"C": [1, 9]}, scoring="f1_macro", cv=2),
    ]
)
FOLDS = st.sampled_from([None, 2, 3, model_selection.KFold(3, shuffle=True, random_state=1)])
METHODS = st.sampled_from(["predict", "decision_function", "predict_proba", "predict_log_proba"])
SCORINGS = st.sampled_from(
    [
        *(None, "accuracy", "f1_macro", "roc_auc", "neg_log_loss", "no such scorer"),
        make_scorer(fbeta_score, beta=2, average="macro"),
        lambda model, X, y: X.shape[1],
    ]
)
X, y = make_classification(60, n_features=5, flip_y=0.2, random_state=0)


@st.composite
def data_sets(draw):
    labels = draw(st.sampled_from([[False, True], [0, 1], [1, 2], ["no", "yes"], [7, 3, 5]]))
    X, codes = make_classification(
        48,
        n_features=5,
        n_informative=3,
        n_classes=len(labels),
        random_state=draw(st.integers(0, 9)),
    )
    table = draw(st.sampled_from([np.asarray, pd.DataFrame, sparse.csr_matrix]))
    column = draw(st.sampled_from([np.asarray, pd.Series, np.ndarray.tolist]))
    return table(X), column(np.array(labels)[codes])


def assert_matches_sklearn(name, *arguments, **options):
    def outcome(library):
        try:
            return getattr(library, name)(*arguments, **options)
        except Exception as error:
            return type(error)

    expected = outcome(model_selection)
    for _ in ("trained", "stored"):
        np.testing.assert_array_equal(outcome(never5), expected, strict=True)
    return expected


@pytest.mark.parametrize("name", ["cross_val_predict", "cross_val_score"])
def test_the_signature_is_scikit_learns(name):
    def parameters(library):
        found = inspect.signature(getattr(library, name)).parameters.values()
        return [(each.name, each.kind, repr(each.default)) for each in found]

    assert parameters(never5) == parameters(model_selection)


@shares_the_cache
@given(MODELS, data_sets(), FOLDS, METHODS)
def test_predictions_match(model, data, cv, method):
    assert_matches_sklearn("cross_val_predict", model, *data, cv=cv, method=method)


@shares_the_cache
@given(MODELS, data_sets(), FOLDS, SCORINGS)
def test_scores_match(model, data, cv, scoring):
    assert_matches_sklearn("cross_val_score", model, *data, cv=cv, scoring=scoring)


@shares_the_cache
@given(data_sets(), st.sampled_from(["predict", "predict_proba"]))
def test_a_full_fit_matches(data, method):
    X, y = data
    forest = RandomForestClassifier(5, random_state=0)
    expected = getattr(clone(forest).fit(X, y), method)(X[:7])
    for _ in ("trained", "stored"):
        result = never5.fit_then_predict(forest, X, y, X[:7], method=method)
        np.testing.assert_array_equal(result, expected)
    assert not hasattr(forest, "classes_")


@pytest.mark.parametrize("name", ["cross_val_predict", "cross_val_score"])
@pytest.mark.parametrize(
    ("model", "options"),
    [
        (Ridge(), {}),
        (SGDClassifier(random_state=0), {"params": {"sample_weight": np.arange(60.0)}}),
        (
            SGDClassifier(random_state=0),
            {"cv": model_selection.GroupKFold(3), "groups": np.arange(60) % 7},
        ),
        (SGDClassifier(random_state=0), {"n_jobs": 2}),
    ],
    ids=["regressor", "fit parameters", "groups", "n_jobs"],
)
def test_other_arguments_match(name, model, options):
    assert isinstance(assert_matches_sklearn(name, model, X, y, **options), np.ndarray)


@pytest.mark.parametrize("name", ["cross_val_predict", "cross_val_score"])
@pytest.mark.parametrize(
    "arguments",
    [
        (SGDClassifier(random_state=0), X[:-1], y),
        (SGDClassifier(random_state=0), X, np.zeros(60)),
        (SGDClassifier(random_state=0), np.full((60, 2), np.nan), y),
        (SGDClassifier(alpha=-1, random_state=0), X, y),
        (SGDClassifier, X, y),
        ("sgd", X, y),
    ],
    ids=["lengths", "one class", "NaN", "bad setting", "class, not instance", "not a model"],
)
def test_bad_input_is_refused_as_scikit_learn_refuses_it(name, arguments):
    assert issubclass(assert_matches_sklearn(name, *arguments), Exception)


def test_one_failed_fold_scores_nan():
    only_negatives = np.flatnonzero(y == 0)
    folds = [(np.arange(40), np.arange(40, 60)), (only_negatives, np.arange(10))]
    result = assert_matches_sklearn(
        "cross_val_score", SGDClassifier(random_state=0), X, y, cv=folds
    )
    assert np.isnan(result).tolist() == [False, True]


def test_training_in_processes_matches(monkeypatch):
    monkeypatch.setattr(training, "_WORTH_PROCESSES", 0)
    model = DecisionTreeClassifier(random_state=0)
    assert assert_matches_sklearn("cross_val_predict", model, X, y, n_jobs=2).shape == y.shape
