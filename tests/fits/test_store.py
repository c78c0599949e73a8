"""What is trained again, what is not, and what a broken store does to the result."""

import errno
import os

import numpy as np
import pytest
from sklearn import model_selection
from sklearn.datasets import make_classification
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from never5 import cross_val_predict, cross_val_score, fit_then_predict
from never5.fits import fingerprint, store

X, y = make_classification(90, n_features=5, flip_y=0.2, random_state=0)
SGD = SGDClassifier(random_state=0)
EXPECTED = model_selection.cross_val_predict(SGD, X, y, cv=3, method="decision_function")


def scores(estimator=SGD, X=X, y=y, cv=3):
    return cross_val_predict(estimator, X, y, cv=cv, method="decision_function")


@pytest.fixture
def fits(monkeypatch):
    """Grows by one for each real fit of an SGDClassifier."""
    calls, real_fit = [], SGDClassifier.fit

    def counted_fit(self, *arguments, **options):
        calls.append(self)
        return real_fit(self, *arguments, **options)

    monkeypatch.setattr(SGDClassifier, "fit", counted_fit)
    return calls


def test_accuracy_labels_and_scores_share_one_fit_of_each_fold(fits):
    cross_val_score(SGD, X, y == 1, cv=3)
    cross_val_score(SGD, X, y == 1, cv=3, scoring="roc_auc")
    cross_val_predict(SGD, X, y == 1, cv=3)
    assert np.array_equal(scores(y=y == 1), EXPECTED)
    assert len(fits) == 3


def test_the_key_is_the_content_not_the_object(fits):
    scores()
    scores(
        SGDClassifier(random_state=0),
        np.asfortranarray(X),
        list(y),
        model_selection.StratifiedKFold(3),
    )
    assert len(fits) == 3


def one_value_changed(array, value):
    changed = array.copy()
    changed.flat[-1] = value
    return changed


@pytest.mark.parametrize(
    "change",
    [
        {"estimator": SGDClassifier(random_state=1)},
        {"estimator": SGDClassifier(random_state=0, alpha=0.0002)},
        {"estimator": SGDClassifier(random_state=0, class_weight={0: 1, 1: 5})},
        {"X": one_value_changed(X, 9.0)},
        {"X": X.astype(np.float32)},
        {"y": one_value_changed(y, 1 - y[-1])},
        {"cv": 4},
        {"cv": model_selection.StratifiedKFold(3, shuffle=True, random_state=0)},
    ],
)
def test_any_change_retrains(change, fits):
    scores()
    fits.clear()
    result = scores(**change)
    assert len(fits) >= 3
    arguments = {"estimator": SGD, "X": X, "y": y, "cv": 3} | change
    assert np.array_equal(
        result, model_selection.cross_val_predict(**arguments, method="decision_function")
    )


def test_a_full_fit_is_stored_for_the_rows_it_answered(fits):
    expected = SGDClassifier(random_state=0).fit(X, y).decision_function(X)
    fits.clear()
    for rows in (slice(5), slice(5), slice(5, 10)):
        result = fit_then_predict(SGD, X, y, X[rows], method="decision_function")
        assert result == pytest.approx(expected[rows], rel=1e-12)
    assert len(fits) == 2


def test_only_training_shows_a_progress_bar(capsys):
    scores()
    assert "Training SGDClassifier: 100%" in capsys.readouterr().err
    scores()
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("borrows_the_name", [False, True])
@pytest.mark.parametrize("wrap", [lambda model: model, make_pipeline], ids=["bare", "pipeline"])
def test_a_learners_class_is_never_served_from_the_store(wrap, borrows_the_name, cache):
    scores(wrap(SGD))
    stored = set(cache.iterdir())
    for factor in (2, 3):

        class Mine(SGDClassifier):
            def decision_function(self, X, factor=factor):
                return factor * super().decision_function(X)

        if borrows_the_name:
            Mine.__name__, Mine.__module__ = "SGDClassifier", SGDClassifier.__module__
        assert np.array_equal(scores(wrap(Mine(random_state=0))), factor * EXPECTED)
    assert set(cache.iterdir()) == stored


@pytest.mark.parametrize(
    "estimator",
    [
        SGDClassifier(),
        SGDClassifier(random_state=np.random.RandomState(0)),
        make_pipeline(FunctionTransformer(lambda X: X), SGD),
        FrozenEstimator(SGDClassifier(random_state=0).fit(X, y)),
    ],
    ids=["unseeded", "generator", "learner's function", "frozen"],
)
def test_what_might_come_out_differently_is_not_stored(estimator, cache):
    assert scores(estimator).shape == y.shape
    assert not cache.exists()


def alter_a_score(path):
    with np.load(path) as file:
        arrays = dict(file)
    arrays["decision_function"][0] += 1
    np.savez(path, **arrays)


DAMAGE = {
    "empty": lambda path, other: path.write_bytes(b""),
    "half-written": lambda path, other: path.write_bytes(path.read_bytes()[:400]),
    "text": lambda path, other: path.write_text("not an archive"),
    "another fold's file": lambda path, other: path.write_bytes(other.read_bytes()),
    "an altered score": lambda path, other: alter_a_score(path),
    "no arrays": lambda path, other: np.savez(path),
    "a pickle": lambda path, other: np.savez(path, predict=np.array([{}])),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_fit_alone_is_trained_again_and_replaced(kind, cache, fits):
    scores()
    DAMAGE[kind](*sorted(cache.iterdir())[:2])
    with pytest.warns(UserWarning, match="damaged stored fit"):
        assert np.array_equal(scores(), EXPECTED)
    assert np.array_equal(scores(), EXPECTED)
    assert len(fits) == 3 + 1


@pytest.mark.filterwarnings("ignore:Ignoring the damaged")
def test_no_changed_byte_gives_a_wrong_answer(cache):
    store.save("key", {"predict": np.arange(5)})
    path = cache / "key.npz"
    content = path.read_bytes()
    for place, byte in enumerate(content):
        path.write_bytes(content[:place] + bytes([byte ^ 0x11]) + content[place + 1 :])
        answers = store.load("key")
        assert answers is None or answers["predict"].tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("code", [errno.EROFS, errno.EACCES, errno.ENOSPC])
def test_a_store_that_refuses_writes_costs_only_time(code, cache, monkeypatch):
    # Simulated, because permissions do not stop a test that runs as root.
    def fail(descriptor):
        raise OSError(code, "refused")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.warns(UserWarning, match="could not be stored.*NEVER5_CACHE"):
        assert np.array_equal(scores(), EXPECTED)
    assert list(cache.iterdir()) == []


def test_a_file_where_the_cache_should_be_is_left_alone(cache):
    cache.write_text("my notes")
    with pytest.warns(UserWarning, match="could not be stored"):
        assert np.array_equal(scores(), EXPECTED)
    assert cache.read_text() == "my notes"


def test_shipped_fits_are_used_unless_retraining_is_asked_for(cache, fits, tmp_path, monkeypatch):
    scores()
    monkeypatch.setattr(store, "SHIPPED", cache.rename(tmp_path / "shipped"))
    scores()
    assert len(fits) == 3
    monkeypatch.setenv("NEVER5_RETRAIN", "1")
    assert np.array_equal(scores(), EXPECTED)
    assert len(fits) == 6


def test_a_new_version_of_the_keys_leaves_the_old_files_unopened(cache, fits, monkeypatch):
    scores()
    old = set(cache.iterdir())
    monkeypatch.setattr(fingerprint, "KEY_VERSION", fingerprint.KEY_VERSION + 1)
    scores()
    assert len(fits) == 6
    assert old < set(cache.iterdir())


@pytest.mark.parametrize(
    "place", ["training.fold_keys", "training.save", "answers.logging_warnings"]
)
def test_a_bug_of_ours_is_raised_and_does_not_pass_for_a_slow_run(place, monkeypatch):
    monkeypatch.setattr(f"never5.fits.{place}", lambda *_: 1 / 0)
    for call in (cross_val_predict, cross_val_score):
        with pytest.raises(ZeroDivisionError):
            call(SGD, X, y)
    with pytest.raises(ZeroDivisionError):
        fit_then_predict(SGD, X, y, X)


def test_stop_says_what_was_kept_and_a_rerun_trains_only_the_rest(fits, monkeypatch):
    counted_fit = SGDClassifier.fit

    def stopped_on_the_second(self, *arguments):
        if len(fits) == 1:
            raise KeyboardInterrupt
        return counted_fit(self, *arguments)

    monkeypatch.setattr(SGDClassifier, "fit", stopped_on_the_second)
    with pytest.raises(KeyboardInterrupt, match="1 of 3 fits was kept: run the cell again"):
        scores()
    with pytest.raises(KeyboardInterrupt, match="nothing was kept: run the cell again"):
        scores(SGDClassifier())
    monkeypatch.setattr(SGDClassifier, "fit", counted_fit)
    assert np.array_equal(scores(), EXPECTED)
    assert len(fits) == 3
