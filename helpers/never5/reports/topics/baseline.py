"""What a model has to beat, and whether it does."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from never5.core.text import quoted
from never5.reports.blocks import Block, counted, share, span
from never5.reports.topics.curves import Curves
from never5.reports.topics.matrix import Matrix
from never5.reports.trial import Judged, Topic, Trial


class Baselines(NamedTuple):
    always_no_accuracy: float | None
    largest_class: str
    largest_class_accuracy: float


class Baseline(Topic):
    title, lessons = "The baseline", ("02",)

    def __init__(self, trial: Trial, matrix: Matrix, curves: Curves) -> None:
        self.trial, self.matrix, self.curves = trial, matrix, curves
        always_no = trial.sizes[0] / trial.n if trial.is_binary else None
        largest = trial.data.classes[np.argmax(trial.sizes)]
        self.found = Baselines(always_no, largest, max(trial.sizes) / trial.n)

    def overall(self) -> dict[str, object]:
        return {"baselines": self.found}

    def warnings_of(self, model: Judged) -> Iterator[str]:
        if self.trial.prices:  # then accuracy is not what the model is for
            return
        (_, largest, baseline), measured = self.found, self.matrix.found[model]
        always = f"always answering {quoted(largest)} gets {share(baseline)}"
        if measured.accuracy <= baseline:
            advice = " Its ranking beats guessing, so give costs, or try another threshold."
            yield (
                f"It is no better than the baseline: its accuracy is {share(measured.accuracy)}, "
                f"and {always}.{advice * self.curves.beats_guessing(model)}"
            )
        elif (interval := measured.intervals["accuracy"]) and interval[0] <= baseline:
            yield (
                f"It is not clearly above the baseline: its accuracy could be {span(interval)}, "
                f"and {always}."
            )

    def blocks(self) -> Iterator[Block]:
        trial, (always_no, label, accuracy) = self.trial, self.found
        largest = f"Always answering {quoted(label)} has an accuracy of {share(accuracy)}."
        if always_no is None:
            yield largest
            return
        yield (
            f"The prevalence is {share(trial.prevalence)}: {counted(trial.sizes[1], 'positive')} "
            f"in {trial.n:,}. Always answering no ({quoted(trial.data.classes[0])}) has an "
            f"accuracy of {share(always_no)}, and finds none of them."
            + f" {largest}"
            * (trial.prevalence > 0.5)
        )
