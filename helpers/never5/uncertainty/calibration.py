"""Compare stated probabilities with what happened."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from never5.core.ranking import are_probabilities
from never5.uncertainty.intervals import share_interval
from never5.uncertainty.luck import INDEPENDENT, Groups
from never5.uncertainty.roots import boundary

Numbers = NDArray[np.float64]

_BINS = 10
_EVEN_EDGES = np.linspace(0, 1, _BINS + 1)[1:-1]
_CROWDED = 0.9
_MOST_STEPS = 50


class Bin(NamedTuple):
    cases: int
    probability: float
    observed: float
    interval: tuple[float, float]


def reliability_bins(
    target: NDArray[np.bool_],
    chances: Numbers,
    edges: Numbers = _EVEN_EDGES,
    groups: Groups | None = None,
) -> list[Bin]:
    """By default those of scikit-learn's `calibration_curve`, with the counts that it omits."""
    if not are_probabilities(chances):
        raise ValueError(
            f"Probabilities lie from 0 to 1, but these run from {chances.min():g} to "
            f"{chances.max():g}."
        )
    places, bins = edges.searchsorted(chances), []
    sums = (np.bincount(places, weights) for weights in (None, target, chances))
    for place, (cases, positives, said) in enumerate(zip(*sums, strict=True)):
        if cases:
            luck = INDEPENDENT
            if groups:
                rows = np.flatnonzero(places == place)
                luck = groups.among(rows).luck(target[rows])
            seen = share_interval(positives, cases, luck.z())
            bins.append(Bin(int(cases), float(said / cases), seen.estimate, seen[1:]))
    return bins


def are_crowded(chances: Numbers) -> bool:
    """Whether the first or last of ten even bins would hold nearly every case."""
    in_ends = np.count_nonzero(chances <= _EVEN_EDGES[0]), np.count_nonzero(chances > 0.9)
    return bool(max(in_ends) > _CROWDED * len(chances))


def useful_edges(chances: Numbers) -> Numbers:
    """Even ones, unless crowded. Then the bins share out the cases and the expected surprises.

    By cases alone most bins would hold no positive, and by surprises alone one would hold nearly
    every case.
    """
    if not are_crowded(chances):
        return _EVEN_EDGES
    ordered = np.sort(chances)
    doubt = ordered * (1 - ordered)
    progress = np.cumsum(doubt + doubt.mean())
    return np.unique(ordered[progress.searchsorted(_EVEN_EDGES * progress[-1])])


class Recalibration(NamedTuple):
    """What the log odds would need: `intercept` added, or to be multiplied by `slope`.

    Each has the p of a likelihood-ratio test of 0, and of 1. Either is NaN if the cases do not
    settle it.
    """

    intercept: float = math.nan
    intercept_p: float = math.nan
    slope: float = math.nan
    slope_p: float = math.nan


def recalibration(
    target: NDArray[np.bool_], chances: Numbers, groups: Groups | None = None
) -> Recalibration:
    """Probabilities of exactly 0 and 1 have no log odds, and are left out."""
    if not (unsure := (chances > 0) & (chances < 1)).all():
        target, chances = target[unsure], chances[unsure]
        groups = groups and groups.among(unsure)
    if not len(target):
        return Recalibration()
    log_odds = np.log(chances / (1 - chances)).clip(-40, 40)
    pooled = _Pooled(target, log_odds)
    intercept = boundary(lambda shift: pooled.surplus(shift) > 0, -50, 50)
    slope, best = pooled.line(intercept)
    as_given, shifted = pooled.likelihood(0, 1), pooled.likelihood(intercept, 1)
    level_luck = slope_luck = INDEPENDENT
    if groups:
        level_luck, moved = groups.luck(target - chances), _chance(log_odds + intercept)
        centre = np.average(log_odds, weights=moved * (1 - moved) + 1e-300)
        slope_luck = groups.luck((target - moved) * (log_odds - centre))
    return Recalibration(
        intercept if 0 < target.sum() < len(target) else math.nan,
        level_luck.p(math.sqrt(max(2 * (shifted - as_given), 0))),
        slope,
        slope_luck.p(math.sqrt(max(2 * (best - shifted), 0))),
    )


def _chance(log_odds: Numbers) -> Numbers:
    return np.asarray(1 / (1 + np.exp(-log_odds.clip(-700, 700))))


class _Pooled:
    """A logistic regression on one column, with cases pooled in fine steps so that it is quick."""

    def __init__(self, target: NDArray[np.bool_], log_odds: Numbers) -> None:
        steps = ((log_odds - log_odds.min()) * (2000 / (np.ptp(log_odds) or 1))).astype(np.intp)
        cases, found, sums = (np.bincount(steps, each) for each in (None, target, log_odds))
        self.cases, self.found = cases[cases > 0], found[cases > 0]
        self.x = sums[cases > 0] / self.cases

    def surplus(self, shift: float) -> float:
        """Positives beyond those expected."""
        return float((self.found - self.cases * _chance(self.x + shift)).sum())

    def likelihood(self, intercept: float, slope: float) -> float:
        fitted = intercept + slope * self.x
        return float((self.found * fitted - self.cases * np.logaddexp(0, fitted)).sum())

    def line(self, intercept: float) -> tuple[float, float]:
        """The best slope and its log likelihood, by Newton's method from a flat line."""
        positives, negatives = self.x[self.found > 0], self.x[self.found < self.cases]
        if not (len(positives) and len(negatives)) or not (
            positives.min() < negatives.max() and negatives.min() < positives.max()
        ):  # the classes do not overlap, so steeper is always better
            return math.nan, self.likelihood(intercept, 1)
        design = np.c_[np.ones(len(self.x)), self.x]
        line = np.array([math.log(self.found.sum() / (self.cases - self.found).sum()), 0.0])
        for _ in range(_MOST_STEPS):
            fitted = _chance(design @ line)
            curvature = design.T * (self.cases * fitted * (1 - fitted)) @ design
            step = np.linalg.pinv(curvature) @ design.T @ (self.found - self.cases * fitted)
            before = self.likelihood(*line)
            while self.likelihood(*line + step) < before:
                step /= 2
            line += step
            if np.abs(step).max() < 1e-6:
                break
        return float(line[1]), self.likelihood(*line)
