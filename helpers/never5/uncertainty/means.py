"""A score interval and test for a mean over cases that each have one of a few possible values.

The interval holds each mean at which the constrained maximum-likelihood multinomial passes
Pearson's test. So it allows for a costly kind of error that the sample happens not to hold, which
a t interval cannot. With the values 0 and 1 it is Wilson's interval, and with -1, 0 and 1 it is
Tango's for paired proportions.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from never5.uncertainty.design import INDEPENDENT, Clusters, Design
from never5.uncertainty.intervals import Comparison


def multinomial_mean(
    categories: NDArray[Any],
    values: ArrayLike,
    clusters: Clusters | None = None,
    *,
    of_two_classes: bool = False,
) -> Comparison:
    """`categories` point each case to one of the possible `values`. The test is of a mean of 0."""
    possible = np.ravel(values).astype(float)
    counts = np.bincount(categories, minlength=len(possible))
    design = INDEPENDENT
    if clusters:
        design = clusters.design_for(possible[categories], of_two_classes=of_two_classes)
    z = design.adjusted_critical_value()
    # The upper side of a mean is the lower side of its negative.
    test, mirrored = _LowerScoreTest(possible, counts), _LowerScoreTest(-possible, counts)
    p_value = test.p_value(design) if test.mean > 0 else mirrored.p_value(design)
    return Comparison(test.mean, test.lower_limit(z), -mirrored.lower_limit(z), p_value)


def macro_mean(
    truth: NDArray[np.intp], outcomes: NDArray[Any], lowest: int, clusters: Clusters | None = None
) -> Comparison:
    """The mean over the classes of each one's mean outcome, a whole number from `lowest` to 1.

    This is a stratified mean with equal weights, whose variance is Σ s² / (n K²) over K classes.
    Each pair of a class and an outcome is given a value, such that the plain mean of the cases'
    values has the same estimate and the same variance.
    """
    sizes = np.bincount(truth)
    is_present = sizes > 0
    sizes = sizes[is_present]
    strata = (np.cumsum(is_present) - 1)[truth]
    means = np.bincount(strata, weights=outcomes) / sizes
    possible = np.arange(lowest, 2)
    scales = len(truth) / (len(sizes) * np.sqrt(sizes * np.maximum(sizes - 1, 1)))
    values = means.mean() + scales[:, None] * (possible - means[:, None])
    categories = strata * len(possible) + outcomes - lowest
    _, low, high, p_value = multinomial_mean(categories, values, clusters)
    return Comparison(float(means.mean()), max(low, lowest), min(high, 1), p_value)


class _LowerScoreTest:
    """The score test of a null mean m that is below the sample's mean.

    With values v, observed proportions f and a Lagrange multiplier λ, the constrained
    maximum-likelihood probabilities are f / (1 + λ (v - m)), as in empirical likelihood.
    Pearson's statistic is then n λ (mean - m).

    Both unknowns follow from one number, the `origin` a = m - 1 / λ, which is below every value:

        m = a + 1 / Σ (f / (v - a))        statistic = n (mean - m) / (m - a)

    If no case had the lowest possible value, a can reach it. There a stays, and a lower m moves
    probability to that value.
    """

    def __init__(self, values: NDArray[np.float64], counts: NDArray[np.intp]) -> None:
        self.n = int(counts.sum())
        self.mean = float((values * counts).sum() / self.n)
        self._lowest = float(values.min())
        self._range = float(np.ptp(values))
        self._above_lowest = values[counts > 0] - self._lowest
        self._proportions = counts[counts > 0] / self.n

    def lower_limit(self, z: float) -> float:
        """The null mean at which the statistic is z²."""
        origin = self._solve(lambda a, m: z**2 * (m - a) - self.n * (self.mean - m))
        return (self.n * self.mean + z**2 * origin) / (self.n + z**2)

    def p_value(self, design: Design) -> float:
        """Two-sided, for a null mean of 0."""
        if self.mean == 0:
            return 1.0
        if self._lowest >= 0:  # a mean of 0 would allow no case above 0
            return 0.0
        origin = self._solve(lambda a, m: m)
        return design.p_value(math.sqrt(self.n * self.mean / -origin))

    def _solve(self, equation: Callable[[float, float], float]) -> float:
        """The origin at which `equation(a, m)` is 0. It must rise as the origin falls."""
        from scipy.optimize import brentq

        def residual(log_distance: float) -> float:
            distance = self._range * math.exp(log_distance)
            origin = self._lowest - distance
            harmonic_mean = 1 / float((self._proportions / (self._above_lowest + distance)).sum())
            return equation(origin, origin + harmonic_mean)

        # From 1e-13 to 1e6 ranges below the lowest value. Beyond either, rounding takes over.
        nearest, farthest = -30, 14
        if residual(nearest) >= 0:
            log_distance = nearest
        elif residual(farthest) <= 0:
            log_distance = farthest
        else:
            log_distance = brentq(residual, nearest, farthest)
        return self._lowest - self._range * math.exp(log_distance)
