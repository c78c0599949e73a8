"""A score interval and test for a mean over cases whose values have known bounds.

The interval holds each mean at which the constrained maximum-likelihood multinomial passes
Pearson's test. So it allows for a costly kind of error that the sample happens not to hold, which
a t interval cannot. With the values 0 and 1 it is Wilson's interval, and with -1, 0 and 1 it is
Tango's for paired proportions.
"""

import bisect
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from never5.uncertainty.design import Design
from never5.uncertainty.intervals import Comparison
from never5.uncertainty.sample import Sample

_STEPS = 2**38


def bounded_mean(
    values: NDArray[Any], bounds: ArrayLike, sample: Sample, widening: float = 1
) -> Comparison:
    """`bounds` are the least and the most that a value can be, or such a pair for each class.

    The test is of a mean of 0. `widening` multiplies the standard error.
    """
    mean, possible = sample.mean(values), np.asarray(bounds, float)
    design = sample.design_for(values - mean)
    design = design._replace(design_effect=design.design_effect * widening**2)
    if sample.weights is not None:  # the plain mean of these has the same value and variance
        usual = sample.weights.mean()
        values = mean + (values - mean) * sample.weights / usual
        possible = mean + (possible - mean) * sample.unseen_weights[:, None] / usual
    seen, counts = np.unique(values, return_counts=True)
    seen, counts = np.append(seen, [possible.min(), possible.max()]), np.append(counts, [0, 0])
    # The upper side of a mean is the lower side of its negative.
    test, mirrored = _LowerScoreTest(seen, counts), _LowerScoreTest(-seen, counts)
    p_value = test.p_value(design) if test.mean > 0 else mirrored.p_value(design)
    z = design.adjusted_critical_value()
    return Comparison(mean, test.lower_limit(z), -mirrored.lower_limit(z), p_value)


def macro_mean(outcomes: NDArray[Any], lowest: int, sample: Sample) -> Comparison:
    """The mean over the classes of each one's mean outcome, which lies from `lowest` to 1.

    This is a stratified mean with equal weights, whose variance is Σ s² / (n K²) over K classes.
    Each case is given a value, such that their plain mean has the same estimate and variance.
    """
    is_present, rows = sample.sizes > 0, np.bincount(sample.truth, minlength=sample.classes)
    sizes = np.where(is_present, sample.sizes, np.inf)
    means = sample.by_class(outcomes) / sizes
    estimate = float(means[is_present].mean())
    scales = sample.total / (is_present.sum() * sizes) * np.sqrt(rows / np.maximum(rows - 1, 1))
    values = estimate + scales[sample.truth] * (outcomes - means[sample.truth])
    bounds = estimate + scales[:, None] * ([lowest, 1] - means[:, None])
    _, low, high, p_value = bounded_mean(values, bounds, sample)
    return Comparison(estimate, max(low, lowest), min(high, 1), p_value)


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
        if self.mean <= 1e-12 * self._range:
            return 1.0
        if self._lowest >= 0:  # a mean of 0 would allow no case above 0
            return 0.0
        origin = self._solve(lambda a, m: m)
        return design.p_value(math.sqrt(self.n * self.mean / -origin))

    def _solve(self, equation: Callable[[float, float], float]) -> float:
        """The origin at which `equation(a, m)` is 0. It must rise as the origin falls."""

        def origin_and_mean(step: int) -> tuple[float, float]:
            # From 1e-13 to 1e6 ranges below the lowest value. Beyond either, rounding takes over.
            distance = self._range * math.exp(-30 + 44 * step / _STEPS)
            harmonic_mean = 1 / float((self._proportions / (self._above_lowest + distance)).sum())
            return self._lowest - distance, self._lowest - distance + harmonic_mean

        # Not SciPy's root finder, whose import takes longer than a million rows do.
        step = bisect.bisect_left(range(_STEPS), 0.0, key=lambda at: equation(*origin_and_mean(at)))
        return origin_and_mean(step)[0]
