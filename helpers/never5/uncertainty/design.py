"""Critical values and p-values, for independent rows and for rows that come in clusters."""

import functools
import math
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


@functools.lru_cache
def critical_value(level: float = 0.95, degrees_of_freedom: float = math.inf) -> float:
    """The two-sided critical value of Student's t, which by default is the normal's 1.96."""
    if not 0 < level < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95, not {level!r}.")
    if math.isinf(degrees_of_freedom):  # importing SciPy would hold up a lesson's first cell
        return NormalDist().inv_cdf((1 + level) / 2)
    from scipy.special import stdtrit

    return float(stdtrit(degrees_of_freedom, (1 + level) / 2))


class Design(NamedTuple):
    """How the sampling design affects one estimate.

    `design_effect` is Kish's: the estimate's variance, over its variance with independent rows.
    """

    design_effect: float = 1.0
    degrees_of_freedom: float = math.inf

    def adjusted_critical_value(self, level: float = 0.95) -> float:
        """t * sqrt(design effect), to replace 1.96 in a formula for independent rows."""
        return critical_value(level, self.degrees_of_freedom) * math.sqrt(self.design_effect)

    def p_value(self, z: float) -> float:
        """Two-sided, for a z statistic that was worked out as if the rows were independent."""
        t = abs(z) / math.sqrt(self.design_effect)
        if math.isinf(self.degrees_of_freedom):
            return math.erfc(t / math.sqrt(2))
        from scipy.special import stdtr

        return float(2 * stdtr(self.degrees_of_freedom, -t))

    def effective_fraction(self, level: float = 0.95) -> float:
        """The effective sample size over the number of rows: (z / t)² / design effect."""
        return (critical_value(level) / self.adjusted_critical_value(level)) ** 2


INDEPENDENT = Design()


def cluster_design(
    totals: NDArray[Any], sizes: NDArray[Any], independent: float, extreme: float, typical: float
) -> Design:
    """The design of an estimate, from the total of its rows' influence values in each cluster.

    `sizes` has a row for each class that the estimate rests on, with each cluster's cases of it.
    `independent` is the sum of the rows' squared influence values.

    The variance is the jackknife's, which leaves out one cluster at a time: a cluster with a share
    h of the cases then moves the estimate by its total over 1 - h. The degrees of freedom are one
    less than (Σn)² / Σn², so clusters of unequal size count as fewer.

    One step is our own. A sample with few errors says little on how errors cluster, so there is
    one more, imaginary, row with the `extreme` influence. It counts `typical` times as a cluster.
    """
    sizes = sizes[sizes.any(axis=1)]
    shares = sizes / sizes.sum(axis=1, keepdims=True)
    leverage = shares.max(axis=0)
    if leverage.max() > 1 - 1e-9:  # one cluster shows no spread, so take its rows as all alike
        return Design(max(1.0, typical), 1)
    count = np.count_nonzero(leverage)
    clustered = np.square(totals / (1 - leverage)).sum() * (count - 1) / count
    effect = (clustered + typical * extreme**2) / (independent + extreme**2)
    effective_count = 1 / np.square(shares).sum(axis=1).max()
    return Design(max(1.0, float(effect)), max(1.0, float(effective_count) - 1))
