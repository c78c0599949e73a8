"""Which of many slices differ from the rest, allowing for multiple comparisons."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from never5.uncertainty.intervals import Interval


def outlying_slices(intervals: Sequence[Interval], sizes: Sequence[float]) -> dict[int, int]:
    """By its position, 1 for each slice that is significantly above the rest and -1 for below.

    The intervals must already be at Bonferroni's level. Each slice is set against the others'
    weighted mean by Zou and Donner's method of variance estimates recovery (MOVER): the margin of
    a difference is the root of the sum of the squared margins that face each other.

    It is a step-down procedure. The most significant slice is taken out and the rest are tested
    again, or one poor slice would make all the others look good. Of the last two, the lower is
    named.
    """
    remaining = list(range(len(intervals)))
    outliers = {}
    while len(remaining) > 1:
        estimate, low, high = np.array([intervals[each] for each in remaining]).T
        weights = np.array([sizes[each] for each in remaining], float)
        rest_weight = _sum_of_others(weights)
        difference = estimate - _sum_of_others(weights * estimate) / rest_weight

        below, above = (estimate - low) ** 2, (high - estimate) ** 2
        rest_below = _sum_of_others(weights**2 * below) / rest_weight**2
        rest_above = _sum_of_others(weights**2 * above) / rest_weight**2
        squared_margin = np.where(difference > 0, below + rest_above, above + rest_below)
        # Above 1, the interval of the difference leaves out 0.
        squared_ratio = difference**2 / np.maximum(squared_margin, 1e-300)

        place = int(squared_ratio.argmax() if len(remaining) > 2 else difference.argmin())
        if squared_ratio[place] <= 1:
            break
        outliers[remaining.pop(place)] = 1 if difference[place] > 0 else -1
    return outliers


def _sum_of_others(values: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(values.sum() - values)
