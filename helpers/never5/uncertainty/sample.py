"""How the rows were drawn: what each one stands for, and which belong together."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from never5.core.measures import Numbers
from never5.uncertainty.design import INDEPENDENT, Design, cluster_design


@dataclass(frozen=True, eq=False)
class Sample:
    """Each row's true class, its sampling weight and its cluster, which the report calls a group.

    Classes and clusters are numbered from 0. `whole` is the sample that these rows were taken from.
    """

    labels: Numbers
    classes: int = 2
    weights: NDArray[np.float64] | None = None
    clusters: NDArray[np.intp] | None = None
    whole: "Sample | None" = None

    def subset(self, rows: Numbers) -> "Sample":
        weights = None if self.weights is None else self.weights[rows]
        clusters = None if self.clusters is None else self.clusters[rows]
        if clusters is not None and len(clusters) < clusters.max(initial=0) / 4:
            clusters = np.unique(clusters, return_inverse=True)[1]  # or sums would be mostly gaps
        return Sample(self.truth[rows], self.classes, weights, clusters, self.whole or self)

    @cached_property
    def truth(self) -> NDArray[np.intp]:
        return self.labels.astype(np.intp, copy=False)

    @cached_property
    def target(self) -> NDArray[np.bool_]:
        return np.asarray(self.truth == 1)

    @cached_property
    def sizes(self) -> Numbers:
        """The cases of each class."""
        return np.bincount(self.truth, self.weights, self.classes)

    @property
    def total(self) -> Any:
        return self.sizes.sum().item()

    def weighted(self, values: Numbers) -> Numbers:
        return values if self.weights is None else values * self.weights

    def by_class(self, values: Numbers) -> Numbers:
        return np.bincount(self.truth, self.weighted(values), self.classes)

    def mean(self, values: Numbers) -> float:
        return float(self.weighted(values).sum() / self.total)

    @cached_property
    def class_weights(self) -> Numbers | None:
        """Each class's one weight, if rows were kept or dropped by their class alone."""
        if self.whole:
            return self.whole.class_weights
        found = np.ones(self.classes)
        if self.weights is None:
            return found
        found[self.truth] = self.weights
        return found if (found[self.truth] == self.weights).all() else None

    @cached_property
    def unseen_weights(self) -> Numbers:
        """For each class, what a row that the sample happens not to hold would stand for."""
        if self.class_weights is not None:
            return self.class_weights
        return np.full(self.classes, self.heavy_weight(np.ones(len(self.truth))))

    def heavy_weight(self, among: Numbers) -> float:
        """The mean weight of these rows, or of all if there are none, by shares of the variance."""
        if self.weights is None or not len(self.weights):
            return 1
        shares = self.weights**2 * (among if among.any() else 1)
        return float(np.average(self.weights, weights=shares))

    @cached_property
    def effective_sizes(self) -> Numbers:
        """Kish's, for each class: as many unweighted rows would say as much."""
        if self.weights is None:
            return self.sizes
        squares = self.by_class(self.weights)
        return np.asarray(self.sizes / usual_weight(self.sizes, squares, self.unseen_weights))

    @cached_property
    def cluster_sizes(self) -> Numbers:
        """Each cluster's cases. There is a row for each of two classes, or one for all of many."""
        assert self.clusters is not None
        if self.classes > 2:
            return np.bincount(self.clusters, self.weights)[None]
        length = 2 * (self.clusters.max() + 1)
        return np.bincount(2 * self.clusters + self.truth, self.weights, length).reshape(-1, 2).T

    def design_for(self, influence: Numbers) -> Design:
        """From each case's influence on an estimate, in any unit. Their weighted sum is 0."""
        if self.clusters is None:
            return INDEPENDENT
        influence = self.weighted(influence)
        extreme = np.abs(influence).max()
        rows = np.flatnonzero(np.abs(influence) >= extreme * (1 - 1e-9))
        typical = np.take(
            list(map(typical_size, self.cluster_sizes)), self.truth[rows], mode="clip"
        )
        in_rows = float((typical / (1 if self.weights is None else self.weights[rows])).max())
        if extreme < 1e-15:  # with no spread to go on, the imaginary row decides
            influence, extreme = 0 * influence, 1
        totals, independent = np.bincount(self.clusters, influence), np.square(influence).sum()
        return cluster_design(totals, self.cluster_sizes, independent, extreme, in_rows)


def usual_weight(total: Any, squares: Any, unseen: Any) -> Any:
    """Σw² / Σw over some rows and an unseen one, so that it has a value when there are none."""
    return (squares + unseen**2) / (total + unseen)


def typical_size(sizes: Numbers) -> float:
    """The mean size of the cluster that a case picked at random is in."""
    return float(np.square(sizes).sum() / (sizes.sum() or 1))
