"""Each model's confusion matrix and its measures, for two classes or for many."""

import math
import statistics
from collections.abc import Iterator, Sequence

import numpy as np

from never5.core.labels import PAIRS, key_of, pair_of
from never5.core.text import listed, printable, quoted
from never5.reports.blocks import (
    Aside,
    Block,
    Table,
    alike,
    amount,
    counted,
    exact,
    percent,
    share,
    span,
    with_span,
)
from never5.reports.measuring import Measured, OfClass, measured
from never5.reports.trial import Judged, Topic, Trial

_MOST_IN_A_TERMINAL = 12
_MOST_IN_A_MATRIX = 30
_MOST_LISTED = 100
_CONFUSIONS = 5
_NAMES = {"f1": "F1", "npv": "NPV"}


def _binary_measures(found: Measured) -> dict[str, float]:
    no, yes = found.per_class[:2]
    return {
        "precision": yes.precision,
        "recall": yes.recall,
        "f1": yes.f1,
        "specificity": no.recall,
        "npv": no.precision,
    }


class Matrix(Topic):
    title = "The confusion matrix and its measures"

    def __init__(self, trial: Trial) -> None:
        self.trial, self.classes = trial, trial.data.classes
        self.lessons = ["03", "04", "06", "11"] if trial.is_binary else ["08"]
        self.found = {model: measured(trial, model) for model in trial.models}

    def of(self, model: Judged) -> dict[str, object]:
        found, cells = self.found[model], ["tn", "fp", "fn", "tp"]
        binary: dict[str, object] = dict.fromkeys([*cells, *_binary_measures(found)])
        if self.trial.is_binary:
            binary = {**dict(zip(cells, model.cells, strict=True)), **_binary_measures(found)}
        return binary | found._asdict() | {"matrix": model.matrix()}

    def verdict_on(self, model: Judged) -> Iterator[str]:
        found, name = self.found[model], quoted(model.name)
        if not self.trial.is_binary:
            yield (
                f"{name} is right on {np.count_nonzero(model.is_right):,} of {self.trial.n:,} "
                f"cases: {percent(found.accuracy)} (95% interval "
                f"{span(found.intervals['accuracy'], percent)})."
            )
            return
        if model.threshold is not None:
            kind = {"default": "the default", "tuned": "the tuned"}.get(str(model.source), "a")
            name = f"At {kind} threshold of {exact(model.threshold)}, {name}"
        (_, fp, _, tp), yes = model.cells, found.per_class[1]
        cases = self._positives()
        if not tp + fp:
            yield f"{name} raises no alarm, so it finds none of the {cases}."
            return
        yield (
            f"{name} finds {tp:,} of the {cases}: a recall of {percent(yes.recall)} (95% interval "
            f"{span(yes.intervals['recall'], percent)})."
        )
        yield (
            f"It raises {counted(tp + fp, 'alarm')} in {self.trial.n:,} cases, "
            f"{f'{fp:,}' if fp else 'none'} of them false: a precision of {percent(yes.precision)} "
            f"({span(yes.intervals['precision'], percent)})."
        )

    def _positives(self) -> str:
        """Labels such as 1 and yes say little without their column's name."""
        data, count = self.trial.data, self.trial.sizes[1]
        label, is_plain = quoted(data.classes[1]), pair_of(list(map(key_of, data.classes))) in PAIRS
        if not is_plain:
            return f"{counted(count, 'case')} of {label}"
        if data.place == "position":
            return counted(count, "positive")
        return f"{counted(count, 'case')} where {quoted(data.truth_name)} is {label}"

    def weakest_class(self, model: Judged) -> Iterator[str]:
        real = [each for each in self.found[model].per_class if each.cases]
        worst = min(real, key=lambda each: each.recall)
        if not self.trial.is_binary and worst.recall < 1:
            yield (
                f"Its lowest recall is on {quoted(worst.label)}, where it finds "
                f"{round(worst.recall * worst.cases):,} of {worst.cases:,}."
            )

    def warnings_of(self, model: Judged) -> Iterator[str]:
        found = self.found[model]
        if found.accuracy == 1 and not model.ranking:
            yield "Not one error. Check that the predictions are not a copy of the truth."
        if not self.trial.is_binary:
            yield from self._odd_classes(model, found)
            return
        # Good probabilities may all lie on one side of a half, if one class is rare.
        if self.trial.is_unequal and model.source == "default" and model.has_probabilities:
            return
        at = "" if model.threshold is None else f" at the threshold of {exact(model.threshold)}"
        if not model.predicted.any():
            yield f"Precision is undefined, because no case is called positive{at}."
        elif model.predicted.all():
            yield f"Every case is called positive{at}."

    def _odd_classes(self, model: Judged, found: Measured) -> Iterator[str]:
        real = [each for each in found.per_class if each.cases]
        if unsaid := [each.label for each in real if math.isnan(each.precision)]:
            which = counted(len(unsaid), "class that is", "classes that are")
            yield f"Precision is undefined for {which} never predicted: {listed(unsaid, most=5)}."
        if unreal := [each.label for each in found.per_class if not each.cases and each.f1 == 0]:
            answers = int(np.equal(self.trial.sizes, 0)[model.predicted].sum())
            yield (
                f"{listed(unreal, most=5)} {'is' if len(unreal) == 1 else 'are'} predicted "
                f"{counted(answers, 'time')} but never the truth, and so has no recall. Each such "
                f"answer is an error in the accuracy and in macro recall, which is over the "
                f"{len(real):,} true classes. Macro F1 adds an F1 of 0 for each such class, and is "
                f"{share(found.macro_f1)}. Over the true classes alone it is "
                f"{share(statistics.fmean(each.f1 for each in real))}."
            )

    def blocks(self) -> Iterator[Block]:
        for model, found in self.found.items():
            yield from self.trial.heading(model)
            yield from (self._two if self.trial.is_binary else self._many)(model, found)
        unit = "groups" if self.trial.groups else "cases"
        yield Aside(
            f"The intervals allow for luck in the sample, if the {unit} are independent. They "
            "cannot tell whether the model, or its threshold, was chosen on these same cases."
        )

    def _two(self, model: Judged, found: Measured) -> Iterator[Block]:
        no, yes = map(printable, self.classes)
        tn, fp, fn, tp = model.cells
        cells = [
            [f"really {no}", f"TN {tn:,}", f"FP {fp:,}"],
            [f"really {yes}", f"FN {fn:,}", f"TP {tp:,}"],
        ]
        yield Table(["", f"called {no}", f"called {yes}"], cells, "four cells")
        rows = []
        for name, value in {"accuracy": found.accuracy, **_binary_measures(found)}.items():
            write = alike(value, found.intervals[name])
            rows.append([_NAMES.get(name, name), write(value), span(found.intervals[name], write)])
        yield Table(["", "value", "95% interval"], rows)
        if not model.ranking:
            yield _class_table(found.per_class)

    def _many(self, model: Judged, found: Measured) -> Iterator[Block]:
        yield (
            f"Accuracy is {with_span(found.accuracy, found.intervals['accuracy'])}. With a vote "
            "for each class, macro recall is "
            f"{with_span(found.macro_recall, found.intervals['macro_recall'])} and macro F1 is "
            f"{share(found.macro_f1)}."
        )
        is_small = len(self.classes) <= _MOST_IN_A_TERMINAL
        if len(self.classes) <= _MOST_IN_A_MATRIX:
            names = [printable(name) for name in self.classes]
            rows = [[c, *map(amount, row)] for c, row in zip(names, model.matrix(), strict=True)]
            matrix = Table(["really \\ called", *names], rows, "matrix")
            yield matrix if is_small else Aside(matrix)
        if confusions := self._confusions(model):
            yield f"The commonest errors are {', '.join(confusions)}."
        if is_small:
            yield _class_table(found.per_class)
            return
        worst = sorted(found.per_class, key=lambda each: (math.isnan(each.f1), each.f1))
        yield "These classes have the lowest F1. The JSON has every class, and the whole matrix."
        yield _class_table(worst[:_MOST_IN_A_TERMINAL])
        yield Aside("And these come next.")
        yield Aside(_class_table(worst[_MOST_IN_A_TERMINAL:_MOST_LISTED]))

    def _confusions(self, model: Judged) -> list[str]:
        classes = self.classes
        errors = (self.trial.data.truth * len(classes) + model.predicted)[~model.is_right]
        cells, counts = np.unique(errors, return_counts=True)
        return [
            f"{quoted(classes[cells[at] // len(classes)])} called "
            f"{quoted(classes[cells[at] % len(classes)])} ({counts[at]:,})"
            for at in np.argsort(-counts, kind="stable")[:_CONFUSIONS]
        ]


def _class_table(per_class: Sequence[OfClass]) -> Table:
    rows = []
    for label, cases, precision, recall, f1, intervals in per_class:
        cells = with_span(precision, intervals["precision"]), with_span(recall, intervals["recall"])
        rows.append([printable(label), f"{cases:,}", *cells, share(f1)])
    return Table(["class", "cases", "precision (95%)", "recall (95%)", "F1"], rows)
