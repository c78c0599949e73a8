"""Compare stated probabilities with what happened."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from never5.core.ranking import are_probabilities
from never5.uncertainty.design import INDEPENDENT, Clusters
from never5.uncertainty.intervals import wilson_interval

Numbers = NDArray[np.float64]

_BINS = 10
_EVEN_EDGES = np.linspace(0, 1, _BINS + 1)[1:-1]
_CROWDED = 0.9
_REGRESSION_BINS = 2000


class Bin(NamedTuple):
    cases: int
    probability: float
    observed: float
    interval: tuple[float, float]


def reliability_bins(
    target: NDArray[np.bool_],
    probabilities: Numbers,
    edges: Numbers = _EVEN_EDGES,
    clusters: Clusters | None = None,
) -> list[Bin]:
    """By default those of scikit-learn's `calibration_curve`, with counts and Wilson intervals."""
    if not are_probabilities(probabilities):
        raise ValueError(
            f"Probabilities lie from 0 to 1, but these run from {probabilities.min():g} to "
            f"{probabilities.max():g}."
        )
    places = edges.searchsorted(probabilities)
    cases = np.bincount(places)
    positives = np.bincount(places, weights=target)
    expected = np.bincount(places, weights=probabilities)
    bins = []
    for place in np.flatnonzero(cases):
        design = INDEPENDENT
        if clusters:
            rows = np.flatnonzero(places == place)
            design = clusters.subset(rows).design_for(target[rows])
        n = int(cases[place])
        observed, low, high = wilson_interval(positives[place], n, design.adjusted_critical_value())
        bins.append(Bin(n, float(expected[place] / n), observed, (low, high)))
    return bins


def are_crowded(probabilities: Numbers) -> bool:
    """Whether the first or last of ten even bins would hold nearly every case."""
    in_first = np.count_nonzero(probabilities <= _EVEN_EDGES[0])
    in_last = np.count_nonzero(probabilities > _EVEN_EDGES[-1])
    return bool(max(in_first, in_last) > _CROWDED * len(probabilities))


def useful_edges(probabilities: Numbers) -> Numbers:
    """Even ones, unless crowded. Then the bins share out the cases and the variance p (1 - p).

    By cases alone most bins would hold no positive, and by variance alone one would hold nearly
    every case.
    """
    if not are_crowded(probabilities):
        return _EVEN_EDGES
    ordered = np.sort(probabilities)
    variances = ordered * (1 - ordered)
    cumulative = np.cumsum(variances + variances.mean())
    return np.unique(ordered[cumulative.searchsorted(_EVEN_EDGES * cumulative[-1])])


class Recalibration(NamedTuple):
    """The calibration intercept and slope, each NaN if the cases do not settle it.

    `intercept` is a in logit P(positive) = a + logit p, and is tested against 0. `slope` is b in
    logit P(positive) = a + b logit p, and is tested against 1. Both are likelihood-ratio tests.
    """

    intercept: float = math.nan
    intercept_p: float = math.nan
    slope: float = math.nan
    slope_p: float = math.nan


def recalibration(
    target: NDArray[np.bool_], probabilities: Numbers, clusters: Clusters | None = None
) -> Recalibration:
    """Cox's logistic recalibration. Probabilities of 0 and 1 have no log odds, and are left out."""
    from scipy.special import expit, logit

    kept = (probabilities > 0) & (probabilities < 1)
    if not kept.any():
        return Recalibration()
    if not kept.all():
        target, probabilities = target[kept], probabilities[kept]
        clusters = clusters.subset(kept) if clusters else None
    log_odds = logit(probabilities).clip(-40, 40)
    regression = _BinnedLogisticRegression(target, log_odds)
    as_given = regression.log_likelihood(0, 1)

    # Each test's design effect is that of its score contributions.
    design = clusters.design_for(target - probabilities) if clusters else INDEPENDENT
    if target.all() or not target.any():  # an infinite intercept fits perfectly
        return Recalibration(intercept_p=design.p_value(_root_deviance(0, as_given)), slope_p=1.0)
    intercept = regression.fit_intercept()
    with_intercept = regression.log_likelihood(intercept, 1)
    intercept_p = design.p_value(_root_deviance(with_intercept, as_given))

    if regression.is_separated():  # a steeper slope always fits better
        return Recalibration(intercept, intercept_p, slope_p=1.0)
    slope, with_slope = regression.fit_slope()
    if clusters:
        fitted = expit(log_odds + intercept)
        centre = np.average(log_odds, weights=fitted * (1 - fitted) + 1e-300)
        design = clusters.design_for((target - fitted) * (log_odds - centre))
    slope_p = design.p_value(_root_deviance(with_slope, with_intercept))
    return Recalibration(intercept, intercept_p, slope, slope_p)


def _root_deviance(full: float, reduced: float) -> float:
    """The z of a likelihood-ratio test of one parameter, from the two log likelihoods."""
    return math.sqrt(max(2 * (full - reduced), 0))


class _BinnedLogisticRegression:
    """A logistic regression on the log odds, with the cases in narrow bins so that it is quick."""

    def __init__(self, target: NDArray[np.bool_], log_odds: Numbers) -> None:
        bins_per_unit = _REGRESSION_BINS / (np.ptp(log_odds) or 1)
        places = ((log_odds - log_odds.min()) * bins_per_unit).astype(np.intp)
        cases = np.bincount(places)
        is_filled = cases > 0
        self.cases = cases[is_filled]
        self.positives = np.bincount(places, weights=target)[is_filled]
        self.negatives = self.cases - self.positives
        self.x = np.bincount(places, weights=log_odds)[is_filled] / self.cases

    def log_likelihood(self, intercept: float, slope: float) -> float:
        return self._log_likelihood(intercept + slope * self.x)

    def is_separated(self) -> bool:
        """Whether the classes fail to overlap, so that the slope has no finite estimate."""
        positives, negatives = self.x[self.positives > 0], self.x[self.negatives > 0]
        return bool(positives.min() >= negatives.max() or negatives.min() >= positives.max())

    def fit_intercept(self) -> float:
        """With a slope of 1, the intercept at which as many positives are expected as were seen."""
        from scipy.optimize import brentq

        def score(intercept: float) -> float:
            return float(self._residuals(intercept + self.x).sum())

        # At one end every fitted probability is below the prevalence, and at the other above it.
        base = self._base_log_odds()
        return float(brentq(score, base - self.x.max() - 1, base - self.x.min() + 1))

    def fit_slope(self) -> tuple[float, float]:
        """The maximum-likelihood slope, with a free intercept, and its log likelihood."""
        from scipy.optimize import minimize
        from scipy.special import expit

        # Standardised, so that one tolerance suits log odds of any spread.
        spread = self.x.std()
        columns = np.column_stack([np.ones(len(self.x)), (self.x - self.x.mean()) / spread])

        def information(coefficients: Numbers) -> Numbers:
            fitted = expit(columns @ coefficients)
            return np.asarray(columns.T * (self.cases * fitted * (1 - fitted)) @ columns)

        result = minimize(
            lambda coefficients: -self._log_likelihood(columns @ coefficients),
            x0=[self._base_log_odds(), 0.0],
            jac=lambda coefficients: -columns.T @ self._residuals(columns @ coefficients),
            hess=information,
            method="trust-exact",
            options={"gtol": 1e-10},
        )
        return float(result.x[1] / spread), float(-result.fun)

    def _base_log_odds(self) -> float:
        return math.log(self.positives.sum() / self.negatives.sum())

    def _log_likelihood(self, linear: Numbers) -> float:
        return float((self.positives * linear - self.cases * np.logaddexp(0, linear)).sum())

    def _residuals(self, linear: Numbers) -> Numbers:
        """Positives seen less those expected, in a form that stays exact far out in the tails."""
        from scipy.special import expit

        return np.asarray(self.positives * expit(-linear) - self.negatives * expit(linear))
