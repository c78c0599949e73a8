"""Lesson 19's methods, against other libraries and by simulation, and its loans exercise."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from sklearn.calibration import calibration_curve
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from never5 import data_path, report
from never5.exercises import exercise
from tests.authoring.defined import defined

lesson = defined("19")


def made_up(size, *, slope=1.0, shift=0.0, seed=0):
    """Labels, and probabilities whose log-odds need that slope and then that shift."""
    rng = np.random.default_rng(seed)
    log_odds = rng.normal(-1.7, 1.1, size)
    return rng.random(size) < expit(log_odds), expit((log_odds - shift) / slope)


@pytest.fixture(scope="module")
def survey():
    """The labels to check on, and a function that gives a model's probabilities for them."""
    table = pd.read_csv(data_path("survey.csv"))
    X, y = table[["age", "bmi", "waist_cm", "systolic"]].to_numpy(), table["diabetes"].to_numpy()
    return y[1::2] == 1, lambda model: lesson.chances_from(model, X[::2], y[::2], X[1::2])


@pytest.mark.extra("dcurves")
def test_net_benefit_is_that_of_dcurves(survey):
    from dcurves import dca

    truth, chances_of = survey
    chances = chances_of(LogisticRegression(class_weight={0: 1, 1: 4}))
    data = pd.DataFrame({"truth": truth.astype(int), "model": chances})
    theirs = dca(data, "truth", ["model"], thresholds=[0.05, 0.1, 0.2, 0.35])
    plans = {"model": chances, "all": np.ones(len(truth)), "none": np.zeros(len(truth))}
    ours = [lesson.net_benefit(truth, plans[r.model], r.threshold) for r in theirs.itertuples()]
    assert len(ours) == 12
    assert ours == pytest.approx(list(theirs["net_benefit"]))
    (spared,) = theirs.query("model == 'model' and threshold == 0.1")["net_intervention_avoided"]
    assert 9 * lesson.gain_over_all(truth, chances) == pytest.approx(spared)


@pytest.mark.extra("statsmodels")
@pytest.mark.parametrize(("slope", "shift"), [(1, 0), (0.5, -0.8), (1.6, 0), (1, -np.log(4))])
def test_slope_and_intercept_are_those_of_statsmodels_and_the_report(slope, shift):
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM

    truth, chances = made_up(1500, slope=slope, shift=shift)
    ones, log_odds = np.ones(len(truth)), logit(chances)
    line = GLM(truth * 1.0, np.c_[ones, log_odds], Binomial()).fit()
    ours = lesson.slope_with_interval(truth, chances)
    assert ours == pytest.approx([line.params[1], *line.conf_int()[1]], abs=1e-3)

    (intercept,) = GLM(truth * 1.0, ones, Binomial(), offset=log_odds).fit().params
    assert lesson.level(truth, lesson.undo(chances, np.exp(-intercept))) == pytest.approx(1)

    said = report(truth, chances).to_dict()["models"][0]["calibration"]
    assert [said["slope"], said["intercept"]] == pytest.approx([ours[0], intercept], abs=1e-3)
    assert said["observed"] / said["mean_probability"] == pytest.approx(
        lesson.level(truth, chances)
    )


@pytest.mark.parametrize(("miss", "alarm"), [(9, 1), (35, 5)])
def test_the_reports_saving_over_the_cost_of_a_miss_is_the_gain(miss, alarm):
    truth, chances = made_up(600)
    result = report(truth, chances, miss_cost=miss, alarm_cost=alarm).to_dict()
    implied = result["models"][0]["at_implied"]
    assert implied["saving"]["over"] == "always yes"
    gain = lesson.gain_over_all(truth, chances, implied["threshold"])
    assert implied["saving"]["amount"] / miss == pytest.approx(gain * len(truth))


@pytest.mark.parametrize("bins", [5, 10, 50])
def test_ece_is_the_mean_gap_in_scikit_learns_diagram(bins):
    truth, chances = made_up(800, slope=0.5)
    seen, said = calibration_curve(truth, chances, n_bins=bins)
    sizes, _ = np.histogram(chances, bins, (0, 1))
    expected = np.average(abs(seen - said), weights=sizes[sizes > 0])
    assert lesson.ece(truth, chances, bins) == pytest.approx(expected)


def test_the_slopes_interval_covers():
    found = [lesson.slope_with_interval(*made_up(600, slope=0.5, seed=n)) for n in range(120)]
    assert 0.9 <= np.mean([low <= 0.5 <= high for _, low, high in found]) <= 0.99


def test_the_bootstraps_intervals_are_the_middle_of_fresh_samples():
    """One interval costs as much as a thousand samples, so this checks width, not coverage."""
    samples = [made_up(1200, seed=seed) for seed in range(1000)]
    for measure in (lesson.level, lesson.gain_over_all):
        width = np.ptp(np.quantile([measure(*each) for each in samples], [0.025, 0.975]))
        found = [lesson.with_interval(measure, *each) for each in samples[:2]]
        assert all(low < estimate < high for estimate, low, high in found)
        assert [high - low for _, low, high in found] == pytest.approx([width] * 2, rel=0.15)


def test_a_calibrated_model_loses_to_neither_plan():
    truth, chances = made_up(100_000)
    for threshold in (0.05, 0.2, 0.35):
        assert lesson.net_benefit(truth, chances, threshold) > 0
        assert lesson.gain_over_all(truth, chances, threshold) > 0


def test_undoing_a_weight_suits_logistic_regression_and_overshoots_on_a_forest(survey):
    truth, chances_of = survey
    weight = {0: 1, 1: 4}
    undone = lesson.undo(chances_of(LogisticRegression(class_weight=weight)), 4)
    assert abs(undone - chances_of(LogisticRegression())).mean() < 0.01
    forest = chances_of(RandomForestClassifier(20, class_weight=weight, random_state=42))
    assert lesson.level(truth, lesson.undo(forest.clip(0, 0.999), 4)) > 1.2


@pytest.fixture(scope="module")
def loans():
    table = pd.read_csv(data_path("loans.csv"))
    columns = [
        table["seniority"],
        table["amount"] / table["price"],
        table["records"] == "yes",
        table["job"] == "partime",
    ]
    return np.column_stack(columns).astype(float), (table["status"] == "bad").to_numpy()


SCORECARD = np.array([-0.08, 2.7, 1.8, 1.0]), -1.8


def test_the_scorecard_is_a_weighted_fit_to_the_first_half_rounded(loans):
    X, bad = loans
    assert len(bad) == 2 * 2226
    fit = LogisticRegression(class_weight={0: 1, 1: 3}).fit(X[:2226], bad[:2226])
    assert [*fit.coef_[0], *fit.intercept_] == pytest.approx(np.r_[SCORECARD], rel=0.05)


def test_the_loans_answer_and_each_mistake_follow_from_the_table(loans):
    X, bad = (each[2226:] for each in loans)
    said = expit(X @ SCORECARD[0] + SCORECARD[1])
    undone = lesson.undo(said, 3)
    assert abs(undone - 0.2).min() > 1e-6  # so no rounding can change a count

    def total(flagged, price=0.25):
        return (flagged & bad).sum() - price * (flagged & ~bad).sum()

    everyone, flagged = np.ones(len(bad), bool), undone >= 0.2
    right = total(flagged) - total(everyone)
    question = exercise("worth_reviewing_loans")
    assert question.check(right).status == "correct"
    counts = [(rows & kind).sum() for rows in (flagged, everyone) for kind in (bad, ~bad)]
    assert question.solution_code() == "answer = ({} - {} / 4) - ({} - {} / 4)".format(*counts)

    mistakes = {
        "face value": total(said >= 0.2) - total(everyone),
        "lead over reviewing none": total(flagged),
        "and then take off": total(said >= 0.2),
        "How far above": total(everyone),
        "not the probability": total(said / 3 >= 0.2) - total(everyone),
        "cut the odds": total(said / (1 - said) / 3 >= 0.2) - total(everyone),
        "by 3 again": total(lesson.undo(said, 1 / 3) >= 0.2) - total(everyone),
        "at 0.5": total(said >= 0.5) - total(everyone),
        "upside down": total(flagged, 4) - total(everyone, 4),
        "threshold's odds": total(flagged, 0.2) - total(everyone, 0.2),
        "for each loan": right / len(bad),
        "for 100 loans": 100 * right / len(bad),
    }
    assert list(mistakes.values()) == pytest.approx([value for value, _ in question._mistakes])
    for words, value in mistakes.items():
        assert words in question.check(value).message
