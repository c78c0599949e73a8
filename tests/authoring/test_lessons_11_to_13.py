"""What lessons 11 to 13 say, beyond the numbers that their claims hold."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from scipy.stats import norm
from sklearn import metrics

from never5.exercises import exercise
from never5.uncertainty import bootstrap
from tests.authoring.changed import changed, shares_the_run_of
from tests.authoring.defined import defined

CODINGS = {
    "booleans": lambda y: y,
    "0 and 1": lambda y: y.astype(int),
    "floats": lambda y: y.astype(float),
    "-1 and 1": lambda y: np.where(y, 1, -1),
    "a list": lambda y: y.tolist(),
    "a column": lambda y: pd.Series(y, index=np.arange(len(y))[::-1] * 3),
    "objects": lambda y: pd.Series(y, dtype=object),
}
NOT_LABELS = [["fraud", "honest", "honest"], ["1", "0", "0"], [1, 2, 2], [1, 0, -1], [1, 0, np.nan]]
TRUTH = np.array([1, 1, 1, 0, 0, 0, 0, 0]) == 1
ALARMS = np.array([1, 0, 0, 1, 1, 1, 0, 0]) == 1
CHANCES = np.array([1, 0.6, 0.2, 0.6, 0.2, 0.2, 0, 0])

each_coding = pytest.mark.parametrize("coded", CODINGS.values(), ids=CODINGS)


def test_f1_refuses_a_resample_with_nothing_to_count():
    with pytest.raises(ValueError, match="too few to resample"):
        defined("11").f1([0, 0], [0, 0])


@each_coding
def test_f1_and_cost_take_each_coding(coded):
    for alarms in (coded(ALARMS), pd.Series(ALARMS)):
        assert defined("11").f1(coded(TRUTH), alarms) == metrics.f1_score(TRUTH, ALARMS)
        assert defined("12").cost(coded(TRUTH), alarms) == 2 * 10 + 3
    assert defined("11").f1(coded(TRUTH), coded(np.zeros(8, bool))) == 0
    assert defined("12").cost(coded(TRUTH[:1]), coded(~TRUTH[:1]), miss_cost=0.5) == 0.5


@pytest.mark.parametrize("labels", NOT_LABELS, ids=str)
def test_labels_that_do_not_say_which_is_positive_are_refused(labels):
    eleven, twelve = defined("11"), defined("12")
    for call in (
        lambda: eleven.f1(labels, [1, 0, 0]),
        lambda: eleven.f1([1, 0, 0], labels),
        lambda: twelve.cost(labels, [1, 0, 0]),
        lambda: twelve.cost([1, 0, 0], labels),
        lambda: twelve.calibrate([3, 2, 1], labels, [2]),
        lambda: twelve.recalibrate([0.3, 0.2, 0.1], labels, [0.2]),
    ):
        with pytest.raises(ValueError, match="which label is positive"):
            call()


@pytest.mark.parametrize(("right", "total"), [(0, 1), (1, 1), (20, 20), (1, 10**6)])
def test_wilson_gives_the_roots_of_his_equation_at_the_extremes(right, total):
    p, k = right / total, norm.ppf(0.975) ** 2 / total
    roots = sorted(np.roots([1 + k, -2 * p - k, p**2]))
    assert list(defined("11").wilson(right, total)) == pytest.approx(roots)


def test_each_change_to_the_bootstrap_does_what_its_exercise_says():
    rng = np.random.default_rng(0)
    truth = rng.random(3000) < 0.09
    alarms = truth ^ (rng.random(3000) < 0.04)

    def interval(draw, resamples=500, apart=False):
        scores = []
        for _ in range(resamples):
            rows = draw()
            labels, said = truth[rows], alarms[draw() if apart else rows]
            scores.append(2 * (labels & said).sum() / (labels.sum() + said.sum()))
        return np.quantile(scores, [0.025, 0.975])

    def usual():
        return rng.integers(3000, size=3000)

    def effect(ends):
        effects = {
            "it hardly changes": np.allclose(ends, before, atol=0.01),
            "it is much wider": np.ptp(ends) > 2 * np.ptp(before),
            "it shrinks to a point": np.ptp(ends) == 0,
            "it moves far down": ends[1] < before[0] / 2,
        }
        return ", ".join(words for words, holds in effects.items() if holds)

    before = interval(usual)
    answer = {
        "no_repeats": effect(interval(lambda: rng.permutation(3000))),
        "two_draws": effect(interval(usual, apart=True)),
        "fewer_rows": effect(interval(lambda: rng.integers(3000, size=300))),
        "more_resamples": effect(interval(usual, resamples=5000)),
    }
    assert exercise("change_the_bootstrap").check(answer).status == "correct", answer


def test_the_bootstrap_is_no_way_out_with_few_positives_and_a_high_auc():
    rng, labels = np.random.default_rng(0), np.arange(510) < 10
    move = np.sqrt(2) * norm.ppf(0.99)
    caught = []
    for _ in range(100):
        aucs = bootstrap(labels, rng.normal(move * labels), resamples=200)["auc"]
        low, high = aucs.quantile([0.025, 0.975])
        caught.append(low <= 0.99 <= high)
    assert 0.5 < np.mean(caught) < 0.85


@pytest.mark.kernel
@shares_the_run_of("12")
def test_the_floor_of_a_curve_fitted_to_probabilities_is_no_accident_of_the_seed():
    harm = changed("12").variables["harm"]
    alone, on_probabilities, on_log_odds = harm["cost"]
    assert harm.loc["fitted to probabilities", "lowest probability"] > 0.025
    assert on_probabilities > 1.1 * alone
    assert on_log_odds == pytest.approx(alone, rel=0.02)


@each_coding
def test_recalibrating_keeps_order_and_ties_with_each_coding_and_exact_0_and_1(coded):
    chances = defined("12").recalibrate(CHANCES.tolist(), coded(TRUTH), pd.Series(CHANCES))
    assert chances == pytest.approx(defined("12").recalibrate(CHANCES, TRUTH, CHANCES))
    assert (np.sign(np.diff(chances)) == np.sign(np.diff(CHANCES))).all()
    assert chances.mean() == pytest.approx(TRUTH.mean())


def test_a_case_gets_the_same_probability_alone_as_in_company():
    new = [0, 1e-30, 0.2, 1 - 1e-12, 1]
    together = defined("12").recalibrate(CHANCES, TRUTH, new)
    alone = [defined("12").recalibrate(CHANCES, TRUTH, [each])[0] for each in new]
    assert together == pytest.approx(alone)
    assert (np.diff(together) >= 0).all()


@pytest.mark.parametrize(
    ("tune", "new"),
    [(TRUTH * 1.0, [0.5]), (CHANCES * 100, [0.5]), (CHANCES, [-0.1]), (CHANCES, [np.nan])],
)
def test_recalibrating_refuses_what_has_no_log_odds(tune, new):
    with pytest.raises(ValueError, match="probabilities from 0 to 1"):
        defined("12").recalibrate(tune, TRUTH, new)


def test_calibrating_ignores_the_scale_and_gives_constant_scores_the_prevalence():
    calibrate = defined("12").calibrate
    usual = calibrate(CHANCES, TRUTH, CHANCES)
    for scores in (CHANCES * 1e-9, CHANCES * 1e9, CHANCES + 1e6):
        assert calibrate(scores, TRUTH, scores) == pytest.approx(usual)
    assert calibrate(np.ones(8), TRUTH, [1.0]) == pytest.approx(TRUTH.mean())
    with pytest.raises(ValueError, match="one class"):
        calibrate(CHANCES, np.zeros(8), CHANCES)


@pytest.mark.parametrize(
    ("centre", "spread", "distort"),
    [
        (-9, 2, lambda x: x),
        (-10, 2.2, lambda x: 2 * x),  # most of these probabilities are below a millionth
        (-9, 2, lambda x: x / 2 - 4),
        (9, 2, lambda x: x),  # it is the negatives that are rare
    ],
)
def test_recalibrating_rare_events_keeps_the_auc_and_a_fixed_limit_does_not(
    centre, spread, distort
):
    lesson, rng = defined("12"), np.random.default_rng(0)
    log_odds = rng.normal(centre, spread, 200_000)
    real, said = expit(log_odds), expit(distort(log_odds))
    labels = rng.random(len(real)) < real
    tune, new = np.split(said, 2)
    tune_labels, new_labels = np.split(labels, 2)
    real, threshold = np.split(real, 2)[1], expit(centre)

    def expected_cost(chances):
        return np.where(chances >= threshold, threshold * (1 - real), (1 - threshold) * real).sum()

    ours = lesson.recalibrate(tune, tune_labels, new)
    limited = lesson.calibrate(
        logit(tune.clip(0.001, 0.999)), tune_labels, logit(new.clip(0.001, 0.999))
    )
    auc = metrics.roc_auc_score(new_labels, new)
    assert metrics.roc_auc_score(new_labels, ours) == pytest.approx(auc, abs=1e-5)
    assert expected_cost(ours) < 1.05 * expected_cost(real)
    assert metrics.roc_auc_score(new_labels, limited) < auc - 0.01
    assert expected_cost(limited) > 1.3 * expected_cost(real)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("brier", lambda y, p: np.mean((p.clip(0.001, 0.999) - y) ** 2)),
        ("threshold_per_case", lambda p, amounts: p.clip(0.001, 0.999) >= 5 / (5 + amounts)),
    ],
)
def test_an_answer_that_limits_the_probabilities_is_refused(name, answer):
    assert exercise(name).check(answer).status == "wrong"
