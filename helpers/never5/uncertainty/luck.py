"""How far luck can move an estimate, for independent rows and for rows that come in groups."""

import functools
import math
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


@functools.cache
def reach(level: float = 0.95, freedom: float = math.inf) -> float:
    """In standard errors. Importing SciPy for the usual case would hold up every first cell."""
    if not 0 < level < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95, not {level!r}.")
    if math.isinf(freedom):
        return NormalDist().inv_cdf((1 + level) / 2)
    from scipy.special import stdtrit

    return float(stdtrit(freedom, (1 + level) / 2))


class Luck(NamedTuple):
    """An estimate's variance over that with independent rows, and its degrees of freedom."""

    inflation: float = 1.0
    freedom: float = math.inf

    def z(self, level: float = 0.95) -> float:
        """What takes the place of 1.96 in a formula that was made for independent rows."""
        return reach(level, self.freedom) * math.sqrt(self.inflation)

    def p(self, distance: float) -> float:
        """Two-sided, for a distance in the standard errors of independent rows."""
        distance = abs(distance) / math.sqrt(self.inflation)
        if math.isinf(self.freedom):
            return math.erfc(distance / math.sqrt(2))
        from scipy.special import stdtr

        return float(2 * stdtr(self.freedom, -distance))

    def discount(self, level: float = 0.95) -> float:
        """What a row is worth, as a share of an independent one."""
        return (reach(level) / self.z(level)) ** 2


INDEPENDENT = Luck()


class Groups:
    """Which group each row belongs to, and its true class. Both are numbered from 0."""

    def __init__(
        self, codes: NDArray[np.intp], truth: NDArray[Any], whole: "Groups | None" = None
    ) -> None:
        self.codes, self.truth, self._whole = codes, truth, whole
        self.count = int(np.count_nonzero(np.bincount(codes)))
        self._sizes_by_class: dict[int, NDArray[np.intp]] = {}

    def among(self, rows: NDArray[Any], *, is_fixed: bool = False) -> "Groups":
        """Unless the rows are fixed beforehand, a whole group could have been among them."""
        codes = self.codes[rows]
        if 10 * len(codes) < self.count:  # or each sum would pass over every absent group
            codes = np.unique(codes, return_inverse=True)[1]
        return Groups(codes, self.truth[rows], None if is_fixed else self)

    def _sizes(self, label: int) -> NDArray[np.intp]:
        if label not in self._sizes_by_class:
            self._sizes_by_class[label] = np.bincount(self.codes[self.truth == label])
        return self._sizes_by_class[label]

    def holding(self, label: int) -> int:
        """How many groups have a row of that class."""
        return int(np.count_nonzero(self._sizes(label)))

    def luck(self, pulls: NDArray[Any], *, of_two_classes: bool = False) -> Luck:
        """For an estimate that is the mean of `pulls`, or moves as that does.

        Summing within groups first gives the cluster-robust variance, which for an AUC is
        Obuchowski's. A sample with few errors says little on how errors bunch, so one more group
        is imagined, in which every row is like the most extreme one.
        """
        if not len(pulls):
            return INDEPENDENT
        count = min(map(self.holding, (0, 1))) if of_two_classes else self.count
        freedom = max(count - 1, 1)
        pulls = pulls - pulls.mean()
        extreme = int(np.abs(pulls).argmax())
        worst = float(pulls[extreme]) ** 2
        if worst < 1e-20 or self.count == 1:
            return Luck(_usual_size(np.bincount(self.codes)), freedom)
        sums = np.bincount(self.codes, pulls)
        together = float(np.square(sums).sum()) * self.count / (self.count - 1)
        together += worst * _usual_size((self._whole or self)._sizes(int(self.truth[extreme])))
        return Luck(max(1.0, together / (float(np.square(pulls).sum()) + worst)), freedom)


def _usual_size(sizes: NDArray[np.intp]) -> float:
    """The size of the group that a row picked at random is in."""
    return float(np.square(sizes).sum() / sizes.sum())
