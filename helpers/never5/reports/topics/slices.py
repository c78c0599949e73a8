"""The main measures for each site, sex or month."""

import math
import statistics
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from never5.core.measures import confusion
from never5.core.ranking import Ranking
from never5.core.text import printable, quoted
from never5.reports.blocks import Block, Picture, Table, alike, counted, ends, share, span
from never5.reports.measuring import rows_by
from never5.reports.trial import Judged, Share, Topic, Trial
from never5.uncertainty.areas import Auc
from never5.uncertainty.intervals import Interval, clopper_pearson_interval
from never5.uncertainty.outliers import outlying_slices

if TYPE_CHECKING:
    from never5.reports.figures import Panels

_UNDEFINED = Interval(math.nan, math.nan, math.nan)
_MOST_DRAWN = 40
_MOST_NAMED = 3


def _name(measure: str) -> str:
    return "AUC" if measure == "auc" else measure


class Slice:
    """One model on the rows with one label."""

    def __init__(self, trial: Trial, model: Judged, label: str, rows: NDArray[np.intp]) -> None:
        truth, predicted = trial.data.truth[rows], model.predicted[rows]
        right = model.is_right[rows]
        groups, target = trial.groups and trial.groups.subset(rows, is_fixed=True), truth == 1
        self.label, self.n, self.positives = label, len(rows), int(np.count_nonzero(target))
        among: dict[str, NDArray[Any]] = {"accuracy": np.arange(self.n)}
        self.counts: dict[str, int] = {}
        if trial.is_binary:
            among |= {"recall": target, "specificity": ~target, "precision": predicted == 1}
            cells = confusion(truth, predicted).ravel().tolist()
            names = ["positives", "tn", "fp", "fn", "tp"]
            self.counts = dict(zip(names, [self.positives, *cells], strict=True))
        self.shares = {name: Share.of(right, each, groups) for name, each in among.items()}
        self.found = {name: each.interval for name, each in self.shares.items()}
        self.auc = None
        if model.ranking:
            if 0 < self.positives < self.n:
                self.auc = Auc.of(Ranking.of(target, model.answers[rows]), groups)
            self.found["auc"] = self.auc.cautious() if self.auc else _UNDEFINED
        self.stands_out: dict[str, str] = {}

    def size(self, measure: str) -> int:
        """How many cases the measure rests on, or 0 if it has no interval."""
        if measure != "auc":
            return self.shares[measure].whole
        smaller = min(self.positives, self.n - self.positives)
        return smaller if smaller > 1 else 0

    def strict_interval(self, measure: str, level: float) -> Interval:
        if measure == "auc":
            return self.auc.cautious(level) if self.auc else _UNDEFINED
        part, whole, design = self.shares[measure]
        fraction = design.effective_fraction(level)
        return clopper_pearson_interval(fraction * part, fraction * whole, level)

    def as_json(self) -> dict[str, object]:
        return {
            "label": self.label,
            "n": self.n,
            **self.counts,
            **{name: each.estimate for name, each in self.found.items()},
            "intervals": {name: ends(each) for name, each in self.found.items()},
            "stands_out": self.stands_out,
        }


class Slices(Topic):
    lessons = ("15", "16")

    def __init__(self, trial: Trial) -> None:
        self.trial, self.looks, self.column = trial, 0, ""
        self.found: dict[Judged, list[Slice]] = {}
        if trial.slicing:
            self.column, codes, labels = trial.slicing
            parts = list(zip(labels, rows_by(codes, len(labels)), strict=True))
            for model in trial.models:
                self.found[model] = [Slice(trial, model, *each) for each in parts if len(each[1])]
            self._look()
        self.title = f"By {quoted(self.column)}"

    def _tested(self, model: Judged) -> list[str]:
        """Not precision, nor accuracy for two classes: they differ wherever prevalence does."""
        if not self.trial.is_binary:
            return ["accuracy"]
        return ["recall", "specificity", "auc"] if model.ranking else ["recall", "specificity"]

    def _look(self) -> None:
        families = [
            (measure, [each for each in slices if each.size(measure)])
            for model, slices in self.found.items()
            for measure in self._tested(model)
        ]
        families = [(measure, slices) for measure, slices in families if len(slices) > 1]
        self.looks = sum(len(slices) if len(slices) > 2 else 1 for _, slices in families)
        for measure, slices in families:
            level = 1 - 0.05 / self.looks  # Bonferroni's
            intervals = [each.strict_interval(measure, level) for each in slices]
            sizes = [each.size(measure) for each in slices]
            for place, side in outlying_slices(intervals, sizes).items():
                slices[place].stands_out[measure] = "higher" if side > 0 else "lower"

    def overall(self) -> dict[str, object]:
        return {"by": {"column": self.column, "looks": self.looks} if self.found else None}

    def of(self, model: Judged) -> dict[str, object]:
        return {"by": [each.as_json() for each in self.found[model]] if self.found else None}

    def _findings(self, model: Judged, most: int) -> str:
        found = [
            (
                side == "higher",
                f"{side} {_name(measure)} for {quoted(each.label)} "
                f"({share(each.found[measure].estimate)})",
            )
            for each in self.found[model]
            for measure, side in each.stands_out.items()
        ]
        named = [text for _, text in sorted(found, key=lambda each: each[0])]
        if len(named) > most:
            named = [*named[:most], f"and {len(named) - most} more"]
        return ", ".join(named)

    def verdict_on(self, model: Judged) -> Iterator[str]:
        if not self.looks:
            return
        if findings := self._findings(model, _MOST_NAMED):
            yield f"By {quoted(self.column)} it is uneven, beyond luck: {findings}."
        else:
            yield f"No value of {quoted(self.column)} stands out by more than luck explains."

    def blocks(self) -> Iterator[Block]:
        if not self.found:
            return
        for model, slices in self.found.items():
            yield from self.trial.heading(model)
            yield from self._tables(model, slices)
        yield Picture(self.draw, "The measures in the table, with their intervals, a row for each.")
        if not self.looks:
            yield f"{quoted(self.column)} has too few values with cases to compare."
            return
        mix = "Precision moves with the prevalence, so it is shown but not tested."
        if not self.trial.is_binary:
            mix = "Accuracy also moves with the mix of classes."
        is_starred = any(each.stands_out for slices in self.found.values() for each in slices)
        found = "A star marks a gap that is" if is_starred else "No gap is"
        yield (
            f"Each value was set against the rest, in {counted(self.looks, 'comparison')}. {found} "
            "too large for luck among that many. A smaller one may still be real: see how wide "
            f"the intervals are. {mix}"
        )

    def _tables(self, model: Judged, slices: list[Slice]) -> Iterator[Table]:
        """Two, so that each fits a terminal."""
        tables = [("cases", ["accuracy"])]
        if self.trial.is_binary:
            ranked = ["auc"] if model.ranking else []
            tables = [("positives", ["recall", "precision"]), ("cases", ["specificity", *ranked])]
        for counts, measures in tables:
            sizes = [f"{each.n if counts == 'cases' else each.positives:,}" for each in slices]
            columns = (_column(slices, measure) for measure in measures)
            rows = list(zip([printable(e.label) for e in slices], sizes, *columns, strict=True))
            head = [f"{_name(measure)} (95%)" for measure in measures]
            yield Table([printable(self.column), counts, *head], rows)

    def draw(self, panels: "Panels") -> None:
        first = next(iter(self.found.values()))
        marked = {e.label for slices in self.found.values() for e in slices if e.stands_out}
        by_interest = sorted(first, key=lambda each: (each.label not in marked, -each.n))
        places = [place for place, each in enumerate(first) if each in by_interest[:_MOST_DRAWN]]
        measures = ["accuracy"]
        if self.trial.is_binary:
            measures = ["recall", "specificity", "precision"]
            if self.trial.rankings:
                measures.append("auc")
        axes = panels.in_rows([first[place].label for place in places], len(measures))
        for ax, measure in zip(axes, measures, strict=True):
            ax.set_title(measure.upper() if measure == "auc" else measure.capitalize())
            for model, slices in self.found.items():
                for row, place in enumerate(places):
                    if found := slices[place].found.get(measure):
                        panels.estimate(ax, model, row, found, measure in slices[place].stands_out)
        if len(first) > _MOST_DRAWN:
            panels.figure.suptitle(
                f"{_MOST_DRAWN} of {len(first)}: any with a star, and the largest"
            )
        panels.key_to_estimates(has_stars=bool(marked))


def _column(slices: list[Slice], measure: str) -> Iterator[str]:
    """To one number of places, which suits the middle value."""
    found = [each.found[measure] for each in slices]
    known = [each.estimate for each in found if not math.isnan(each.estimate)]
    write = alike(statistics.median(known or [0.5]), None)
    for each, value in zip(slices, found, strict=True):
        interval = f" ({span(ends(value), write)})" if ends(value) else ""
        star = "* " if measure in each.stands_out else ""
        yield star + write(value.estimate) + interval
