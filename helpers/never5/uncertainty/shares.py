"""The shares of a confusion matrix, with intervals that allow for weights and clusters."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from never5.core.measures import Numbers, share
from never5.uncertainty.design import INDEPENDENT, Design, cluster_design
from never5.uncertainty.intervals import (
    Interval,
    clopper_pearson_interval,
    wilson_interval,
    wilson_limits,
)
from never5.uncertainty.sample import Sample, typical_size, usual_weight

TN, FP, FN, TP = range(4)
# The cells that count for each share, and those that count against it.
_CELLS = {
    "accuracy": ([TN, TP], [FP, FN]),
    "precision": ([TP], [FP]),
    "recall": ([TP], [FN]),
    "specificity": ([TN], [FP]),
    "npv": ([TN], [FN]),
    "overlap 0": ([TN], [FP, FN]),
    "overlap 1": ([TP], [FP, FN]),
    "alarms": ([FP, TP], [TN, FN]),
    "prevalence": ([FN, TP], [TN, FP]),
}


class Share(NamedTuple):
    """`part` / (`part` + `rest`), where a row of each stands for so many cases.

    An interval is found for the rows that were seen, and its odds are then scaled by the weights.
    """

    part: Any
    rest: Any
    part_weight: float = 1
    rest_weight: float = 1
    design: Design = INDEPENDENT

    @property
    def interval(self) -> Interval:
        """Wilson's."""
        found = wilson_interval(*self.rows(), self.design.adjusted_critical_value())
        return Interval(float(self.estimate), *map(self.scaled, found[1:]))

    @property
    def estimate(self) -> Any:
        return share(self.part, self.part + self.rest)

    def exact_interval(self, level: float) -> Interval:
        part, whole = np.multiply(self.rows(), self.design.effective_fraction(level))
        found = clopper_pearson_interval(part, whole, level)
        return Interval(float(self.estimate), *map(self.scaled, found[1:]))

    def limits(self, z: float) -> tuple[Any, Any]:
        """Wilson's ends, where `part` and `rest` may be arrays."""
        with np.errstate(invalid="ignore", divide="ignore"):
            low, high = wilson_limits(*self.rows(), z)
        return self.scaled(low), self.scaled(high)

    def rows(self) -> tuple[Any, Any]:
        """The part and the whole, in effective rows."""
        part = self.part / self.part_weight
        return part, part + self.rest / self.rest_weight

    def unscaled(self, of_cases: float) -> float:
        """A share of cases as a share of rows."""
        part, whole = self._replace(part=of_cases, rest=1 - of_cases).rows()
        return float(part / whole)

    def scaled(self, of_rows: Any) -> Any:
        """A share of rows as a share of cases."""
        cases = of_rows * self.part_weight
        return cases / (cases + (1 - of_rows) * self.rest_weight)


class Tally:
    """The four cells. An alarm may be a fraction, and `target` is by default the positive class."""

    def __init__(self, sample: Sample, alarms: Numbers, target: Numbers | None = None) -> None:
        truth = sample.truth if target is None else target.astype(np.intp)
        parts = [sample.weighted(each) for each in (1.0 - alarms, alarms)]
        places, count = truth, 1
        if sample.clusters is not None:
            places, count = 2 * sample.clusters + truth, sample.clusters.max(initial=0) + 1
        self._is_clustered = sample.clusters is not None
        self._by_cluster = _four_sums(places, parts, count)
        self.cells = self._by_cluster.sum(axis=1)
        self._squares, self._unseen = self.cells, np.ones(4)
        if sample.weights is not None:
            self._squares = _four_sums(truth, [each * sample.weights for each in parts], 1).ravel()
            if target is None and sample.class_weights is not None:
                self._unseen = np.repeat(sample.class_weights, 2)
            else:  # rows may have been sampled by whether they raised the alarm
                self._unseen = np.tile([sample.heavy_weight(x) for x in (1.0 - alarms, alarms)], 2)

    def share(self, measure: str) -> Share:
        sides = _CELLS[measure]
        part, rest = (float(self.cells[each].sum()) for each in sides)
        part_weight, rest_weight = map(self._weight, sides)
        if not self._is_clustered or not part + rest:
            return Share(part, rest, part_weight, rest_weight)
        influence = np.zeros(4)
        influence[sides[0]], influence[sides[1]] = rest / (part + rest), -part / (part + rest)
        rarer = sides[0] if part < rest else sides[1]
        weight, classes = self._weight(rarer), self._by_cluster[::2] + self._by_cluster[1::2]
        design = cluster_design(
            totals=(influence[:, None] * self._by_cluster).sum(axis=0),
            sizes=self._by_cluster[sides[0] + sides[1]].sum(axis=0)[None],
            independent=float((influence**2 * self._squares).sum()),
            extreme=weight * influence[rarer[0]],
            typical=max(typical_size(classes[cell // 2]) for cell in rarer) / weight,
        )
        return Share(part, rest, part_weight, rest_weight, design)

    def f1(self, label: int = 1) -> Interval:
        """F1 is 2J / (1 + J) for the plain share J = TP / (TP + FP + FN)."""
        overlap = self.share(f"overlap {label}")
        estimate = float(share(2 * overlap.part, 2 * overlap.part + overlap.rest))
        return Interval(estimate, *(2 * end / (1 + end) for end in overlap.interval[1:]))

    def _weight(self, cells: list[int]) -> float:
        total, squares = self.cells[cells].sum(), self._squares[cells].sum()
        return float(usual_weight(total, squares, self._unseen[cells].max()))


def share_of(events: Numbers, sample: Sample) -> Share:
    """The share of the cases in which something happens. With two classes, it is being positive."""
    target = events if sample.classes > 2 else None
    return Tally(sample, np.zeros(len(events)), target).share("prevalence")


def rows_by(codes: Numbers, count: int) -> list[Numbers]:
    """The rows with each code."""
    order = np.argsort(codes.astype(np.min_scalar_type(count)), kind="stable")  # small sorts fast
    return np.split(order, np.bincount(codes, minlength=count).cumsum()[:-1])


def _four_sums(places: Numbers, parts: Sequence[Numbers], count: int) -> Numbers:
    """A row for each cell. `places` are twice the cluster plus the class."""
    quiet, alarmed = (np.bincount(places, each, 2 * count) for each in parts)
    return np.array([quiet[::2], alarmed[::2], quiet[1::2], alarmed[1::2]], float)
