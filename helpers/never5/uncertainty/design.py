"""Critical values and p-values, for independent rows and for rows that come in clusters."""

import functools
import math
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


@functools.cache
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


class Clusters:
    """Which cluster each row belongs to, and its true class. Both are numbered from 0.

    The report calls a cluster a group. `parent` has the rows from which these were picked.
    """

    def __init__(
        self, codes: NDArray[np.intp], truth: NDArray[Any], parent: "Clusters | None" = None
    ) -> None:
        self.codes = codes
        self.truth = truth
        self.count = int(np.count_nonzero(np.bincount(codes)))
        self._parent = parent
        self._sizes_by_class: dict[int, NDArray[np.intp]] = {}

    def subset(self, rows: NDArray[Any], *, is_fixed: bool = False) -> "Clusters":
        """Unless the rows are fixed beforehand, a whole cluster could have been among them."""
        codes = self.codes[rows]
        if 10 * len(codes) < self.count:  # or each sum would pass over every absent cluster
            _, codes = np.unique(codes, return_inverse=True)
        return Clusters(codes, self.truth[rows], None if is_fixed else self)

    def count_with_class(self, label: int) -> int:
        """How many clusters have a row of that class."""
        return int(np.count_nonzero(self._sizes_in_class(label)))

    def design_for(self, influence: NDArray[Any], *, of_two_classes: bool = False) -> Design:
        """The design effect of an estimate, from each row's influence value, in any unit.

        The cluster-robust (sandwich) variance is G / (G - 1) times the sum of the squared totals
        of the G clusters. For an AUC it is Obuchowski's. With independent rows the variance is the
        sum of the squared influence values. The design effect is their ratio, and at least 1.

        One step is our own. A sample with few errors says little on how errors cluster, so each
        sum gets one more observation like the most extreme row. In the first it counts as often
        as a typical cluster has rows of that class.

        There are G - 1 degrees of freedom. For an estimate that rests on each `of_two_classes`,
        only the clusters of the rarer class count.
        """
        if len(influence) == 0:
            return INDEPENDENT
        count = self.count
        if of_two_classes:
            count = min(self.count_with_class(0), self.count_with_class(1))
        degrees_of_freedom = max(count - 1, 1)

        influence = influence - influence.mean()
        extreme_row = int(np.abs(influence).argmax())
        largest_square = float(influence[extreme_row]) ** 2
        if largest_square < 1e-20 or self.count == 1:
            # There is no spread to go on, so assume an intraclass correlation of 1.
            return Design(_weighted_mean_size(np.bincount(self.codes)), degrees_of_freedom)

        totals = np.bincount(self.codes, weights=influence)
        clustered = float(np.square(totals).sum()) * self.count / (self.count - 1)
        independent = float(np.square(influence).sum())
        sizes = (self._parent or self)._sizes_in_class(int(self.truth[extreme_row]))
        clustered += largest_square * _weighted_mean_size(sizes)
        independent += largest_square
        return Design(max(1.0, clustered / independent), degrees_of_freedom)

    def _sizes_in_class(self, label: int) -> NDArray[np.intp]:
        if label not in self._sizes_by_class:
            self._sizes_by_class[label] = np.bincount(self.codes[self.truth == label])
        return self._sizes_by_class[label]


def _weighted_mean_size(sizes: NDArray[np.intp]) -> float:
    """The mean size of the cluster that a row picked at random is in."""
    return float(np.square(sizes).sum() / sizes.sum())
