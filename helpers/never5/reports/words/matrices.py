"""Each model's confusion matrix and its measures, for two classes or for many."""

import math
from collections.abc import Iterator

import numpy as np

from never5.core.text import printable, quoted
from never5.reports.blocks import Aside, Block, Table
from never5.reports.judging.candidates import Cells
from never5.reports.judging.findings import Findings
from never5.reports.judging.measuring import OfClass, macro
from never5.reports.judging.results import Result
from never5.reports.words.conclusion import NAMES
from never5.reports.words.numbers import amount, estimate, exact, share

_MOST_IN_A_TERMINAL = 12
_MOST_IN_A_MATRIX = 30
_MOST_LISTED = 100
_CONFUSIONS = 5


def decision(model: Result) -> str:
    """Which alarms are being counted."""
    if model.source == "labels":
        return f"These are the labels in {quoted(model.labels_name or model.name)}."
    why = {
        "given": "which you gave",
        "tuned": "which was tuned on other cases",
        "found": "on the very cases that chose it. The conclusion counts the held out "
        "alarms instead",
        "default": "which nobody chose, so the figures decide nothing",
    }[model.source or "default"]
    return f"This is at a threshold of {exact(model.threshold or 0.0)}, {why}."


def of_two(model: Result, cells: Cells, found: Findings) -> Iterator[Block]:
    no, yes = map(printable, found.classes)
    tn, fp, fn, tp = map(amount, cells)
    yield decision(model)
    rows = [[f"really {no}", f"TN {tn}", f"FP {fp}"], [f"really {yes}", f"FN {fn}", f"TP {tp}"]]
    yield Table(["", f"called {no}", f"called {yes}"], rows, "four cells")
    names = ["accuracy", "precision", "recall", "f1", "specificity", "npv"]
    measures = [[NAMES.get(name, name), estimate(model.measures[name])] for name in names]
    yield Table(["", "value (95%)"], measures)
    if model.own and model.own != cells:
        tn, fp, fn, tp = map(amount, model.own)
        yield (
            f"The file's own predictions, in {quoted(model.labels_name or '')}, differ. They give "
            f"TN {tn}, FP {fp}, FN {fn} and TP {tp}."
        )


def of_many(model: Result, found: Findings) -> Iterator[Block]:
    assert model.confusion
    classes, (truth, answers, counts) = found.classes, model.confusion
    yield (
        f"Accuracy is {estimate(model.measures['accuracy'])}. With a vote for each class, macro "
        f"recall is {estimate(model.measures['macro_recall'])} and macro F1 is "
        f"{share(macro(model.per_class, 'f1'))}."
    )
    is_small = len(classes) <= _MOST_IN_A_TERMINAL
    if len(classes) <= _MOST_IN_A_MATRIX:
        names, matrix = list(map(printable, classes)), model.confusion.matrix(len(classes))
        head = ["really \\ called", *names]
        if model.declined:
            head.append("(declined)")
            matrix = np.column_stack([matrix, (found.sizes - matrix.sum(axis=1)).round(6)])
        rows = [[name, *map(amount, row)] for name, row in zip(names, matrix, strict=True)]
        yield Table(head, rows, "matrix") if is_small else Aside(Table(head, rows, "matrix"))
    errors = [at for at in np.argsort(-counts, kind="stable") if truth[at] != answers[at]]
    if confusions := [
        f"{quoted(classes[truth[at]])} called {quoted(classes[answers[at]])} ({amount(counts[at])})"
        for at in errors[:_CONFUSIONS]
    ]:
        yield f"The commonest errors are {', '.join(confusions)}."
    listed = list(zip(classes, model.per_class, strict=True))
    if not is_small:
        listed.sort(key=lambda each: (math.isnan(f1 := each[1].measures["f1"].estimate), f1))
        yield "These classes have the lowest F1. The JSON has every class, and the whole matrix."
    yield _class_table(listed[:_MOST_IN_A_TERMINAL])
    if not is_small:
        yield Aside("And these come next.")
        yield Aside(_class_table(listed[_MOST_IN_A_TERMINAL:_MOST_LISTED]))


def _class_table(listed: list[tuple[str, OfClass]]) -> Table:
    rows = []
    for name, (cases, measures) in listed:
        cells = estimate(measures["precision"]), estimate(measures["recall"])
        rows.append([printable(name), amount(cases), *cells, share(measures["f1"].estimate)])
    return Table(["class", "cases", "precision (95%)", "recall (95%)", "F1"], rows)
