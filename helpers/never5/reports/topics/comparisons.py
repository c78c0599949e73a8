"""Paired comparisons of models on the same cases."""

import itertools
from collections.abc import Iterator
from typing import Literal, NamedTuple

from never5.core.text import quoted
from never5.reports.blocks import Block, Bullets, Ends, ends, rough, share
from never5.reports.topics.costs import cost_difference
from never5.reports.topics.curves import Curves
from never5.reports.trial import FEW_CASES, Judged, Topic, Trial
from never5.uncertainty.intervals import comparison_from

_MOST_MODELS_IN_ALL_PAIRS = 4


class Pair(NamedTuple):
    a: str
    b: str
    measure: Literal["auc", "cost", "accuracy"]
    difference: float
    interval: Ends
    p_value: float


def _compare(trial: Trial, curves: Curves, a: Judged, b: Judged) -> Pair:
    """By AUC where both models have scores, and otherwise by cost or else accuracy."""
    if a.ranking and b.ranking:
        found = comparison_from(curves.placements[a], curves.placements[b])
        return Pair(a.name, b.name, "auc", found.difference, ends(found), found.p_value)
    if trial.prices:
        test = cost_difference(trial.target, a.predicted, b.predicted, trial.prices)
        return Pair(a.name, b.name, "cost", *test)
    from scipy import stats

    lead = (a.predicted == trial.data.truth).astype(int) - (b.predicted == trial.data.truth)
    wins, losses = int((lead > 0).sum()), int((lead < 0).sum())
    p = float(stats.binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0
    return Pair(a.name, b.name, "accuracy", (wins - losses) / trial.n, None, p)


class Comparisons(Topic):
    title, lessons = "Is the difference real?", ("11",)

    def __init__(self, trial: Trial, curves: Curves) -> None:
        pairs = list(itertools.combinations(trial.models, 2))
        if len(trial.models) > _MOST_MODELS_IN_ALL_PAIRS:
            pairs = pairs[: len(trial.models) - 1]  # the first against each of the rest
        self.found = [_compare(trial, curves, *pair) for pair in pairs]
        self.has_few_cases = min(trial.sizes) < FEW_CASES

    def overall(self) -> dict[str, object]:
        return {"comparisons": self.found}

    def blocks(self) -> Iterator[Block]:
        if self.found:
            yield Bullets(list(map(self._sentence, self.found)))
        if len(self.found) > 1:
            yield "Each pair is tested alone. Among many pairs, expect a few to look real by luck."

    def _sentence(self, pair: Pair) -> str:
        a, b, measure, p = quoted(pair.a), quoted(pair.b), pair.measure, pair.p_value
        write = rough if measure == "cost" else share
        verdict = "That could be luck."
        if p < 0.05:
            ahead = a if (pair.difference > 0) != (measure == "cost") else b
            verdict = f"{ahead} is ahead by more than luck explains."
            if measure != "accuracy" and self.has_few_cases:
                verdict = (
                    f"{ahead} looks ahead, but with so few cases the test is too easily impressed."
                )
        evidence = "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
        if measure == "accuracy":
            evidence += ", by McNemar's test on the cases that just one of them gets right"
        elif pair.interval:
            evidence = f"95% interval {' to '.join(map(write, pair.interval))}, {evidence}"
        else:
            evidence, verdict = "no interval", "These cases cannot show how much of that is luck."
        name = "AUC" if measure == "auc" else measure.capitalize()
        return f"{name} of {a} minus {b}: {write(pair.difference)} ({evidence}). {verdict}"
