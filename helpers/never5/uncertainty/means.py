"""A score interval and test for a mean over cases that each have one of a few possible values.

A mean is kept if the likeliest multinomial with that mean passes Pearson's test. So it allows for
a costly kind of error that the sample happens not to hold, which a t interval cannot. With the
values 0 and 1 it is Wilson's interval, and with -1, 0 and 1 it is Tango's for paired shares.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from never5.uncertainty.intervals import Comparison
from never5.uncertainty.luck import INDEPENDENT, Groups, Luck
from never5.uncertainty.roots import boundary


def mean_of(
    kinds: NDArray[Any],
    values: ArrayLike,
    groups: Groups | None = None,
    *,
    of_two_classes: bool = False,
) -> Comparison:
    """`kinds` point each case to one of the possible `values`. The test is of a mean of 0."""
    possible = np.ravel(values).astype(float)
    counts = np.bincount(kinds, minlength=len(possible))
    luck = groups.luck(possible[kinds], of_two_classes=of_two_classes) if groups else INDEPENDENT
    down, up = _Lowering(possible, counts), _Lowering(-possible, counts)
    p_value = (down if down.mean > 0 else up).p_of_zero(luck)
    return Comparison(down.mean, down.end(luck.z()), -up.end(luck.z()), p_value)


def macro_mean_of(
    truth: NDArray[np.intp], steps: NDArray[Any], lowest: int, groups: Groups | None = None
) -> Comparison:
    """The mean over the classes of each class's mean of `steps`, which run from `lowest` to 1."""
    sizes = np.bincount(truth)
    sizes, places = sizes[sizes > 0], (np.cumsum(sizes > 0) - 1)[truth]
    means, possible = np.bincount(places, steps) / sizes, np.arange(lowest, 2)
    # The classes' weights are fixed, so only the spread within each is luck.
    weights = len(truth) / (len(sizes) * np.sqrt(sizes * np.maximum(sizes - 1, 1)))
    values = means.mean() + weights[:, None] * (possible - means[:, None])
    _, low, high, p_value = mean_of(places * len(possible) + steps - lowest, values, groups)
    return Comparison(float(means.mean()), max(low, lowest), min(high, 1), p_value)


class _Lowering:
    """The likeliest multinomials with a lower mean than the sample's.

    Each weighs a value by 1 / (value - pole), for a pole below them all. Once the pole reaches
    the lowest possible value, and no case had it, weight moves to that value.
    """

    def __init__(self, values: NDArray[np.float64], counts: NDArray[np.intp]) -> None:
        self.n, self.floor, self.span = int(counts.sum()), float(values.min()), np.ptp(values)
        self.heights, self.shares = values[counts > 0] - self.floor, counts[counts > 0] / self.n
        self.mean = float((values * counts).sum() / self.n)

    def _pole(self, is_allowed: Callable[[float, float], bool]) -> float:
        """The nearest for which `is_allowed(pole, mean)`."""

        def holds(log_gap: float) -> bool:
            gap = self.span * math.exp(log_gap)
            harmonic = 1 / float((self.shares / (self.heights + gap)).sum())
            return is_allowed(self.floor - gap, self.floor - gap + harmonic)

        return float(self.floor - self.span * math.exp(boundary(holds, 14, -30)))

    def end(self, z: float) -> float:
        pole = self._pole(lambda pole, mean: self.n * (self.mean - mean) <= z**2 * (mean - pole))
        return (self.n * self.mean + z**2 * pole) / (self.n + z**2)

    def p_of_zero(self, luck: Luck) -> float:
        if self.mean == 0 or self.floor >= 0:
            return float(self.mean == 0)
        pole = self._pole(lambda _, mean: mean >= 0)
        return luck.p(math.sqrt(self.n * self.mean / -pole))
