"""Right answers to the exercises and the review, from each source's cell tagged `answers`.

They are worked out by other means than the solutions, so they check the solutions too.
"""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn import dummy, metrics

from authoring.source import Source


def right_answers(source: Source) -> dict[str, list[object]]:
    """The cell's `RIGHT`: some right answers to each exercise."""
    return dict(_run_answers(source)["RIGHT"])


def review_answers(source: Source) -> dict[str, Callable[[str], Any]]:
    """The cell's `REVIEW`: for each kind of question, a function from its text to its answer."""
    return dict(_run_answers(source).get("REVIEW", {}))


def _run_answers(source: Source) -> dict[str, Any]:
    """The cell runs alone, without the lesson's variables."""
    cell = source.tagged("answers")
    padding = "\n" * (cell.passage.start.line - 1)  # so that a traceback has the true line
    names: dict[str, Any] = {}
    exec(compile(padding + cell.node.source, source.path, "exec"), names)
    return names


def numbers_in(text: str) -> list[float]:
    data = re.sub(r"label (of )?1\b|F1|95% interval", "", text)  # these numerals are no data
    return [float(each.replace(",", "")) for each in re.findall(r"-?\d[\d,]*\.?\d*", data)]


def of_numbers(solve: Callable[..., Any]) -> Callable[[str], Any]:
    """Answer a review question by handing `solve` the numbers in its text, in order."""
    return lambda text: solve(*numbers_in(text))


def by_sklearn(measure: Callable[..., Any], **options: object) -> Callable[..., Any]:
    """A function of the four counts, worked out by scikit-learn."""
    return lambda *counts: measure([0, 0, 1, 1], [0, 1, 0, 1], sample_weight=counts, **options)


def labels_with(positives: float, total: float) -> Any:
    """So many True among `total` labels."""
    return np.arange(total) < positives


def dummy_accuracy(y: Any, **strategy: Any) -> Any:
    return dummy.DummyClassifier(**strategy).fit(y[:, None], y).score(y[:, None], y)


def in_words(measure: Callable[..., Any]) -> Callable[..., Any]:
    """A function of the four counts, in the order in which a review question tells them."""
    return lambda tp, fp, fn, tn: by_sklearn(measure)(tn, fp, fn, tp)


def cost_of_plan(plan: list[int], *numbers: float) -> Any:
    """`plan` has a prediction for each of the four groups, in the order of the text."""
    *counts, miss, alarm = numbers
    return cost_of_errors([1, 0, 1, 0], plan, miss, alarm, counts)


def cost_of_errors(y: Any, alarms: Any, miss: float, alarm: float, weights: Any = None) -> Any:
    matrix = metrics.confusion_matrix(y, alarms, sample_weight=weights)
    return (matrix * [[0, alarm], [miss, 0]]).sum()


def letter_of(text: str, option: str) -> str:
    """The letter that a question's text gives to an option."""
    (letter,) = re.findall(rf'`"(\w)"`: {re.escape(option)}$', text, re.MULTILINE)
    return str(letter)
