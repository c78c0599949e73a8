"""Check the claims in the votes and the plans, which belong to no kernel."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import binomtest
from sklearn import metrics

from authoring.contents import Contents
from authoring.in_kernel import value_of
from authoring.kit import CONTENT, handouts
from authoring.prose import Fault, Passage, Place, judge
from authoring.source import Source


def _from_counts(measure: Callable[..., Any]) -> Callable[..., Any]:
    def measured(*counts: int) -> Any:
        return measure(np.repeat([0, 0, 1, 1], counts), np.repeat([0, 1, 0, 1], counts))

    return measured


NAMES: dict[str, Any] = {
    "counts": _from_counts(metrics.confusion_matrix),
    "accuracy": _from_counts(metrics.accuracy_score),
    "precision": _from_counts(metrics.precision_score),
    "recall": _from_counts(metrics.recall_score),
    "f1": _from_counts(metrics.f1_score),
    "pets": np.repeat([0, 1, 2], [90, 5, 5]),
    "width": lambda right, n: np.ptp(binomtest(right, n).proportion_ci(method="wilson")),
}


def faults(contents: Contents) -> list[Fault]:
    votes = [fault for each in contents.lessons for fault in vote_faults(Source(each.source))]
    return votes + plan_faults(CONTENT / "plans.toml")


def vote_faults(source: Source) -> list[Fault]:
    return _judged([source.tagged("vote").passage], NAMES)


def plan_faults(path: Path) -> list[Fault]:
    sgd, never5 = (each["accuracy"] for each in handouts.detectors().values())
    return _judged(_said_in(path), NAMES | {"sgd_accuracy": sgd, "never5_accuracy": never5})


def _said_in(path: Path) -> Iterator[Passage]:
    text = path.read_text(encoding="utf-8")
    strings = r'"""(?s:.*?)"""|"(?:[^"\\]|\\.)*"' + r"|'''(?s:.*?)'''|'[^']*'"
    for said in re.finditer(rf"\bsay *= *({strings})", text):
        yield Passage(Place(path, text.count("\n", 0, said.start(1)) + 1, said.start(1)), said[1])


def _judged(passages: Iterable[Passage], names: dict[str, Any]) -> list[Fault]:
    passages = list(passages)
    claims = [claim for passage in passages for claim in passage.claims()]
    return judge(passages, {claim: value_of(claim.expression, names) for claim in claims})
