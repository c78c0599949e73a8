"""The report's check of probabilities."""

import numpy as np
import pytest
from scipy import optimize, special
from sklearn.linear_model import LogisticRegression

from never5 import report
from tests.reports import simulations


def sample(n, prevalence):
    return simulations.calibrated(n, prevalence, 0.9, np.random.default_rng(0))


def test_the_slope_and_intercept_are_those_of_logistic_regression():
    y, log_odds = sample(2000, 0.2)
    said = 2 * log_odds + 1
    found = report(y, special.expit(said)).to_dict()["models"][0]["calibration"]
    fit = LogisticRegression(C=1e9, tol=1e-8).fit(said[:, None], y)
    shift = optimize.brentq(lambda a: (y - special.expit(said + a)).sum(), -9, 9)
    assert (found["slope"], found["intercept"]) == pytest.approx((fit.coef_[0, 0], shift), rel=1e-3)


@pytest.mark.parametrize(("n", "prevalence"), [(64, 0.5), (1000, 0.05), (12_000, 0.003)])
@pytest.mark.parametrize("options", [{}, {"miss_cost": 10}])
def test_a_healthy_model_is_seldom_warned_of(n, prevalence, options):
    assert simulations.warning_rate("healthy", n, prevalence, 0.85, 60, **options) < 0.1


@pytest.mark.parametrize("fault", ["tripled", "balanced"])
def test_a_fault_that_matters_is_warned_of(fault):
    assert simulations.warning_rate(fault, 1000, 0.1, 0.85, 30) > 0.9
    assert simulations.many_class_warning_rate(fault, 1000, 20) > 0.9


def test_healthy_probabilities_of_many_classes_are_seldom_warned_of():
    assert simulations.many_class_warning_rate("healthy", 1000, 30) < 0.1


def test_a_small_fault_is_no_warning_however_clear():
    y, log_odds = sample(200_000, 0.2)
    found = report(y, special.expit(1.1 * log_odds)).to_dict()
    assert found["models"][0]["calibration"]["slope"] < 0.93
    assert found["warnings"] == []


def test_certainty_that_is_often_wrong_is_a_fault_but_rounding_is_not():
    y, log_odds = sample(20_000, 0.01)
    chances = special.expit(log_odds)
    assert report(y, chances.round(2)).to_dict()["warnings"] == []
    (warning,) = report(y, np.where(chances > 0.3, 1, chances)).to_dict()["warnings"]
    assert "overconfident" in warning


@pytest.mark.parametrize("zeros", [0.1, 0.5])
def test_probabilities_of_exactly_0_are_not_dropped(zeros):
    y, log_odds = sample(4000, 0.2)
    said = np.where(np.arange(4000) < 4000 * zeros, 0, special.expit(log_odds))
    found = report(y, said).to_dict()
    assert found["models"][0]["calibration"]["slope"] < 0.8
    assert "not calibrated" in found["warnings"][0]


def test_a_bent_curve_is_noticed_though_its_slope_and_level_are_right():
    y, log_odds = sample(5000, 0.5)
    found = report(y, special.expit(simulations.FAULTS["bent"](log_odds, 0.5))).to_dict()
    fit = found["models"][0]["calibration"]
    assert (fit["slope"], fit["intercept"]) == pytest.approx((1, 0), abs=0.15)
    assert "of the cases that get about" in found["warnings"][0]


@pytest.mark.parametrize("is_common", [False, True])
def test_the_bins_are_useful_when_one_class_is_rare(is_common):
    y, log_odds = sample(50_000, 0.003)
    y, log_odds = (~y, -log_odds) if is_common else (y, log_odds)
    result = report(y, special.expit(log_odds))
    bins = result.to_dict()["models"][0]["calibration"]["bins"]
    rare = [each["cases"] * abs(is_common - each["observed"]) for each in bins]
    assert sum(each["cases"] for each in bins) == 50_000
    assert max(each["cases"] for each in bins) < 12_000
    assert sum(count >= 10 for count in rare) >= 5
    assert result._repr_html_().count("<img") == 4
