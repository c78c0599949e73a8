"""Lesson 20's methods against other libraries, its guarantees, and its exercise's counts."""

import math

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from never5 import fit_then_predict, load_mnist
from never5.exercises import exercise
from tests.authoring.defined import defined


@pytest.fixture(scope="module")
def lesson():
    return defined("20")


@pytest.fixture(scope="module")
def halves():
    X, y = load_mnist()
    forest = RandomForestClassifier(random_state=42)
    chances = fit_then_predict(forest, X[:10000], y[:10000], X[10000:30000], method="predict_proba")
    return train_test_split(chances, y[10000:30000], test_size=0.5, random_state=42)


THREE, DIGITS = [0, 1, 2], np.arange(10)


def three_classes(rng, size):
    """One feature, in which the rare class 1 lies between the other two."""
    truth = rng.choice(3, size, p=[0.45, 0.1, 0.45])
    return rng.normal(1.5 * truth)[:, None], truth


@pytest.fixture(scope="module")
def model():
    return LogisticRegression().fit(*three_classes(np.random.default_rng(0), 500))


def mapie_sets(model, target, X_val, y_val, X_new):
    from mapie.classification import SplitConformalClassifier

    theirs = SplitConformalClassifier(model, confidence_level=target, conformity_score="lac")
    return theirs.conformalize(X_val, y_val).predict_set(X_new)[1][:, :, 0]


@pytest.mark.extra("mapie")
@pytest.mark.parametrize(("size", "target"), [(50, 0.8), (137, 0.9), (1000, 0.95)])
def test_the_sets_are_mapies(lesson, model, size, target):
    from mapie.metrics.classification import classification_coverage_score

    rng = np.random.default_rng(size)
    (X_val, y_val), (X_new, y_new) = three_classes(rng, size), three_classes(rng, 2000)
    surprises = 1 - lesson.at_truth(model.predict_proba(X_val), y_val, THREE)
    cut = lesson.conformal_cut(surprises, target)
    sets = 1 - model.predict_proba(X_new) <= cut
    assert (sets == mapie_sets(model, target, X_val, y_val, X_new)).all()
    coverage = classification_coverage_score(y_new, sets[:, :, None])
    assert coverage == pytest.approx([lesson.at_truth(sets, y_new, THREE).mean()])


@pytest.mark.extra("mapie")
@pytest.mark.filterwarnings("ignore::UserWarning")  # each run sees only one of the classes
def test_each_class_gets_the_cut_that_mapie_finds_from_its_cases(lesson, model):
    rng = np.random.default_rng(1)
    (X_val, y_val), (X_new, _) = three_classes(rng, 600), three_classes(rng, 2000)
    cuts = lesson.class_cuts(model.predict_proba(X_val), y_val, THREE, 0.9)
    sets = 1 - model.predict_proba(X_new) <= cuts
    for label in range(3):
        own = y_val == label
        theirs = mapie_sets(model, 0.9, X_val[own], y_val[own], X_new)
        assert (sets[:, label] == theirs[:, label]).all()


@pytest.mark.parametrize(
    ("size", "percent"), [(9, 80), (14, 75), (18, 95), (19, 95), (99, 55), (100, 95)]
)
def test_leaving_each_case_out_gives_exactly_the_promised_share(lesson, size, percent):
    def held(values):
        cuts = [lesson.conformal_cut(np.delete(values, i), percent / 100) for i in range(size + 1)]
        return (values <= cuts).sum()

    surprises = np.random.default_rng(size).random(size + 1)
    assert held(surprises) == math.ceil((size + 1) * percent / 100)
    assert held(surprises.round(1)) >= held(surprises)  # ties err on the safe side


def test_one_cut_fails_a_rare_class_and_its_own_cut_does_not(lesson, model):
    rng = np.random.default_rng(2)
    overall, rare, by_class = [], [], []
    for _ in range(300):
        X, truth = three_classes(rng, 1500)
        (val, new), (y_val, y_new) = np.split(model.predict_proba(X), 2), np.split(truth, 2)
        cut = lesson.conformal_cut(1 - lesson.at_truth(val, y_val, THREE), 0.9)
        held = lesson.at_truth(1 - new <= cut, y_new, THREE)
        overall.append(held.mean())
        rare.append(held[y_new == 1].mean())
        held = lesson.at_truth(1 - new <= lesson.class_cuts(val, y_val, THREE, 0.9), y_new, THREE)
        by_class.append([held[y_new == label].mean() for label in range(3)])
    assert np.mean(overall) == pytest.approx(0.9, abs=0.004)
    assert np.mean(rare) < 0.6
    assert all(0.895 < each < 0.92 for each in np.mean(by_class, axis=0))


def test_the_curve_of_the_ten_cases(lesson):
    top = np.array([0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.8, 0.9, 0.9, 1.0])
    curve = lesson.error_curve(top, np.isin(range(10), [0, 2, 5]))
    assert list(curve.loc[0.3]) == pytest.approx([1, 0.3])
    assert list(curve.loc[0.6]) == pytest.approx([0.7, 1 / 7])


def test_the_error_rate_is_one_minus_the_precision_of_being_right(lesson, halves):
    _, chances, _, truth = halves
    top, right = chances.max(axis=1), chances.argmax(axis=1) == truth
    precision, recall, thresholds = metrics.precision_recall_curve(right, top)
    curve = lesson.error_curve(top, ~right).loc[thresholds]
    assert list(curve["error rate"]) == pytest.approx(1 - precision[:-1])
    assert list(curve["answered"] * precision[:-1]) == pytest.approx(recall[:-1] * right.mean())


@pytest.mark.parametrize(("k", "printed"), [(1, 0.94), (2, 0.98), (3, 0.99)])
def test_top_k_is_as_defined_however_ties_are_broken(halves, k, printed):
    _, chances, _, truth = halves
    own = chances[np.arange(len(truth)), truth][:, None]
    least, most = np.mean((chances >= own).sum(axis=1) <= k), np.mean((chances > own).sum(1) < k)
    assert least <= metrics.top_k_accuracy_score(truth, chances, k=k) <= most
    assert round(least, 2) == round(most, 2) == printed


def test_the_four_readings():
    real, said = (np.c_[d >= 7, d % 2 == 1] for d in np.array([[2, 7, 3, 4], [2, 9, 8, 1]]))
    assert metrics.accuracy_score(real, said) == 2 / 4
    assert metrics.hamming_loss(real, said) == 3 / 8


def odd_index(values):
    return pd.Series(values, index=range(len(values), 0, -1))


@pytest.mark.parametrize("wrap", [np.array, list, odd_index])
@pytest.mark.parametrize(
    "classes", [[0, 1], [False, True], [-1, 1], [1, 2], ["cat", "dog"], [1, 0]], ids=str
)
def test_the_coding_of_the_labels_changes_nothing(lesson, classes, wrap):
    chances = np.array([[1, 0], [0.25, 0.75], [1, 0], [0.5, 0.5], [0, 1]])
    truth = wrap([classes[column] for column in [0, 0, 1, 1, 1]])
    for table in (chances, chances.tolist(), pd.DataFrame(chances, columns=classes)):
        assert list(lesson.at_truth(table, truth, classes)) == [1, 0.25, 0, 0.5, 1]
    cuts = lesson.class_cuts(chances, truth, classes, 0.5)
    assert list(cuts) == [0.75, 0.5]
    held = lesson.at_truth(1 - chances <= cuts, truth, classes)
    found = lesson.by_class(wrap(held), truth)
    assert [found[label][0] for label in classes] == [1, 2 / 3]


@pytest.mark.parametrize("truth", [[0, 2], [0, np.nan], ["0", "1"]])
def test_a_label_with_no_column_is_refused(lesson, truth):
    with pytest.raises(ValueError, match="exactly one column"):
        lesson.at_truth(np.eye(2), truth, [0, 1])


def test_a_missing_value_is_refused(lesson):
    with pytest.raises(ValueError, match="missing"):
        lesson.conformal_cut([0.1] * 90 + [np.nan] * 10, 0.95)
    for top, wrong in [([0.5, np.nan], [0, 1]), ([0.5, 0.7], [-1, 1])]:
        with pytest.raises(ValueError, match="a top probability"):
            lesson.error_curve(top, wrong)


def test_a_class_with_few_cases_or_none_is_in_every_set(lesson):
    truth = np.array([0] * 19 + [2])
    assert list(lesson.class_cuts(np.eye(3)[truth], truth, THREE, 0.95)) == [0, np.inf, np.inf]
    assert lesson.by_class(truth == 0, truth)[2] == pytest.approx((0, 0, 0.793), abs=1e-3)


@pytest.mark.parametrize("target", [0, 1, 95])
def test_a_target_that_is_no_share_is_refused(lesson, target):
    with pytest.raises(ValueError, match="between 0 and 1"):
        lesson.conformal_cut([0.1, 0.2], target)


@pytest.mark.parametrize("wrap", [np.array, list, odd_index])
@pytest.mark.parametrize("kind", [bool, int])
def test_the_curve_with_ties_and_exactly_0_and_1(lesson, wrap, kind):
    curve = lesson.error_curve(pd.Series([1, 0, 1, 1]), wrap([kind(n) for n in (0, 1, 1, 0)]))
    assert curve.to_dict("list") == {"answered": [1, 3 / 4], "error rate": [2 / 4, 1 / 3]}


def assert_judged(name, right, mistakes):
    assert exercise(name).check(right).status == "correct"
    assert [value for value, _ in exercise(name)._mistakes] == pytest.approx(mistakes)


def test_the_cut_of_fourteen(lesson):
    given = np.array([31, 2, 77, 66, 45, 8, 93, 26, 58, 5, 19, 12, 38, 15]) / 100
    ordered = np.sort(given)
    slips = [ordered[10], ordered[12], 12, 15 * 0.75, ordered[-12], np.quantile(given, 0.75)]
    slips += [given[11], 0.75]
    assert_judged("cut_of_fourteen", lesson.conformal_cut(given, 0.75), slips)


def test_the_eights_at_ninety(lesson, halves):
    p_val, p_new, y_val, y_new = halves
    val, new = 1 - lesson.at_truth(p_val, y_val, DIGITS), 1 - lesson.at_truth(p_new, y_new, DIGITS)
    cut, eights = lesson.conformal_cut(val, 0.9), new[y_new == 8]
    assert (cut, (eights <= cut).sum(), len(eights)) == (np.sort(val)[9000], 806, 978)
    assert cut == pytest.approx(0.63)
    slips = [
        new <= cut,
        eights <= lesson.class_cuts(p_val, y_val, DIGITS, 0.9)[8],
        eights <= lesson.conformal_cut(val, 0.95),
        p_new[y_new == 8].argmax(axis=1) == 8,
        eights < cut,
        val[y_val == 8] <= cut,
        eights <= lesson.conformal_cut(new, 0.9),
        eights <= lesson.conformal_cut(1 - p_val.max(axis=1), 0.9),
        p_new[y_new == 8, 8] >= cut,
        eights <= 0.9,
        (new <= cut) & (y_new == 8),
    ]
    assert_judged("eights_at_ninety", np.mean(eights <= cut), [np.mean(each) for each in slips])
