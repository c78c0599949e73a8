"""Lesson 17's kappa is scikit-learn's, and what it says of noisy labels holds in simulation."""

import numpy as np
import pytest
from sklearn import metrics

from tests.authoring.defined import defined

each_world = pytest.mark.parametrize(
    ("prevalence", "error"), [(0.02, 0.05), (0.2, 0.2), (0.5, 0.1)]
)


@pytest.mark.parametrize(
    "counts",
    [(4, 6, 6, 84), (0, 5, 9, 2), (3, 0, 0, 8), (0, 1, 1, 0), (0, 4, 0, 0), (1, 2, 1, 10**6)],
)
def test_kappa_is_scikit_learns(counts):
    expected = metrics.cohen_kappa_score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=counts)
    assert defined("17").kappa(*counts) == pytest.approx(expected)


@pytest.mark.parametrize("counts", [(0, 0, 0, 50), (7, 0, 0, 0), np.array([0, 0, 0, 50])])
def test_kappa_refuses_labels_of_one_class(counts):
    with pytest.raises(ValueError, match="each class"):
        defined("17").kappa(*counts)


def flipped(labels, share, rng):
    return labels ^ (rng.random(labels.shape) < share)


@each_world
def test_even_noise_narrows_a_gap_in_accuracy_and_keeps_its_direction(prevalence, error):
    rng = np.random.default_rng(42)
    truth = rng.random(200_000) < prevalence
    better, worse, key = (flipped(truth, share, rng) for share in (0.05, 0.15, error))
    gap = np.mean(better == key) - np.mean(worse == key)
    assert gap == pytest.approx(0.1 * (1 - 2 * error), abs=0.004)


@each_world
def test_checking_disputes_flatters_and_a_sample_of_agreements_has_no_bias(prevalence, error):
    rng = np.random.default_rng(42)
    truth = rng.random(2000) < prevalence
    key = flipped(truth, error, rng)
    model = flipped(np.where(rng.random(2000) < 0.7, key, truth), 0.03, rng)
    right, disputed = model == truth, model != key
    assert np.mean(model == np.where(disputed, truth, key)) > right.mean() + 0.02
    in_samples = rng.hypergeometric(right[~disputed].sum(), (~right[~disputed]).sum(), 200, 2000)
    estimates = (right[disputed].sum() + in_samples / 200 * (~disputed).sum()) / 2000
    assert estimates.mean() == pytest.approx(right.mean(), abs=0.002)
