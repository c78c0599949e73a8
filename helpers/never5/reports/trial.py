"""What every topic of a report starts from, and what each one offers."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from never5.core.measures import confusion
from never5.core.ranking import Ranking, natural_threshold
from never5.core.text import printable
from never5.reading.predictions import Model, Predictions
from never5.reports.blocks import Block, Heading

# A rule of thumb: with 30 cases, a share's interval can still reach 17 points either way.
FEW_CASES = 30


class Prices(NamedTuple):
    miss: float
    alarm: float

    def of(self, fn: Any, fp: Any) -> Any:
        return self.miss * fn + self.alarm * fp


class Judged:
    """A model at its threshold. One that gives labels has neither that nor a ranking."""

    def __init__(self, model: Model, data: Predictions, threshold: float | None) -> None:
        self.name, self.answers, self.predicted = model.name, model.answers, model.answers
        self.threshold: float | None = None
        self.ranking: Ranking | None = None
        if model.has_scores:
            self.threshold = natural_threshold(self.answers) if threshold is None else threshold
            self.predicted = self.answers >= self.threshold
            self.ranking = Ranking.of(data.truth == 1, self.answers)
        self.matrix = confusion(data.truth, self.predicted, len(data.classes))


class Trial:
    """`threshold` is the one that the reader gave. `rankings` has the models with scores."""

    def __init__(self, data: Predictions, threshold: float | None, prices: Prices | None) -> None:
        self.data, self.threshold, self.prices = data, threshold, prices
        self.n, self.is_binary, self.target = len(data.truth), bool(data.positive), data.truth == 1
        self.sizes: list[int] = np.bincount(data.truth, minlength=len(data.classes)).tolist()
        if np.count_nonzero(self.sizes) < 2:
            raise ValueError("These cases have only one class, or none, so they cannot be judged.")
        self.prevalence = self.sizes[1] / self.n
        self.models = [Judged(model, data, threshold) for model in data.models]
        self.rankings = {model: model.ranking for model in self.models if model.ranking}

    def heading(self, model: Judged) -> list[Heading]:
        return [Heading(printable(model.name))] if self.models[1:] else []


class Topic:
    """One section: its numbers, warnings and words."""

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

    def blocks(self) -> Iterable[Block]:
        raise NotImplementedError
