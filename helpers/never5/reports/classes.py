"""One model's confusion matrix and measures, for two classes or for many."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from never5.reading.words import printable, quoted
from never5.reports.analysis import Facts
from never5.reports.blocks import Aside, Block, Table, share, span

_MOST_IN_A_TERMINAL = 12
_MOST_IN_A_MATRIX = 30
_MOST_LISTED = 100
_CONFUSIONS = 5


def class_blocks(facts: Facts, model: Facts) -> Iterator[Block]:
    if facts["positive_label"] is None:
        return _many(facts["classes"], model)
    return _two(facts["classes"], model)


def _two(classes: Sequence[str], model: Facts) -> Iterator[Block]:
    negative, positive = map(printable, classes)
    tn, fp, fn, tp = (f"{cell.upper()} {model[cell]:,}" for cell in ("tn", "fp", "fn", "tp"))
    yield Table(
        ["", f"called {negative}", f"called {positive}"],
        [[f"really {negative}", tn, fp], [f"really {positive}", fn, tp]],
        "four cells",
    )
    names = {"accuracy": "accuracy", "precision": "precision", "recall": "recall", "f1": "F1"}
    rows = [[name, share(model[key]), span(model["intervals"][key])] for key, name in names.items()]
    yield Table(["", "value", "95% interval"], rows)
    if model["threshold"] is None:
        yield _class_table(model["per_class"])


def _many(classes: Sequence[str], model: Facts) -> Iterator[Block]:
    yield (
        f"Accuracy is {share(model['accuracy'])} (95% interval "
        f"{span(model['intervals']['accuracy'])}). With a vote for each class, macro recall is "
        f"{share(model['macro_recall'])} and macro F1 is {share(model['macro_f1'])}."
    )
    is_small = len(classes) <= _MOST_IN_A_TERMINAL
    if len(classes) <= _MOST_IN_A_MATRIX:
        names = [printable(name) for name in classes]
        counts = ([f"{count:,}" for count in row] for row in model["matrix"])
        rows = [[name, *row] for name, row in zip(names, counts, strict=True)]
        matrix = Table(["really \\ called", *names], rows, "matrix")
        yield matrix if is_small else Aside(matrix)
    if confusions := _confusions(classes, model):
        yield f"The commonest errors are {', '.join(confusions)}."
    if is_small:
        yield _class_table(model["per_class"])
        return
    worst = sorted(model["per_class"], key=lambda each: (math.isnan(each["f1"]), each["f1"]))
    yield "These classes have the lowest F1. The JSON has every class, and the whole matrix."
    yield _class_table(worst[:_MOST_IN_A_TERMINAL])
    yield Aside("And these come next.")
    yield Aside(_class_table(worst[_MOST_IN_A_TERMINAL:_MOST_LISTED]))


def _confusions(classes: Sequence[str], model: Facts) -> list[str]:
    errors = np.array(model["matrix"])
    np.fill_diagonal(errors, 0)
    cells = np.argwhere(errors)
    largest = cells[np.argsort(-errors[errors > 0], kind="stable")[:_CONFUSIONS]]
    return [
        f"{quoted(classes[row])} called {quoted(classes[column])} ({errors[row, column]:,})"
        for row, column in largest
    ]


def _class_table(per_class: Sequence[Facts]) -> Table:
    def cell(each: Facts, measure: str) -> str:
        interval = each["intervals"][measure]
        return share(each[measure]) + (f" ({span(interval)})" if interval else "")

    rows = [
        [
            printable(each["label"]),
            f"{each['cases']:,}",
            cell(each, "precision"),
            cell(each, "recall"),
            share(each["f1"]),
        ]
        for each in per_class
    ]
    return Table(["class", "cases", "precision (95%)", "recall (95%)", "F1"], rows)
