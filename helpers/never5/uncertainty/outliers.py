"""Which of many slices differ from the rest by more than the number of looks explains."""

from collections.abc import Mapping

import numpy as np

from never5.uncertainty.intervals import Interval


def exact_interval(part: float, whole: float, level: float) -> Interval:
    """Clopper and Pearson's. Far out in the tails, where many looks lead, Wilson's is too short."""
    from scipy.special import betaincinv

    tail = (1 - level) / 2
    low = betaincinv(part, whole - part + 1, tail) if part else 0
    high = betaincinv(part + 1, whole - part, 1 - tail) if part < whole else 1
    return Interval(part / whole, float(low), float(high))


def standing_out(intervals: Mapping[int, Interval], sizes: Mapping[int, int]) -> dict[int, int]:
    """For each slice that stands out, 1 if it is above the rest and -1 if below.

    The intervals must already allow for the looks. Each slice is set against the others' weighted
    mean, with the margins added in squares (Zou and Donner's method). The clearest is then taken
    out, or one poor slice would make all the others look good. Of the last two, the lower is named.
    """
    left, found = list(intervals), {}
    while len(left) > 1:
        value, low, high = np.array([intervals[each] for each in left]).T
        weights = np.array([sizes[each] for each in left], float)
        others = weights.sum() - weights
        gap = value - ((weights * value).sum() - weights * value) / others
        down, up = (value - low) ** 2, (high - value) ** 2
        rest_down, rest_up = (
            ((weights**2 * each).sum() - weights**2 * each) / others**2 for each in (down, up)
        )
        margins = np.where(gap > 0, down + rest_up, up + rest_down)
        clarity = gap**2 / np.maximum(margins, 1e-300)
        place = int(clarity.argmax() if len(left) > 2 else gap.argmin())
        if clarity[place] <= 1:
            break
        found[left.pop(place)] = 1 if gap[place] > 0 else -1
    return found
