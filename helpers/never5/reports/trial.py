"""What every topic of a report starts from, and what each one offers."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from never5.core.measures import confusion
from never5.core.ranking import Ranking, are_probabilities, natural_threshold
from never5.core.text import printable
from never5.reading.predictions import Model, Predictions
from never5.reports.blocks import Block, Heading
from never5.reports.columns import Grouping, Slicing
from never5.reports.request import Limits, Prices
from never5.uncertainty.design import INDEPENDENT, Clusters, Design
from never5.uncertainty.intervals import Interval, wilson_interval

# A rule of thumb: with 30 cases, a share's interval can still reach 17 points either way.
FEW_CASES = 30
# Past this ratio of the largest class to the smallest, accuracy is no ground for a verdict.
UNEQUAL = 1.25

Source = Literal["default", "given", "tuned", "implied"]


class Share(NamedTuple):
    part: int
    whole: int
    design: Design = INDEPENDENT

    @classmethod
    def of(cls, hits: NDArray[np.bool_], rows: NDArray[Any], groups: Clusters | None) -> "Share":
        """Of the `rows`, those that are `hits`."""
        hits = hits[rows]
        design = groups.subset(rows).design_for(hits) if groups else INDEPENDENT
        return cls(int(np.count_nonzero(hits)), len(hits), design)

    @property
    def interval(self) -> Interval:
        return wilson_interval(self.part, self.whole, self.design.adjusted_critical_value())


class Judged:
    """A model at a threshold. One that gives labels has neither that nor a ranking.

    `implied` is the same model at the threshold that the costs imply, where that is judged too.
    """

    def __init__(
        self,
        model: Model,
        data: Predictions,
        threshold: float | None = None,
        source: Source = "given",
    ) -> None:
        self.model, self.name, self.answers, self._data = model, model.name, model.answers, data
        self.predicted = model.answers
        self.threshold: float | None = None
        self.source: Source | None = None
        self.implied: Judged | None = None
        if model.has_scores:
            self.source = "default" if threshold is None else source
            self.threshold = natural_threshold(self.answers) if threshold is None else threshold
            self.predicted = self.answers >= self.threshold

    @cached_property
    def ranking(self) -> Ranking | None:
        return Ranking.of(self._data.truth == 1, self.answers) if self.model.has_scores else None

    @cached_property
    def has_probabilities(self) -> bool:
        return self.model.has_scores and are_probabilities(self.answers)

    @cached_property
    def is_right(self) -> NDArray[np.bool_]:
        return np.asarray(self.predicted == self._data.truth)

    @cached_property
    def cells(self) -> list[int]:
        """TN, FP, FN and TP, where there is a positive class."""
        return list(map(int, self.matrix().ravel()))

    def matrix(self) -> NDArray[np.intp]:
        """Not kept, since with thousands of classes it is far larger than the cases."""
        return confusion(self._data.truth, self.predicted, len(self._data.classes))


class Trial:
    """`thresholds` are those given or tuned, by name. `rankings` has the models with scores."""

    def __init__(
        self,
        data: Predictions,
        thresholds: Mapping[str, float],
        source: Source,
        prices: Prices | None,
        limits: Limits,
        grouping: Grouping | None,
        slicing: Slicing | None,
    ) -> None:
        self.data, self.thresholds, self.prices, self.limits = data, thresholds, prices, limits
        self.grouping, self.slicing = grouping, slicing
        self.groups = grouping.groups if grouping else None
        self.n, self.is_binary, self.target = len(data.truth), bool(data.positive), data.truth == 1
        self.sizes: list[int] = np.bincount(data.truth, minlength=len(data.classes)).tolist()
        present = [size for size in self.sizes if size]
        if len(present) < 2:
            raise ValueError("These cases have only one class, or none, so they cannot be judged.")
        self.is_unequal = max(present) > UNEQUAL * min(present)
        self.prevalence = self.sizes[1] / self.n
        self.models = [Judged(m, data, thresholds.get(m.name), source) for m in data.models]
        self.rankings = {model: model.ranking for model in self.models if model.ranking}
        for each in self.rankings:
            if prices and each.source == "default" and each.has_probabilities:
                each.implied = Judged(each.model, data, prices.threshold, "implied")

    def heading(self, model: Judged) -> list[Heading]:
        return [Heading(printable(model.name))] if len(self.models) > 1 else []


class Topic:
    """One section: its numbers, warnings and words, and its sentences in the conclusion."""

    title: str
    lessons: Sequence[str] = ()

    def overall(self) -> dict[str, object]:
        """What it adds to the whole."""
        return {}

    def of(self, model: Judged) -> dict[str, object]:
        """What it adds to a model."""
        return {}

    def warnings(self) -> Iterable[str]:
        return ()

    def warnings_of(self, model: Judged) -> Iterable[str]:
        return ()

    def verdict_on(self, model: Judged) -> Iterable[str]:
        return ()

    def blocks(self) -> Iterable[Block]:
        raise NotImplementedError
