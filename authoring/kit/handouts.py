"""What the cheat sheet and the glossary say."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn import metrics
from sklearn.linear_model import SGDClassifier

from authoring.kit import content
from never5 import cross_val_predict, load_mnist


@dataclass(frozen=True)
class Term:
    name: str
    lesson: str
    means: str
    also: str = ""
    colour: str = ""
    link: bool = True


def glossary(prose: Mapping[str, str]) -> list[list[Term]]:
    """Parts I and II fill one side, to go behind the cheat sheet. Part III has another."""
    part_3 = {number: text for number, text in prose.items() if number >= "15"}
    return [_terms("glossary", prose), _terms("glossary_part_3", part_3)]


def _terms(file: str, prose: Mapping[str, str]) -> list[Term]:
    terms = []
    for name, entry in content(file).items():
        words = entry.pop("bold", name)
        if other_name := entry.pop("listed", None):
            terms.append(Term(other_name, "", f"See {name}."))
        lesson = _introduced_in(words, prose) if words else ""
        terms.append(Term(name, lesson, **entry))
    return sorted(terms, key=lambda term: term.name.lower())


def _introduced_in(words: str, prose: Mapping[str, str]) -> str:
    """The first lesson that sets them in bold, or else in italics."""
    for marked in (f"**{words}**", f"*{words}*"):
        for number, text in prose.items():
            if marked.lower() in text.lower():
                return number
    raise ValueError(f"No lesson introduces {words!r}.")


@cache
def detectors() -> dict[str, dict[str, Any]]:
    """The course's running example: out-of-fold results on the training set."""
    X, y = (array[:60000] for array in load_mnist())
    sgd = SGDClassifier(max_iter=1000, tol=1e-3, random_state=42)
    scores = cross_val_predict(sgd, X, y == 5, cv=3, method="decision_function")
    return {"SGD": _results(y == 5, scores), "Never5": _results(y == 5, np.full(len(y), -1.0))}


def _results(y_true: NDArray[np.bool_], scores: NDArray[np.float64]) -> dict[str, Any]:
    y_pred = scores >= 0
    counts = metrics.confusion_matrix(y_true, y_pred).ravel()
    precisions, recalls, _ = metrics.precision_recall_curve(y_true, scores)
    specificity = metrics.recall_score(y_true, y_pred, pos_label=False)
    return {
        **dict(zip(["TN", "FP", "FN", "TP"], counts, strict=True)),
        "prevalence": y_true.mean(),
        "accuracy": metrics.accuracy_score(y_true, y_pred),
        "precision": metrics.precision_score(y_true, y_pred, zero_division=np.nan),
        "recall": metrics.recall_score(y_true, y_pred),
        "specificity": specificity,
        "false positive rate": 1 - specificity,
        "negative predictive value": metrics.precision_score(y_true, y_pred, pos_label=False),
        "F1": metrics.f1_score(y_true, y_pred),
        "AUC": metrics.roc_auc_score(y_true, scores),
        "AP": metrics.average_precision_score(y_true, scores),
        "PR": _points(recalls, precisions),
        "ROC": _points(*metrics.roc_curve(y_true, scores)[:2]),
    }


def _points(across: NDArray[np.float64], up: NDArray[np.float64]) -> str:
    """For an SVG polyline in a square of side 100, without the points too close to see."""
    points = 100 * np.c_[across, 1 - up]
    _, firsts = np.unique(points.round(), axis=0, return_index=True)
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points[np.sort(firsts)])
