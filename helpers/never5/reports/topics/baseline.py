"""What a model has to beat, and whether it does."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from never5.core.text import flag, quoted
from never5.reports.blocks import Block, counted, percent, share, span
from never5.reports.topics.curves import Curves
from never5.reports.topics.matrix import Matrix
from never5.reports.trial import Judged, Topic, Trial
from never5.uncertainty.design import INDEPENDENT


class Baselines(NamedTuple):
    always_no_accuracy: float | None
    largest_class: str
    largest_class_accuracy: float


class Standing(NamedTuple):
    """Against the baseline, by a measure that suits the sizes of the classes."""

    is_above: bool
    is_clear: bool
    figures: str


class Baseline(Topic):
    title, lessons = "The baseline", ("02",)

    def __init__(self, trial: Trial, matrix: Matrix, curves: Curves) -> None:
        self.trial, self.matrix, self.curves = trial, matrix, curves
        always_no = trial.sizes[0] / trial.n if trial.is_binary else None
        largest = trial.data.classes[np.argmax(trial.sizes)]
        self.found = Baselines(always_no, largest, max(trial.sizes) / trial.n)
        judge = self._by_accuracy
        if trial.is_unequal:
            judge = self._by_precision if trial.is_binary else self._by_macro_recall
        # With costs, the baseline to beat is a cost.
        self.standings = {model: judge(model) for model in trial.models if not trial.prices}

    def _by_accuracy(self, model: Judged) -> Standing:
        measured, (_, largest, baseline) = self.matrix.found[model], self.found
        interval = measured.intervals["accuracy"]
        figures = f"always answering {quoted(largest)} is right {percent(baseline)} of the time"
        if self.trial.is_binary:  # with more, the conclusion has given it already
            accuracy = f"{percent(measured.accuracy)} ({span(interval, percent)})"
            figures = f"its accuracy is {accuracy}, and {figures}"
        is_clear = bool(interval and interval[0] > baseline)
        return Standing(measured.accuracy > baseline, is_clear, figures)

    def _by_macro_recall(self, model: Judged) -> Standing:
        measured, baseline = self.matrix.found[model], 1 / sum(map(bool, self.trial.sizes))
        interval = measured.intervals["macro_recall"]
        figures = (
            f"its recall, averaged over the classes, is {percent(measured.macro_recall)} "
            f"({span(interval, percent)}), and always giving one answer gets {percent(baseline)}"
        )
        is_clear = bool(interval and interval[0] > baseline)
        return Standing(measured.macro_recall > baseline + 1e-12, is_clear, figures)

    def _by_precision(self, model: Judged) -> Standing:
        """By the chi-squared test of the matrix, with Yates's correction."""
        trial, (tn, fp, fn, tp) = self.trial, model.cells
        lead, margins = tp * tn - fp * fn, (tp + fp) * (tn + fn) * math.prod(trial.sizes)
        figures = f"alarms raised at random would be right {percent(trial.prevalence)} of the time"
        if lead <= 0:
            return Standing(False, False, figures)
        design = INDEPENDENT
        if trial.groups:
            influence = (trial.target - trial.prevalence) * (model.predicted - (tp + fp) / trial.n)
            design = trial.groups.design_for(influence, of_two_classes=True)
        z = max(lead - trial.n / 2, 0) * math.sqrt(trial.n / margins)
        return Standing(True, design.p_value(z) < 0.05, figures)

    def overall(self) -> dict[str, object]:
        return {"baselines": self.found}

    def verdict_on(self, model: Judged) -> Iterator[str]:
        if standing := self.standings.get(model):
            if self._is_constant(model):
                return
            how = "clearly beats" if standing.is_clear else "is not clearly above"
            how = how if standing.is_above else "is no better than"
            yield f"That {how} the baseline: {standing.figures}."

    def _is_constant(self, model: Judged) -> bool:
        return self.trial.is_binary and sum(model.cells[1::2]) in (0, self.trial.n)

    def warnings_of(self, model: Judged) -> Iterator[str]:
        standing = self.standings.get(model)
        # A half is seldom the threshold for a rare class, so falling short there is no fault.
        if not standing or (self.trial.is_unequal and model.source == "default"):
            return
        if not standing.is_above:
            same = "it gives every case the same answer"
            if model.ranking:
                same = f"at this threshold {same}"
            why = same if self._is_constant(model) else standing.figures
            yield f"It is no better than the baseline: {why}."
        elif not standing.is_clear and not self.curves.beats_guessing(model):
            yield f"It is not clearly above the baseline: {standing.figures}."

    def blocks(self) -> Iterator[Block]:
        trial, (always_no, label, accuracy) = self.trial, self.found
        said = f"Always answering {quoted(label)} has an accuracy of {share(accuracy)}."
        if always_no is not None:
            always_yes = f" {said}" if trial.prevalence > 0.5 else ""
            said = (
                f"The prevalence is {share(trial.prevalence)}: "
                f"{counted(trial.sizes[1], 'positive')} in {trial.n:,}. Always answering no "
                f"({quoted(trial.data.classes[0])}) has an accuracy of {share(always_no)}, and "
                f"finds none of them.{always_yes}"
            )
        if trial.is_unequal:
            said += " With classes this unequal, accuracy settles nothing."
            if trial.is_binary and not trial.prices:
                said += f" A cost does: give one with {flag('miss_cost')}."
        yield said
