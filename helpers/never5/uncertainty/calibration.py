"""Compare stated probabilities with what happened."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from never5.core.ranking import are_probabilities
from never5.uncertainty.design import Design
from never5.uncertainty.sample import Sample
from never5.uncertainty.shares import Share, rows_by, share_of

Numbers = NDArray[np.float64]

_BINS = 10
_EVEN_EDGES = np.linspace(0, 1, _BINS + 1)[1:-1]
_CROWDED = 0.9
_REGRESSION_BINS = 2000
_FEWEST_BINS_PER_UNIT = 50  # of log odds, or one probability of 1e-300 would widen every bin
_ROUNDED_AWAY = 0.005  # the most that a probability written as 0 can have been


class Bin(NamedTuple):
    probability: float
    observed: Share

    @property
    def cases(self) -> float:
        return float(self.observed.part + self.observed.rest)


def reliability_bins(
    events: NDArray[np.bool_], probabilities: Numbers, sample: Sample, is_balanced: bool = False
) -> list[Bin]:
    """By default those of scikit-learn's `calibration_curve`."""
    if not are_probabilities(probabilities):
        raise ValueError(
            f"Probabilities lie from 0 to 1, but these run from {probabilities.min():g} to "
            f"{probabilities.max():g}."
        )
    bins, edges = [], _balanced_edges(probabilities) if is_balanced else _EVEN_EDGES
    for rows in filter(len, rows_by(edges.searchsorted(probabilities), len(edges) + 1)):
        inside = sample.subset(rows)
        bins.append(Bin(inside.mean(probabilities[rows]), share_of(events[rows], inside)))
    return bins


def goodness_of_fit(bins: list[Bin], design: Design) -> float:
    """The p-value of the deviance between what the bins said and what happened in them.

    One cluster may move every bin, so `design` is that of all the cases together.
    """
    from scipy.special import chdtrc, rel_entr

    deviance = 0.0
    for said, observed in bins:
        (seen, rows), chance = observed.rows(), observed.unscaled(said)
        gap = rel_entr([seen, rows - seen], [rows * chance, rows * (1 - chance)]).sum()
        deviance += 2 * gap
    return float(chdtrc(len(bins), deviance * design.effective_fraction()))


def are_crowded(probabilities: Numbers, sample: Sample) -> bool:
    """Whether the first or last of ten even bins would hold nearly every case."""
    ends = probabilities <= _EVEN_EDGES[0], probabilities > _EVEN_EDGES[-1]
    return max(map(sample.mean, ends)) > _CROWDED


def _balanced_edges(probabilities: Numbers) -> Numbers:
    """The bins share out both the cases and the variance p (1 - p).

    By cases alone most bins would hold no positive, and by variance alone one would hold nearly
    every case.
    """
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


def unrounded(events: NDArray[np.bool_], probabilities: Numbers, sample: Sample) -> Numbers:
    """Exactly 0 or 1 has no log odds. It may be rounded, so read it as kindly as that allows.

    That is as the share that did happen there, but no more than halfway to the next probability.
    """
    for certainty, inwards in [(0, 1), (1, -1)]:
        if (is_certain := probabilities == certainty).any():
            nearest = np.abs(probabilities[~is_certain] - certainty).min(initial=1)
            wrong = sample.mean(is_certain & (events != certainty)) / sample.mean(is_certain)
            gap = max(min(wrong, nearest / 2, _ROUNDED_AWAY), 1e-12)
            probabilities = np.where(is_certain, certainty + inwards * gap, probabilities)
    return probabilities


def recalibration(
    events: NDArray[np.bool_], probabilities: Numbers, sample: Sample
) -> Recalibration:
    """Cox's logistic recalibration, of probabilities that are above 0 and below 1."""
    log_odds = np.log(probabilities / (1 - probabilities))
    regression = _BinnedLogisticRegression(events, log_odds, sample)
    as_given = regression.log_likelihood(regression.x)
    if events.all() or not events.any():  # an infinite intercept fits perfectly
        p_value = _p_value(-as_given, events - probabilities, sample)
        return Recalibration(intercept_p=p_value, slope_p=1.0)
    (intercept,), with_intercept = regression.fit(has_slope=False)
    residuals = events - probabilities
    intercept_p = _p_value(with_intercept - as_given, residuals, sample)
    if regression.is_separated():  # a steeper slope always fits better
        return Recalibration(intercept, intercept_p, slope_p=1.0)
    (_, slope), with_slope = regression.fit(has_slope=True)
    fitted = _expit(log_odds + intercept)
    centre = np.average(log_odds, weights=sample.weighted(fitted * (1 - fitted)) + 1e-300)
    slope_p = _p_value(with_slope - with_intercept, (events - fitted) * (log_odds - centre), sample)
    return Recalibration(intercept, intercept_p, slope, slope_p)


def _p_value(gain: float, scores: Numbers, sample: Sample) -> float:
    """The likelihood-ratio test of one parameter, from each case's contribution to its score.

    The likelihood takes a row for as many cases as its weight, which Rao and Scott's step undoes.
    """
    squares = scores**2 + 1e-300
    usual_weight = sample.mean(sample.weighted(squares)) / sample.mean(squares)
    z = math.sqrt(max(2 * gain / usual_weight, 0))
    return sample.design_for(scores - sample.mean(scores)).p_value(z)


def _expit(log_odds: Numbers) -> Numbers:
    return np.asarray(1 / (1 + np.exp(-log_odds.clip(-700, 700))))


class _BinnedLogisticRegression:
    """A logistic regression on the log odds, with the cases in narrow bins so that it is quick.

    It does without SciPy, whose import alone would add half to the time of a report.
    """

    def __init__(self, events: NDArray[np.bool_], log_odds: Numbers, sample: Sample) -> None:
        bins_per_unit = max(_REGRESSION_BINS / (np.ptp(log_odds) or 1), _FEWEST_BINS_PER_UNIT)
        places = ((log_odds - log_odds.min()) * bins_per_unit).astype(np.intp)
        cases = np.bincount(places, sample.weights)
        is_filled = cases > 0
        self.cases = cases[is_filled]
        self.positives = np.bincount(places, sample.weighted(events))[is_filled]
        self.x = np.bincount(places, sample.weighted(log_odds))[is_filled] / self.cases

    def log_likelihood(self, linear: Numbers) -> float:
        return float((self.positives * linear - self.cases * np.logaddexp(0, linear)).sum())

    def is_separated(self) -> bool:
        """Whether the classes fail to overlap, so that the slope has no finite estimate."""
        positives, negatives = self.x[self.positives > 0], self.x[self.positives < self.cases]
        return bool(positives.min() >= negatives.max() or negatives.min() >= positives.max())

    def fit(self, has_slope: bool) -> tuple[list[float], float]:
        """The coefficients and their log likelihood, by Newton's method. A slope left out is 1."""
        ones = np.ones((len(self.x), 1))
        columns = np.column_stack([ones, self.x - self.x.mean()]) if has_slope else ones
        offset = 0 if has_slope else self.x
        coefficients = np.zeros(columns.shape[1])
        for _ in range(100):
            linear = offset + columns @ coefficients
            fitted, reached = _expit(linear), self.log_likelihood(linear)
            information = columns.T * (self.cases * fitted * _expit(-linear)) @ columns
            score = columns.T @ (self.positives - self.cases * fitted)
            step = np.linalg.pinv(information) @ score
            while self.log_likelihood(linear + columns @ step) < reached:  # it overshot
                step /= 2
            coefficients += step
            if np.abs(columns @ step).max() < 1e-9:
                break
        return coefficients.tolist(), reached
