"""Thresholds chosen on other cases, with a margin so that they hold on these."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from never5.core.ranking import Ranking
from never5.core.text import flag, quoted
from never5.reading.predictions import Model, Predictions
from never5.reports import thresholds
from never5.reports.blocks import Block, Bullets, amount, counted, exact, percent, share
from never5.reports.columns import Grouping
from never5.reports.request import Limits, Prices
from never5.reports.thresholds import Places
from never5.reports.trial import Judged, Topic
from never5.uncertainty.design import INDEPENDENT, Design, critical_value
from never5.uncertainty.intervals import wilson_limits

CONFIDENCE = 0.95
_ONE_SIDED = 2 * CONFIDENCE - 1


class Tuned(NamedTuple):
    """`recall_confidence` is how sure it is that the recall asked for holds on new cases."""

    threshold: float
    fn: int
    fp: int
    tp: int
    recall_confidence: float | None
    out_of_reach: list[str]


class Untuned(Topic):
    """Fills the same keys of the JSON."""

    title = ""

    def overall(self) -> dict[str, object]:
        return {"tuned_on": None}

    def of(self, model: Judged) -> dict[str, object]:
        return {"tuning": None}

    def blocks(self) -> list[Block]:
        return []


class Tuning(Topic):
    """`data` are the cases to choose on, and `test` those that the report is about."""

    title, lessons = "How the threshold was chosen", ("10", "13", "18")

    def __init__(
        self,
        data: Predictions,
        grouping: Grouping | None,
        prices: Prices | None,
        limits: Limits,
        test: Predictions,
        test_grouping: Grouping | None,
    ) -> None:
        self.data, self.prices, self.limits = data, prices, limits.given
        self.target, self.test_size = data.truth == 1, len(test.truth)
        self.groups = grouping.groups if grouping else None
        self.positives = int(self.target.sum())
        if self.positives in (0, len(self.target)):
            raise ValueError(f"The cases of {flag('tune_on')} have only one class.")
        self.aucs: dict[str, float] = {}
        self.found = {model.name: self._tuned(model) for model in data.models if model.has_scores}
        file = data.path and str(data.path)
        self._facts = {"file": file, "n": len(self.target), "positives": self.positives}
        self._cautions = [*self._shared(grouping, test_grouping), *self._unlike(test)]

    def _tuned(self, model: Model) -> Tuned:
        ranking = Ranking.of(self.target, model.answers)
        self.aucs[model.name] = ranking.areas()[0]
        places, missed, confidences = np.ones(len(ranking.levels) + 1, bool), [], None
        for measure, limit in self.limits.items():
            bare = thresholds.meeting(ranking, measure, self._scaled(measure, limit))
            design = self._design(model, ranking, measure, bare)
            if measure == "recall":
                confidences = _recall_confidences(ranking, limit, design)
                safe = confidences >= min(CONFIDENCE, confidences[0])
            else:
                safe = self._with_margin(ranking, measure, limit, design)
            # An earlier requirement comes first, and a margin is given up before the limit is.
            if not (places & safe).any():
                missed.append(measure)
                safe = bare if (places & bare).any() else _nearest(ranking, measure, places)
            places &= safe
        place = thresholds.best(places, ranking, self.limits, self.prices)
        fp, tp = (int(each[place]) for each in ranking.alarms())
        sure = None if confidences is None else float(confidences[place])
        return Tuned(ranking.threshold_at(place), self.positives - tp, fp, tp, sure, missed)

    def _scaled(self, measure: str, limit: float) -> float:
        return limit * len(self.target) / self.test_size if measure == "alarms" else limit

    def _design(self, model: Model, ranking: Ranking, measure: str, bare: Places) -> Design:
        if not self.groups:
            return INDEPENDENT
        place = thresholds.best(bare, ranking, [measure], None) if bare.any() else 0
        alarms = model.answers >= ranking.threshold_at(place)
        return thresholds.share_at(measure, alarms, self.target, self.groups).design

    def _with_margin(self, ranking: Ranking, measure: str, limit: float, design: Design) -> Places:
        z, n = design.adjusted_critical_value(_ONE_SIDED), len(self.target)
        if measure == "precision":
            return thresholds.meeting(ranking, measure, limit, z)
        # The count of alarms on the other cases has luck of its own.
        _, high = wilson_limits(np.add(*ranking.alarms()), n, z * math.sqrt(1 + n / self.test_size))
        return np.asarray(np.minimum(high, 1) * self.test_size <= limit)

    def _shared(self, ours: Grouping | None, theirs: Grouping | None) -> Iterator[str]:
        if ours and theirs and (shared := set(ours.keys) & set(theirs.keys)):
            yield (
                f"{counted(len(shared), 'value')} of {quoted(theirs.name)} can be found among the "
                "tuning cases too. If they are the same groups, the test is not independent of "
                "the tuning."
            )

    def _unlike(self, test: Predictions) -> Iterator[str]:
        ours, theirs = self.target.mean(), test.truth.mean()
        odds = ours * (1 - theirs) / (theirs * (1 - ours))
        rows = [(self.positives, len(self.target)), (test.truth.sum(), self.test_size)]
        lows, highs = zip(*(wilson_limits(*each, critical_value()) for each in rows), strict=True)
        matters = self.prices or set(self.limits) - {"recall"}
        if matters and max(lows) > min(highs) and not 1 / 1.5 < odds < 1.5:
            yield (
                f"The prevalence is {percent(ours)} in the tuning cases and {percent(theirs)} "
                "here. Costs, precision and the number of alarms all change with it, so the "
                "threshold may not suit these cases."
            )

    def overall(self) -> dict[str, object]:
        return {"tuned_on": self._facts}

    def of(self, model: Judged) -> dict[str, object]:
        return {"tuning": self.found.get(model.name)}

    def warnings(self) -> list[str]:
        return self._cautions

    def warnings_of(self, model: Judged) -> Iterator[str]:
        if not (tuned := self.found.get(model.name)):
            return
        if (auc := self.aucs[model.name]) < 0.5:
            yield (
                f"On the tuning cases its AUC is {share(auc)}, below 0.5. Are their scores for the "
                "other class?"
            )
        if tuned.recall_confidence is not None and tuned.recall_confidence < CONFIDENCE:
            recall = self.limits["recall"]
            needed = ""
            if recall < 1:
                least = math.ceil(math.log(1 - CONFIDENCE) / math.log(recall))
                needed = f" {CONFIDENCE:.0%} takes at least {least:,} independent positives."
            yield (
                f"The tuning cases are too few to promise a recall of {exact(recall)}. The "
                "threshold finds every one of their positives, which gives only "
                f"{percent(tuned.recall_confidence)} confidence.{needed}"
            )
        if tuned.out_of_reach:
            rest = " while keeping to the rest" if len(self.limits) > 1 else ""
            yield (
                f"On the tuning cases, no threshold meets the limit on "
                f"{' and '.join(tuned.out_of_reach)} with a margin{rest}. The nearest was taken."
            )

    def blocks(self) -> Iterator[Block]:
        where = quoted(self.data.path.name) if self.data.path else "the tuning cases"
        goals = [
            f"at most {amount(limit)} alarms on these cases"
            if measure == "alarms"
            else f"a {measure} of at least {exact(limit)}"
            for measure, limit in self.limits.items()
        ]
        aims = ["as the cheapest"] if self.prices else []
        if goals:
            aims.append(f"for {' and '.join(goals)}, seeking a margin for luck")
        yield (
            f"It was chosen on {where} ({counted(len(self.target), 'case')}, "
            f"{self.positives:,} positive), {', '.join(aims)}. This report is a fair test of it if "
            "the two sets share no case."
        )
        yield Bullets([self._sentence(name, tuned) for name, tuned in self.found.items()])
        if self.data.notes:
            yield f"In reading {where}: {' '.join(self.data.notes)}"

    def _sentence(self, name: str, tuned: Tuned) -> str:
        said = (
            f"{quoted(name)} >= {exact(tuned.threshold)} found {tuned.tp:,} of those positives, "
            f"with {counted(tuned.fp, 'false alarm')}."
        )
        if tuned.recall_confidence is None:
            return said
        sure = percent(min(CONFIDENCE, tuned.recall_confidence))
        return (
            f"{said} With {sure} confidence, its recall on new cases like them is at least "
            f"{exact(self.limits['recall'])}."
        )


def _recall_confidences(ranking: Ranking, recall: float, design: Design) -> NDArray[np.float64]:
    """For each threshold, the chance that one with a lower recall would have missed more.

    This is the tolerance limit from an order statistic, which holds for any shape of scores.
    """
    from scipy.special import betainc

    fraction = design.effective_fraction(_ONE_SIDED)
    positives = int(ranking.positives_below[-1])
    misses = np.arange(positives)
    by_misses = 1 - betainc(fraction * (positives - misses), fraction * misses + 1, recall)
    return np.append(by_misses, 0)[ranking.positives_below]


def _nearest(ranking: Ranking, measure: str, places: Places) -> Places:
    """Of the `places`, the one with the surest precision, or with the fewest alarms."""
    false, found = ranking.alarms()
    merit = -(found + false)
    if measure == "precision":
        merit = wilson_limits(found, np.maximum(found + false, 1), critical_value(_ONE_SIDED))[0]
    return np.asarray(merit == merit[places].max())
