"""Each model's confusion matrix and its measures, for two classes or for many."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from never5.core import measures
from never5.core.text import listed, printable, quoted
from never5.reports.blocks import (
    Aside,
    Block,
    Ends,
    Table,
    amount,
    counted,
    ends,
    exact,
    share,
    span,
)
from never5.reports.trial import Judged, Topic, Trial
from never5.uncertainty.intervals import Interval, proportion_interval

_MOST_IN_A_TERMINAL = 12
_MOST_IN_A_MATRIX = 30
_MOST_LISTED = 100
_CONFUSIONS = 5


class OfClass(NamedTuple):
    label: str
    cases: int
    precision: float
    recall: float
    f1: float
    intervals: dict[str, Ends]

    @property
    def values(self) -> tuple[float, float, float]:
        return self.precision, self.recall, self.f1


class Measured(NamedTuple):
    accuracy: float
    intervals: dict[str, Ends]
    matrix: list[list[int]]
    per_class: list[OfClass]
    macro_recall: float
    macro_f1: float


def f1_interval(tp: int, errors: int) -> Interval:
    """F1 is 2J / (1 + J) for the plain share J = TP / (TP + FP + FN), so Wilson's method serves."""
    _, *bounds = proportion_interval(tp, tp + errors)
    f1 = float(measures.share(2 * tp, 2 * tp + errors))
    return Interval(f1, *(2 * end / (1 + end) for end in bounds))


def _of_class(label: str, tp: int, real: int, said: int) -> OfClass:
    precision, recall = proportion_interval(tp, said), proportion_interval(tp, real)
    f1 = f1_interval(tp, real + said - 2 * tp)
    intervals = {"precision": ends(precision), "recall": ends(recall), "f1": ends(f1)}
    return OfClass(label, real, precision.estimate, recall.estimate, f1.estimate, intervals)


def _measure(trial: Trial, model: Judged) -> Measured:
    classes, matrix = trial.data.classes, model.matrix
    per_class = list(map(_of_class, classes, matrix.diagonal(), trial.sizes, matrix.sum(0)))
    accuracy = proportion_interval(matrix.trace(), trial.n)
    intervals = {"accuracy": ends(accuracy), **(per_class[1].intervals if trial.is_binary else {})}
    macro = np.nanmean([(each.recall, each.f1) for each in per_class], axis=0).tolist()
    return Measured(accuracy.estimate, intervals, matrix.tolist(), per_class, *macro)


class Matrix(Topic):
    title = "The confusion matrix and its measures"

    def __init__(self, trial: Trial) -> None:
        self.trial, self.classes = trial, trial.data.classes
        self.lessons = ["03", "04", "06", "11"] if trial.is_binary else ["08"]
        self.found = {model: _measure(trial, model) for model in trial.models}

    def of(self, model: Judged) -> dict[str, object]:
        found = self.found[model]
        binary = dict.fromkeys(["tn", "fp", "fn", "tp", "precision", "recall", "f1"])
        if self.trial.is_binary:
            values = [*found.matrix[0], *found.matrix[1], *found.per_class[1].values]
            binary = dict(zip(binary, values, strict=True))
        return binary | found._asdict()

    def warnings_of(self, model: Judged) -> Iterator[str]:
        found = self.found[model]
        if found.accuracy == 1 and not model.ranking:
            yield "Not one error. Check that the predictions are not a copy of the truth."
        if self.trial.is_binary:
            at = "" if model.threshold is None else f" at the threshold of {exact(model.threshold)}"
            if not model.predicted.any():
                yield f"Precision is undefined, because no case is called positive{at}."
            elif model.predicted.all():
                yield f"Every case is called positive{at}."
            return
        for measure, why in [("precision", "never predicted"), ("recall", "never the truth")]:
            if labels := [each.label for each in found.per_class if not each.intervals[measure]]:
                yield (
                    f"{measure.capitalize()} is undefined for "
                    f"{counted(len(labels), 'class that is', 'classes that are')} {why}: "
                    f"{listed(labels, most=5)}."
                )

    def blocks(self) -> Iterator[Block]:
        for model, found in self.found.items():
            yield from self.trial.heading(model)
            yield from self._two(model, found) if self.trial.is_binary else self._many(found)
        yield Aside(
            "The intervals allow for luck in the sample, if the cases are independent. They cannot "
            "tell whether the model, or its threshold, was chosen on these same cases."
        )

    def _two(self, model: Judged, found: Measured) -> Iterator[Block]:
        no, yes = map(printable, self.classes)
        (tn, fp), (fn, tp) = found.matrix
        cells = [
            [f"really {no}", f"TN {tn:,}", f"FP {fp:,}"],
            [f"really {yes}", f"FN {fn:,}", f"TP {tp:,}"],
        ]
        yield Table(["", f"called {no}", f"called {yes}"], cells, "four cells")
        names, values = ["accuracy", "precision", "recall", "F1"], found.per_class[1].values
        rows = [
            [name, share(value), span(found.intervals[name.lower()])]
            for name, value in zip(names, [found.accuracy, *values], strict=True)
        ]
        yield Table(["", "value", "95% interval"], rows)
        if not model.ranking:
            yield _class_table(found.per_class)

    def _many(self, found: Measured) -> Iterator[Block]:
        yield (
            f"Accuracy is {share(found.accuracy)} (95% interval "
            f"{span(found.intervals['accuracy'])}). With a vote for each class, macro recall is "
            f"{share(found.macro_recall)} and macro F1 is {share(found.macro_f1)}."
        )
        is_small = len(self.classes) <= _MOST_IN_A_TERMINAL
        if len(self.classes) <= _MOST_IN_A_MATRIX:
            names = [printable(name) for name in self.classes]
            rows = [[c, *map(amount, row)] for c, row in zip(names, found.matrix, strict=True)]
            matrix = Table(["really \\ called", *names], rows, "matrix")
            yield matrix if is_small else Aside(matrix)
        if confusions := _confusions(self.classes, found.matrix):
            yield f"The commonest errors are {', '.join(confusions)}."
        if is_small:
            yield _class_table(found.per_class)
            return
        worst = sorted(found.per_class, key=lambda each: (math.isnan(each.f1), each.f1))
        yield "These classes have the lowest F1. The JSON has every class, and the whole matrix."
        yield _class_table(worst[:_MOST_IN_A_TERMINAL])
        yield Aside("And these come next.")
        yield Aside(_class_table(worst[_MOST_IN_A_TERMINAL:_MOST_LISTED]))


def _confusions(classes: Sequence[str], matrix: list[list[int]]) -> list[str]:
    errors = np.array(matrix)
    np.fill_diagonal(errors, 0)
    cells = np.argwhere(errors)
    largest = cells[np.argsort(-errors[errors > 0], kind="stable")[:_CONFUSIONS]]
    return [
        f"{quoted(classes[row])} called {quoted(classes[column])} ({errors[row, column]:,})"
        for row, column in largest
    ]


def _class_table(per_class: Sequence[OfClass]) -> Table:
    rows = []
    for label, cases, precision, recall, f1, intervals in per_class:
        shares = [(precision, intervals["precision"]), (recall, intervals["recall"])]
        cells = [share(value) + (f" ({span(near)})" if near else "") for value, near in shares]
        rows.append([printable(label), f"{cases:,}", *cells, share(f1)])
    return Table(["class", "cases", "precision (95%)", "recall (95%)", "F1"], rows)
