"""The report's intervals against special cases, formulas and brute force."""

import numpy as np
import pytest
from scipy import optimize, special, stats
from sklearn import metrics

from never5 import uncertainty
from never5.core.ranking import Ranking
from never5.uncertainty import areas, calibration, intervals, means
from never5.uncertainty.sample import Sample

RNG = np.random.default_rng(0)
Y = RNG.random(300) < 0.2
SCORES = RNG.normal(2 * Y).round(1)


def mean_of(counts, values):
    cases = np.repeat(values, counts)
    return means.bounded_mean(cases, [min(values), max(values)], Sample(0 * cases))


def recalibration(target, probabilities):
    return calibration.recalibration(target, probabilities, Sample(target))


@pytest.mark.parametrize("counts", [(7, 3), (20, 0), (0, 5), (99_999, 1)])
def test_the_score_interval_of_a_share_is_wilsons(counts):
    wilson = stats.binomtest(counts[1], sum(counts)).proportion_ci(method="wilson")
    assert mean_of(counts, [0, 1])[1:3] == pytest.approx(tuple(wilson), abs=1e-9)


@pytest.mark.parametrize(("losses", "wins"), [(2, 9), (0, 4), (11, 3)])
def test_the_score_test_of_paired_shares_is_mcnemars(losses, wins):
    p = stats.chi2.sf((wins - losses) ** 2 / (wins + losses), 1)
    assert mean_of([losses, 50, wins], [-1, 0, 1]).p_value == pytest.approx(p)


@pytest.mark.parametrize("counts", [(80, 12, 3), (80, 12, 0)])
def test_each_end_is_where_the_likeliest_multinomial_just_fails_pearsons_test(counts):
    values, seen = np.array([0, -1, 20]), np.array(counts)
    for end in mean_of(counts, values)[1:3]:

        def shares(last, end=end):
            return np.array([1 - 21 * last + end, 20 * last - end, last])

        last = optimize.minimize_scalar(
            lambda last: -special.xlogy(seen, shares(last)).sum(),
            bounds=(max(end / 20, 0), (1 + end) / 21),
            options={"xatol": 1e-12},
        ).x
        pearson = stats.chisquare(seen, seen.sum() * shares(last)).statistic
        assert pearson == pytest.approx(stats.chi2.ppf(0.95, 1), rel=1e-4)


def test_the_interval_of_macro_recall_covers():
    rng, recalls = np.random.default_rng(0), np.array([0.95, 0.7, 0.4])
    y = np.repeat([0, 1, 2], [500, 60, 20])
    found = np.array(
        [means.macro_mean(rng.random(580) < recalls[y], 0, Sample(y, 3)) for _ in range(400)]
    )
    assert 0.93 <= np.mean((found[:, 1] <= recalls.mean()) & (recalls.mean() <= found[:, 2])) < 0.98


def test_the_cautious_auc_has_the_outer_ends_of_logit_delong_and_newcombe():
    auc, low, high = uncertainty.auc_interval(Y, SCORES)
    margin = (high - low) / 2 / (auc * (1 - auc))
    logit = special.expit(special.logit(auc) + np.array([-margin, margin]))

    def excess(t):
        m, n = Y.sum(), (~Y).sum()
        variance = t * (1 - t) * (1 + (150 - 1) * ((1 - t) / (2 - t) + t / (1 + t))) / (m * n)
        return (auc - t) ** 2 - stats.chi2.ppf(0.95, 1) * variance

    newcombe = optimize.brentq(excess, 0, auc), optimize.brentq(excess, auc, 1)
    outer = min(logit[0], newcombe[0]), max(logit[1], newcombe[1])
    found = uncertainty.auc_interval(Y, SCORES, method="cautious")
    assert found == pytest.approx((metrics.roc_auc_score(Y, SCORES), *outer), abs=0.002)
    assert found.low <= outer[0] + 1e-9 and outer[1] - 1e-9 <= found.high


def test_a_perfect_auc_on_few_cases_is_not_a_certain_one():
    y = np.arange(20) < 5
    assert uncertainty.auc_interval(y, y * 1.0) == (1, 1, 1)
    _, low, high = uncertainty.auc_interval(y, y * 1.0, method="cautious")
    assert (0.7 < low < 0.9, high) == (True, 1)
    with pytest.raises(ValueError, match='"delong" or "cautious"'):
        uncertainty.auc_interval(y, y * 1.0, method="best")


def test_average_precision_has_boyds_interval_and_room_for_three_negatives_on_top():
    value = metrics.average_precision_score(Y, SCORES)
    error = (Y.sum() * value * (1 - value)) ** -0.5
    expected = special.expit(stats.norm.interval(0.95, special.logit(value), error))
    found = areas.average_precision_interval(Ranking.of(Y, SCORES), Sample(Y))
    assert (found.estimate, found.high) == pytest.approx((value, expected[1]))
    on_top = metrics.average_precision_score([*Y, 0, 0, 0], [*SCORES, 99, 99, 99])
    assert found.low == pytest.approx(min(expected[0], on_top))


def test_an_aucs_error_with_groups_is_near_that_of_resampling_the_groups():
    rng, codes = np.random.default_rng(0), np.arange(1500) // 5
    y = (rng.random(300) < 0.3)[codes] & (rng.random(1500) < 0.7)
    scores = rng.normal(y + rng.normal(size=300)[codes], 0.5)
    auc = areas.Auc.of(areas.placements(y, Ranking.of(y, scores)), Sample(y, clusters=codes))
    picks = (5 * rng.integers(300, size=(1000, 300, 1)) + np.arange(5)).reshape(1000, -1)
    spread = np.std([Ranking.of(y[rows], scores[rows]).areas()[0] for rows in picks])
    assert auc.standard_error * auc.design.design_effect**0.5 == pytest.approx(spread, rel=0.06)
    assert auc.design.design_effect > 2


@pytest.mark.parametrize("part", [0, 7, 30])
def test_the_exact_interval_is_scipys(part):
    expected = stats.binomtest(part, 30).proportion_ci(0.999)
    assert intervals.clopper_pearson_interval(part, 30, 0.999)[1:] == pytest.approx(tuple(expected))


def test_recalibration_is_nan_where_the_likelihood_has_no_maximum():
    probabilities = np.array([0.1, 0.3, 0.7, 0.9])
    separated = recalibration(probabilities > 0.5, probabilities)
    assert separated == pytest.approx((0, 1, np.nan, 1), abs=1e-6, nan_ok=True)
    p = stats.chi2.sf(-2 * np.log(probabilities).sum(), 1)
    one_class = recalibration(np.ones(4, bool), probabilities)
    assert one_class == pytest.approx((np.nan, p, np.nan, 1), nan_ok=True)


@pytest.mark.parametrize("spread", [1, 1e-6])
def test_the_calibration_slope_of_two_probabilities_is_the_line_through_their_logits(spread):
    target = np.array([1, 0, 0, 0, 1, 1, 1, 0], bool)
    probabilities = special.expit(np.repeat([-5, -5 + spread], 4))
    slope = (special.logit(0.75) - special.logit(0.25)) / spread
    assert recalibration(target, probabilities).slope == pytest.approx(slope)
