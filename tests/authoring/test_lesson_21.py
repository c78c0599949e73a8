"""Lesson 21's weights agree with other libraries, and its intervals cover as it says."""

import functools

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from never5 import data_path, report
from never5.uncertainty.intervals import wilson_interval
from tests.authoring.defined import defined

YEARS, DIED = [0.5, 1.5, 2, 2, 0.5, 1, 1, 1], [1, 1, 0, 0, 1, 0, 0, 0]


@pytest.fixture(scope="module")
def lesson():
    return defined("21")


@pytest.fixture(scope="module")
def share(lesson):
    return functools.cache(lesson.share)


def kaplan_meier(horizon, years, died):
    return stats.ecdf(stats.CensoredData.right_censored(years, ~died)).cdf.evaluate(horizon)


def share_by(horizon, years, died, weights):
    return np.average(died & (years <= horizon), weights=weights)


def followed(rng, rates):
    """Deaths at these yearly rates, in records that end after 0.5 to 7.5 years."""
    lives, waited = rng.exponential(1 / rates), rng.integers(8, size=len(rates)) + 0.5
    return np.minimum(lives, waited), lives <= waited


def reported_precision(y_true, alarms, weights):
    (model,) = report(y_true, alarms, weight=weights).to_dict()["models"]
    return model["precision"], *model["intervals"]["precision"]


def assert_centred_and_covering(found, truth):
    """The bounds allow for the luck of a hundred studies."""
    estimates, lows, highs = np.transpose(found)
    assert estimates.mean() == pytest.approx(truth, rel=0.07)
    assert np.mean((lows <= truth) & (truth <= highs)) >= 0.9


@pytest.mark.parametrize(
    ("cases", "prevalence", "recall", "fpr", "chances"),
    [
        (10_000, 0.12, 0.3, 0.08, (1, 0.2, 0.02)),  # as in the lesson
        (30_000, 0.002, 0.8, 0.01, (1, 0.2, 0.02)),
        (2_000, 0.3, 0.7, 0.2, (0.3, 0.1, 0.5)),
    ],
)
def test_sampling_weights_give_the_precision(cases, prevalence, recall, fpr, chances):
    rng, found = np.random.default_rng(42), []
    for _ in range(100):
        y = rng.random(cases) < prevalence
        alarms = rng.random(cases) < np.where(y, recall, fpr)
        chance = np.select([y, alarms], chances[:2], chances[2])
        kept = rng.random(cases) < chance
        found.append(reported_precision(y[kept], alarms[kept], 1 / chance[kept]))
    hits = prevalence * recall
    assert_centred_and_covering(found, hits / (hits + (1 - prevalence) * fpr))


def test_with_a_handful_of_false_alarms_kept_the_precision_runs_high():
    kept = np.random.default_rng(42).binomial(60, 0.1, 10_000)
    estimates = 15 / (15 + 10 * kept)
    assert estimates.mean() > 1.1 * 15 / 75


@pytest.mark.parametrize(("cases", "rate"), [(400, 0.12), (3000, 0.01)])
def test_weights_for_unknown_outcomes_give_the_precision(lesson, cases, rate):
    rng, found = np.random.default_rng(42), []
    for _ in range(100):
        alarms = rng.random(cases) < 0.3
        years, died = followed(rng, np.where(alarms, rate, rate / 3))
        weights = lesson.weights_at(5, years, died)
        found.append(reported_precision(died & (years <= 5), alarms, weights))
    assert_centred_and_covering(found, 1 - np.exp(-5 * rate))


def test_the_weights_fail_if_the_sickest_leave_first(lesson):
    rng = np.random.default_rng(42)
    rates = np.repeat([0.3, 0.03], 5000)
    lives = rng.exponential(1 / rates)
    waited = np.where((rates == 0.3) & (rng.random(len(rates)) < 0.7), 1, 9)
    years, died = np.minimum(lives, waited), lives <= waited
    estimate = share_by(5, years, died, lesson.weights_at(5, years, died))
    assert estimate < np.mean(lives <= 5) - 0.1


def test_keeping_cases_by_their_start_is_sound_and_by_their_answer_is_not():
    rng = np.random.default_rng(42)
    lives, waited = rng.exponential(10, 100_000), rng.uniform(0, 8, 100_000)
    truth, answered = 1 - np.exp(-0.5), waited >= np.minimum(lives, 5)
    assert np.mean(lives[waited >= 5] <= 5) == pytest.approx(truth, abs=0.01)
    assert np.mean(lives[answered] <= 5) > truth + 0.1


@pytest.mark.parametrize("horizon", [1, 5, 12])
def test_the_weights_give_scipys_kaplan_meier_on_the_patients(lesson, horizon):
    patients = pd.read_csv(data_path("patients.csv"))
    years, died = patients["days"] / 365.25, patients["died"] == 1
    estimate = share_by(horizon, years, died, lesson.weights_at(horizon, years, died))
    assert estimate == pytest.approx(kaplan_meier(horizon, years, died))


def test_the_weights_give_it_with_ties_tiny_groups_and_one_class(lesson):
    rng = np.random.default_rng(42)
    for _ in range(200):
        years = rng.integers(5, size=rng.integers(1, 12)).astype(float)
        died = rng.random(len(years)) < rng.choice([0, 0.1, 0.5, 1])
        horizon = rng.choice(years)
        weights = lesson.weights_at(horizon, years, died)
        assert weights.sum() == pytest.approx(len(years))
        assert list(weights == 0) == list(~died & (years < horizon))
        expected = kaplan_meier(horizon, years, died)
        assert share_by(horizon, years, died, weights) == pytest.approx(expected)


@pytest.mark.parametrize("kind", [int, bool, float])
@pytest.mark.parametrize("holder", [list, np.array, lambda v: pd.Series(v, range(20, 4, -2))])
def test_the_weights_take_lists_arrays_and_columns(lesson, holder, kind):
    weights = lesson.weights_at(2, holder(YEARS), holder([kind(each) for each in DIED]))
    assert list(weights) == [1, 2, 2, 2, 1, 0, 0, 0]


@pytest.mark.parametrize("codes", [(-1, 1), (1, 2), ("no", "yes"), ("0", "1"), (np.nan, 1)])
def test_the_weights_refuse_other_codings(lesson, codes):
    with pytest.raises(ValueError, match="only 0 and 1"):
        lesson.weights_at(2, YEARS, [codes[each] for each in DIED])


@pytest.mark.parametrize("years", [[1, 1.5], [np.nan, 3], [-1, 3]])
def test_the_weights_refuse_times_that_cannot_give_an_answer(lesson, years):
    with pytest.raises(ValueError, match="some must reach the horizon"):
        lesson.weights_at(2, years, [1, 0])


@pytest.mark.parametrize(
    ("misses", "cleared", "audited"), [(177, 1096, 100), (100, 10_000, 300), (30, 60, 20)]
)
def test_the_audits_interval_covers_the_recall(share, misses, cleared, audited):
    tp, found = (
        221,
        np.random.default_rng(42).hypergeometric(misses, cleared - misses, audited, 4000),
    )
    _, highest, lowest = np.transpose([tp / (tp + cleared * share(k, audited)) for k in found])
    truth = tp / (tp + misses)
    assert 0.94 < np.mean((lowest <= truth) & (truth <= highest)) < 0.995


@pytest.mark.extra("statsmodels")
@pytest.mark.parametrize(
    "counts", [(30, 100, 20, 100), (0, 5, 0, 9), (1, 1, 0, 1), (3, 9000, 0, 40)]
)
def test_the_gaps_interval_is_statsmodels(lesson, counts):
    from statsmodels.stats.proportion import confint_proportions_2indep

    _, *ends = lesson.gap_interval(lesson.share(*counts[:2]), lesson.share(*counts[2:]))
    assert ends == pytest.approx(confint_proportions_2indep(*counts, method="newcomb"))


def test_an_empty_group_is_refused(lesson):
    with pytest.raises(ValueError, match="n must be"):
        lesson.share(0, 0)


@pytest.mark.parametrize(
    ("cases", "late", "rescued"), [(1643, 442, 110), (2000, 20, 10), (40, 20, 8), (400, 100, 0)]
)
def test_a_trial_finds_the_effect(lesson, monkeypatch, cases, late, rescued):
    # SciPy's interval is slow, so a formula that the next test holds to it stands in.
    monkeypatch.setitem(lesson.trial.__globals__, "share", wilson)
    rng, places = np.random.default_rng(42), np.arange(cases)
    trials = [lesson.trial(places < late, places < late - rescued, rng) for _ in range(2000)]
    (effects, lows, highs), truth = np.transpose(trials), rescued / cases
    assert abs(effects.mean() - truth) < 3 * stats.sem(effects)
    assert np.mean((lows <= truth) & (truth <= highs)) > 0.935


def wilson(count, total):
    return wilson_interval(count, total, 1.959964)


@pytest.mark.parametrize("counts", [(0, 1), (1, 1), (0, 900), (18, 100), (2, 100_000)])
def test_a_share_has_wilsons_interval(lesson, counts):
    assert lesson.share(*counts) == pytest.approx(np.array(wilson(*counts)))
