"""Our cross-validation against scikit-learn's, both when it trains and when it replays."""

import inspect

import numpy as np
import pandas as pd
import pytest
import sklearn
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn import model_selection
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.feature_selection import SelectKBest, mutual_info_classif
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier, SGDClassifier
from sklearn.metrics import fbeta_score, make_scorer
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, RadiusNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.semi_supervised import LabelSpreading
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import all_estimators
from threadpoolctl import threadpool_limits

import never5
from never5.fits import fingerprint

pytestmark = pytest.mark.filterwarnings("ignore")
# The examples of a test share one cache and the same values, so that a collision of keys shows.
shares_the_cache = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25
)

SGD = SGDClassifier(random_state=0)
TREE = DecisionTreeClassifier(max_depth=2, random_state=0)
BOOSTING = HistGradientBoostingClassifier(max_iter=3, max_depth=1, random_state=0)
MODELS = st.sampled_from(
    [
        *(SGD, TREE, GaussianNB(), KNeighborsClassifier(), RidgeClassifier(random_state=0)),
        clone(BOOSTING).set_params(max_iter=1, min_samples_leaf=2),
        RandomForestClassifier(2, random_state=0),
        make_pipeline(StandardScaler(), LogisticRegression(random_state=0)),
        model_selection.GridSearchCV(SVC(random_state=0), {"C": [9]}, scoring="f1_macro", cv=2),
        *(DummyClassifier(random_state=0), LabelSpreading()),
        RadiusNeighborsClassifier(radius=2, outlier_label=-1),
    ]
)
FOLDS = st.sampled_from([2, model_selection.KFold(2, shuffle=True, random_state=1)])
METHODS = st.sampled_from(["predict", "predict", "decision_function", "predict_proba"])
SCORINGS = st.sampled_from(
    [
        *(None, "accuracy", "f1_macro", "roc_auc", "neg_log_loss", "no such scorer"),
        make_scorer(fbeta_score, beta=2, average="macro"),
        make_scorer(lambda y, logs: logs.max(), response_method=["predict_log_proba"]),
        lambda model, X, y: X.shape[1],
    ]
)
X, y = make_classification(60, n_features=5, flip_y=0.2, random_state=0)
WHOLE = np.round(2 * X).astype(int) + 9
TABLES = st.sampled_from(
    [WHOLE.astype(dtype) for dtype in (int, "uint8", "float32", float)]
    + [pd.DataFrame(WHOLE).astype(dtype) for dtype in (int, "category", "Int64", "Sparse[int]")]
    + [sparse.csr_matrix(WHOLE)]
)


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """On tables this small, OpenMP's threads spend far longer waiting than working."""
    with threadpool_limits(1):
        yield


def label_types(labels):
    """The same labels in each container and dtype that can hold them."""
    series = pd.Series(labels)
    dtypes = {"b": [int, "uint8"], "i": ["int8", "float32"], "U": ["U9", object]}[labels.dtype.kind]
    in_pandas = [series, series.astype("category"), series.convert_dtypes()]
    return [labels, labels.tolist(), *in_pandas, *map(labels.astype, dtypes)]


THREE = np.where(np.arange(60) % 4, y, 2)
WORDS = np.array(["no", "yes", "maybe"])[THREE]
LABELS = [y == 1, y, THREE - 1, WORDS]


@st.composite
def look_alikes(draw):
    """Data sets that differ only in their types."""
    labels = st.sampled_from(label_types(draw(st.sampled_from(LABELS))))
    return [(WHOLE, draw(labels)), (WHOLE, draw(labels)), (draw(TABLES), draw(labels))]


def fit_then_predict(model, X, y, X_new, method):
    return getattr(clone(model).fit(X, y), method)(X_new)


def assert_matches_sklearn(name, *arguments, **options):
    def outcome(function):
        try:
            return function(*arguments, **options)
        except Exception as error:
            return type(error)

    expected = outcome(getattr(model_selection, name, fit_then_predict))
    for _ in ("trained", "stored"):
        np.testing.assert_array_equal(outcome(getattr(never5, name)), expected, strict=True)
    return expected


@pytest.mark.parametrize("name", ["cross_val_predict", "cross_val_score"])
def test_the_signature_is_scikit_learns(name):
    def parameters(library):
        found = inspect.signature(getattr(library, name)).parameters.values()
        return [(each.name, each.kind, repr(each.default)) for each in found]

    assert parameters(never5) == parameters(model_selection)


@shares_the_cache
@given(MODELS, look_alikes(), FOLDS, METHODS)
def test_predictions_match(model, data_sets, cv, method):
    for data in data_sets:
        assert_matches_sklearn("cross_val_predict", model, *data, cv=cv, method=method)


@shares_the_cache
@given(MODELS, look_alikes(), FOLDS, SCORINGS)
def test_scores_match(model, data_sets, cv, scoring):
    for data in data_sets:
        assert_matches_sklearn("cross_val_score", model, *data, cv=cv, scoring=scoring)


@shares_the_cache
@given(MODELS, look_alikes(), METHODS)
def test_a_full_fit_matches(model, data_sets, method):
    for X, y in data_sets:
        assert_matches_sklearn("fit_then_predict", model, X, y, X[:7], method=method)
    assert not hasattr(model, "classes_")


@pytest.mark.parametrize("model", [GaussianNB(), TREE], ids=["narrows strings", "keeps them"])
def test_each_type_of_label_comes_back_as_from_scikit_learn(model):
    for labels in LABELS:
        for typed in label_types(labels):
            assert_matches_sklearn("fit_then_predict", model, X, typed, X, method="predict")


@pytest.mark.slow
@pytest.mark.parametrize("kind", dict(all_estimators("classifier")).values())
def test_every_classifier_with_every_type_of_label(kind):
    small = {"estimator": TREE, "estimators": [("tree", TREE)], "random_state": 0}
    small |= {"n_estimators": 2, "max_iter": 3, "cv": 2, "Cs": 2}
    model = kind(
        **{name: small[name] for name in inspect.signature(kind).parameters & small.keys()}
    )
    for labels in LABELS:
        for typed in label_types(labels):
            assert_matches_sklearn("fit_then_predict", model, WHOLE, typed, WHOLE, method="predict")


@pytest.mark.parametrize(
    ("model", "name", "options", "dtype"),
    [
        (TREE, "cross_val_predict", {}, object),
        (SGD, "cross_val_predict", {}, "str"),
        (SGD, "cross_val_predict", {"method": "decision_function"}, "category"),
        (SGD, "cross_val_score", {"scoring": "f1_macro"}, object),
        (make_pipeline(SelectKBest(k=2), TREE), "cross_val_score", {}, "str"),
    ],
)
def test_words_in_pandas_are_replayed(model, name, options, dtype, monkeypatch):
    arguments = model, pd.DataFrame(X), pd.Series(WORDS, dtype=dtype)
    expected = assert_matches_sklearn(name, *arguments, cv=2, **options)
    monkeypatch.setattr(type(model), "fit", lambda *_, **__: pytest.fail("It trained."))
    with sklearn.config_context(display="text"):
        assert np.array_equal(getattr(never5, name)(*arguments, cv=2, **options), expected)


def test_categories_are_not_taken_for_numbers():
    X = pd.DataFrame({"k": np.arange(300) % 12})
    as_numbers, as_categories = (
        assert_matches_sklearn("cross_val_score", BOOSTING, table, X.k % 2, cv=2).mean()
        for table in (X, X.astype("category"))
    )
    assert as_numbers < as_categories == 1


def test_an_outlier_keeps_its_label():
    model = RadiusNeighborsClassifier(outlier_label=-1)
    assert -1 in assert_matches_sklearn("cross_val_predict", model, X, y)


def test_a_prediction_that_is_no_class_is_not_stored(monkeypatch, cache):
    monkeypatch.setattr(fingerprint, "_INEXACT", set())
    test_an_outlier_keeps_its_label()
    assert not cache.exists()


def by_name():
    return make_pipeline(StandardScaler(), make_column_transformer(("passthrough", ["x0"])), TREE)


def test_set_output_and_its_global_setting_are_not_taken_for_the_default():
    def outcome(model):
        return assert_matches_sklearn("cross_val_predict", model, X, y, cv=2)

    assert outcome(by_name().set_output(transform="pandas")).shape == y.shape
    with sklearn.config_context(transform_output="pandas"):
        assert outcome(by_name()).shape == y.shape
    assert outcome(by_name()) is ValueError


@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(SelectKBest(mutual_info_classif, k=2), TREE),
        model_selection.GridSearchCV(TREE, {"random_state": [None]}, cv=2),
    ],
    ids=["in a function", "in a grid"],
)
def test_hidden_randomness_is_not_stored(model, cache):
    assert never5.cross_val_predict(model, X, y, cv=2).shape == y.shape
    assert not cache.exists()


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("cross_val_score", {"scoring": "no such scorer"}),
        ("cross_val_score", {"error_score": "ignore"}),
        ("cross_val_predict", {"cv": model_selection.ShuffleSplit(random_state=0)}),
    ],
)
def test_a_bad_argument_is_refused_before_training(name, options, monkeypatch):
    monkeypatch.setattr(SGDClassifier, "fit", lambda *_, **__: pytest.fail("It trained."))
    assert issubclass(assert_matches_sklearn(name, SGD, X, y, **options), ValueError)


def test_folds_from_a_generator_survive_a_failed_fit():
    folds = iter([(np.arange(40), np.arange(40, 60)), (np.flatnonzero(y == 0), np.arange(10))])
    assert np.isnan(never5.cross_val_score(SGD, X, y, cv=folds)).tolist() == [False, True]


@pytest.mark.parametrize("name", ["cross_val_predict", "cross_val_score"])
@pytest.mark.parametrize(
    ("model", "options"),
    [
        (Ridge(), {}),
        (SGD, {"params": {"sample_weight": np.arange(60.0)}}),
        (
            SGD,
            {"cv": model_selection.GroupKFold(3), "groups": np.arange(60) % 7},
        ),
        (SGD, {"n_jobs": 1}),
    ],
    ids=["regressor", "fit parameters", "groups", "n_jobs"],
)
def test_other_arguments_match(name, model, options):
    assert isinstance(assert_matches_sklearn(name, model, X, y, **options), np.ndarray)


@pytest.mark.parametrize("name", ["cross_val_predict", "cross_val_score"])
@pytest.mark.parametrize(
    "arguments",
    [
        (SGD, X[:-1], y),
        (SGD, X, np.zeros(60)),
        (SGD, np.full((60, 2), np.nan), y),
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
    result = assert_matches_sklearn("cross_val_score", SGD, X, y, cv=folds)
    assert np.isnan(result).tolist() == [False, True]
