"""Beyond its values, a call warns as scikit-learn does, and leaves the same arrays behind."""

import inspect
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sklearn import model_selection, preprocessing
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.experimental import enable_iterative_imputer  # noqa: F401
from sklearn.impute import IterativeImputer, KNNImputer, SimpleImputer
from sklearn.linear_model import (
    LogisticRegression,
    PassiveAggressiveClassifier,
    RidgeClassifier,
    SGDClassifier,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline

import never5
from never5.fits import training
from tests.fits.test_validation import fit_then_predict

X, y = make_classification(60, n_features=5, flip_y=0.2, shift=3, scale=7, random_state=0)
WITH_GAPS = np.where(np.random.default_rng(0).random(X.shape) < 0.1, np.nan, X)
UNCONVERGED = SGDClassifier(max_iter=2, random_state=0)

IMPUTERS = [SimpleImputer(), KNNImputer()]
TRANSFORMERS = [
    preprocessing.StandardScaler(),
    preprocessing.MinMaxScaler(),
    preprocessing.RobustScaler(),
    preprocessing.Normalizer(),
    preprocessing.Binarizer(threshold=0.5),
    preprocessing.QuantileTransformer(random_state=0),  # warns of too few rows
    PCA(3, random_state=0),
]
CLASSIFIERS = [
    UNCONVERGED,
    LogisticRegression(random_state=0),
    LogisticRegression(max_iter=2, random_state=0),
    RidgeClassifier(random_state=0),
    GaussianNB(),
    RandomForestClassifier(2, random_state=0),  # warns if asked for an out-of-bag score
]
CALLS = [
    *(("cross_val_score", {"scoring": each}) for each in (None, "roc_auc", "precision")),
    *(
        (name, {"method": method})
        for name in ("cross_val_predict", "fit_then_predict")
        for method in ("predict", "decision_function", "predict_proba")
    ),
]


@st.composite
def with_random_switches(draw, estimators):
    estimator = clone(draw(st.sampled_from(estimators)))
    for name, parameter in inspect.signature(type(estimator)).parameters.items():
        if isinstance(parameter.default, bool):
            estimator.set_params(**{name: draw(st.booleans())})
    return estimator


@st.composite
def models_and_tables(draw):
    has_gaps = draw(st.booleans())
    steps = [draw(with_random_switches(IMPUTERS))] if has_gaps else []
    steps += draw(st.lists(with_random_switches(TRANSFORMERS), max_size=2))
    classifier = draw(with_random_switches(CLASSIFIERS))
    model = make_pipeline(*steps, classifier) if steps else classifier
    return model, WITH_GAPS if has_gaps else X


def effects(library, name, model, table, layout=np.array, action="always", **options):
    """What a call gives, what it warns of, and the arrays that it was handed."""
    arrays = [layout(table.copy()), y.copy()]
    if name == "fit_then_predict":
        arrays.append(layout(table[:9].copy()))
    else:
        options["cv"] = 2
    with warnings.catch_warnings(record=True, action=action) as caught:
        try:
            result = getattr(library, name, fit_then_predict)(model, *arrays, **options)
        except Exception as error:
            result = type(error)
    return result, [(each.category, str(each.message)) for each in caught], arrays


def assert_same_effects(*arguments, **options):
    result, warned, arrays = effects(model_selection, *arguments, **options)
    for _ in ("cold", "warm"):
        ours, we_warned, our_arrays = effects(never5, *arguments, **options)
        np.testing.assert_array_equal(ours, result, strict=True)
        assert we_warned == warned
        for left, expected in zip(our_arrays, arrays, strict=True):
            np.testing.assert_array_equal(left, expected)
    return result, warned


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=100)
@given(
    models_and_tables(),
    st.sampled_from(CALLS),
    st.sampled_from([np.array, np.asfortranarray, pd.DataFrame]),
)
def test_any_pipeline_has_scikit_learns_effects(model_and_table, call, layout):
    (model, table), (name, options) = model_and_table, call
    assert_same_effects(name, model, table, layout, **options)


def test_a_scaler_that_works_in_place_gets_its_true_auc(cache):
    model = make_pipeline(
        preprocessing.StandardScaler(copy=False), LogisticRegression(random_state=0)
    )
    data = load_breast_cancer(return_X_y=True)
    for _ in ("cold", "warm"):
        auc = never5.cross_val_score(model, *data, scoring="roc_auc").mean()
        assert auc == pytest.approx(0.995, abs=0.0005)
    assert len(list(cache.iterdir())) == 5


def test_a_model_that_draws_as_it_answers_starts_afresh_for_each_method(cache):
    imputer = IterativeImputer(max_iter=1, sample_posterior=True, random_state=0)
    model = make_pipeline(imputer, GaussianNB())
    assert_same_effects("cross_val_predict", model, WITH_GAPS, method="predict_proba")
    assert cache.exists()


def test_working_in_place_is_found_in_a_searchs_grid():
    model = make_pipeline(preprocessing.StandardScaler(), GaussianNB())
    search = model_selection.GridSearchCV(model, {"standardscaler__copy": [False]}, cv=2)
    assert_same_effects("fit_then_predict", search, X, method="predict")


def test_a_fit_in_a_worker_process_warns_every_time_and_is_trained_once(monkeypatch, cache):
    monkeypatch.setattr(training, "_WORTH_PROCESSES", 0)
    _, warned = assert_same_effects("cross_val_predict", UNCONVERGED, X, n_jobs=1)
    assert [category for category, _ in warned] == [ConvergenceWarning] * 2
    assert len(list(cache.iterdir())) == 2


def test_a_warning_that_was_hidden_in_training_shows_later_and_obeys_filters(monkeypatch):
    assert effects(never5, "cross_val_score", UNCONVERGED, X, action="ignore")[1] == []
    monkeypatch.setattr(SGDClassifier, "fit", lambda *_: pytest.fail("It trained."))
    for _ in range(2):
        assert len(effects(never5, "cross_val_score", UNCONVERGED, X, action="default")[1]) == 2
    with warnings.catch_warnings(record=True, action="always") as caught:
        never5.cross_val_score(UNCONVERGED, X, y, cv=2)
        warnings.filterwarnings("ignore", module="sklearn")
        never5.cross_val_score(UNCONVERGED, X, y, cv=2)
    assert [each.filename for each in caught] == [inspect.getfile(SGDClassifier)] * 2


@pytest.mark.parametrize(
    ("name", "options", "raised"),
    [
        ("cross_val_predict", {}, ConvergenceWarning),
        ("cross_val_score", {"error_score": "raise"}, ConvergenceWarning),
        ("cross_val_score", {}, ValueError),  # as scikit-learn says that every fit failed
        ("fit_then_predict", {"method": "predict"}, ConvergenceWarning),
    ],
)
def test_a_warning_can_be_made_an_error(name, options, raised):
    assert assert_same_effects(name, UNCONVERGED, X, action="error", **options)[0] is raised


@pytest.mark.filterwarnings("ignore", "error::sklearn.exceptions.ConvergenceWarning")
def test_a_search_drops_a_candidate_whose_warning_is_an_error():
    grid = {"max_iter": [2, 1000]}
    search = model_selection.GridSearchCV(LogisticRegression(random_state=0), grid, cv=2)
    expected = model_selection.cross_val_predict(search, X, y, cv=2)
    assert np.array_equal(never5.cross_val_predict(search, X, y, cv=2), expected)


@pytest.mark.filterwarnings("ignore")
def test_a_deprecated_model_says_so_every_time():
    model = PassiveAggressiveClassifier(random_state=0)
    _, warned = assert_same_effects("cross_val_score", model, X)
    assert FutureWarning in dict(warned)


def test_only_the_method_that_was_asked_for_warns():
    named = pd.DataFrame(X, columns=list("abcde"))
    for model in (LogisticRegression(random_state=0), RandomForestClassifier(2, random_state=0)):
        with pytest.warns(UserWarning, match="feature names") as caught:
            never5.fit_then_predict(model, named, y, X)
        assert len(caught) == 1
