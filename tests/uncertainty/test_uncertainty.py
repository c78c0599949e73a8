"""Intervals against their definitions, against scikit-learn, and by how often they cover."""

import re
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from never5.uncertainty import auc_interval, bootstrap, compare_aucs, proportion_interval

Z = stats.norm.ppf(0.975)
score = st.integers(-2, 2) | st.floats(-3, 3)


@st.composite
def scored_twice(draw):
    """Labels with at least two of each class, and two models' scores with many ties."""
    labels = draw(st.lists(st.booleans(), max_size=25))
    labels = draw(st.permutations([*labels, True, True, False, False]))
    scores = st.lists(score, min_size=len(labels), max_size=len(labels))
    return np.array(labels), np.array(draw(scores), float), np.array(draw(scores), float)


def delong_directly(y, *models):
    """The AUCs and their covariance matrix from every pair of cases, as the paper writes them."""
    pairs = np.array([(np.sign(s[y][:, None] - s[~y]) + 1) / 2 for s in models])
    by_positive, by_negative = np.cov(pairs.mean(axis=2)), np.cov(pairs.mean(axis=1))
    return pairs.mean(axis=(1, 2)), by_positive / y.sum() + by_negative / (~y).sum()


@given(scored_twice())
def test_delong_agrees_with_counting_every_pair(case):
    y, a, b = case
    (auc_a, auc_b), covariance = delong_directly(y, a, b)
    margin = Z * np.sqrt(covariance[0, 0])
    assert auc_a == pytest.approx(metrics.roc_auc_score(y, a))
    assert auc_interval(y, a) == pytest.approx(np.clip(auc_a + margin * np.array([0, -1, 1]), 0, 1))
    error = np.sqrt(max(0, [1, -1] @ covariance @ [1, -1]))
    expected = np.clip(auc_a - auc_b + Z * error * np.array([0, -1, 1]), -1, 1)
    comparison = compare_aucs(y, a, b)
    assert comparison.difference == pytest.approx(auc_a - auc_b)
    if error > 1e-6:
        assert comparison[:3] == pytest.approx(expected, abs=1e-7)
        assert comparison.p_value == pytest.approx(2 * stats.norm.sf(abs(auc_a - auc_b) / error))


@pytest.mark.parametrize("step", [1e-9, 1], ids=["continuous", "heavily tied"])
def test_delongs_interval_covers_the_true_auc_95_times_in_100(step):
    generator, y = np.random.default_rng(0), np.arange(400) < 100
    edges = np.arange(-8.5, 9)
    negative, positive = (np.diff(stats.norm.cdf(edges, mean)) for mean in (0, 1))
    tied_auc = positive @ (negative.cumsum() - negative / 2)
    truth = tied_auc if step == 1 else stats.norm.cdf(0.5**0.5)
    intervals = [auc_interval(y, np.round(generator.normal(y) / step)) for _ in range(2000)]
    assert 0.935 < np.mean([low <= truth <= high for _, low, high in intervals]) < 0.965


def test_the_paired_test_raises_a_false_alarm_5_times_in_100():
    generator, y = np.random.default_rng(0), np.arange(400) < 100
    rejected = []
    for _ in range(2000):
        shared = generator.normal(y)
        equally_good = generator.normal(shared, 0.4, size=(2, 400))
        rejected.append(compare_aucs(y, *equally_good).p_value < 0.05)
    assert 0.035 < np.mean(rejected) < 0.065


def test_delong_at_its_edges():
    y = [0, 0, 1, 1]
    assert auc_interval(y, [1, 2, 3, 4]) == (1, 1, 1)
    assert compare_aucs(y, [1, 3, 2, 4], [10, 30, 20, 40]) == (0, 0, 0, 1)
    assert auc_interval([0, 0, 1], [1, 3, 2]) == pytest.approx((0.5, np.nan, np.nan), nan_ok=True)
    assert np.isnan(compare_aucs([0, 0, 1], [1, 3, 2], [1, 2, 3]).p_value)
    assert np.isnan(compare_aucs(y, [1, 2, 3, 4], [1, 1, 1, 1])[1:]).all()
    assert auc_interval(list("aabb"), [1, 2, 3, 4], positive="a").estimate == 0


@given(st.integers(0, 500), st.integers(1, 500), st.sampled_from([0.8, 0.95]))
def test_a_proportions_interval_is_wilsons(failures, successes, level):
    n, z = failures + successes, stats.norm.ppf((1 + level) / 2)
    spread = z * np.sqrt(successes * failures / n + z**2 / 4) * np.array([-1, 1])
    expected = (successes / n, *(successes + z**2 / 2 + spread) / (n + z**2))
    assert proportion_interval(successes, n, level=level) == pytest.approx(expected)


def test_a_share_of_nothing_is_undefined():
    assert np.isnan(proportion_interval(0, 0)).all()


@given(scored_twice(), score)
def test_each_resample_has_scikit_learns_measures(case, threshold):
    y, scores, _ = case
    generator = np.random.default_rng(np.random.SFC64(7))
    for _, row in bootstrap(y, scores, threshold=threshold, resamples=3, seed=7).iterrows():
        drawn = generator.integers(len(y), size=len(y))
        truth, ranked, alarms = y[drawn], scores[drawn], scores[drawn] >= threshold
        with warnings.catch_warnings(action="ignore"):
            expected = [
                metrics.roc_auc_score(truth, ranked),
                metrics.average_precision_score(truth, ranked) if truth.any() else np.nan,
                metrics.accuracy_score(truth, alarms),
                *metrics.precision_recall_fscore_support(
                    truth, alarms, average="binary", zero_division=np.nan
                )[:3],
            ]
        assert row.tolist() == pytest.approx(expected, nan_ok=True)


def test_the_seed_decides_the_resamples_and_the_threshold_does_not():
    y = np.arange(50) < 20
    scores = np.random.default_rng(0).normal(y)
    first = bootstrap(y, scores, resamples=20)
    assert list(first) == ["auc", "average_precision"]
    assert np.allclose(first, bootstrap(y, scores, threshold=0.3, resamples=20)[list(first)])
    assert not np.allclose(first, bootstrap(y, scores, resamples=20, seed=1))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: proportion_interval(3, 2), "not 3 and 2"),
        (lambda: proportion_interval(0.5, 2), "whole counts"),
        (lambda: proportion_interval(1, 2, level=95), "such as 0.95"),
        (lambda: auc_interval([1, 1], [1, 2]), "only one class"),
        (lambda: auc_interval([0, 1], [1, np.nan]), "NaN"),
        (lambda: compare_aucs([0, 1], [1, 2], [1]), "scores_b has 1"),
        (lambda: bootstrap([0, 1], [1, 2], resamples=0), "above 0"),
        (lambda: bootstrap([0, 1], [1, 2], threshold=np.nan), "threshold is NaN"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        call()
