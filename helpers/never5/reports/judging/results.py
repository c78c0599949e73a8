"""Everything that is found about one model."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from never5.core.ranking import Ranking, are_probabilities
from never5.reading.cases import Cases
from never5.reading.models import Model
from never5.reports.judging import measuring, slicing
from never5.reports.judging.aims import Aim, Prices
from never5.reports.judging.calibrating import Calibrated, calibrated
from never5.reports.judging.candidates import Candidate, Cells, Source
from never5.reports.judging.costs import Costed, costed
from never5.reports.judging.measuring import Confusion, Measures, OfClass, Standing
from never5.reports.judging.requirements import RANK, Checked, checked
from never5.reports.judging.slicing import Slice
from never5.reports.judging.thresholds import Cheapest, Tuned, cheapest
from never5.uncertainty.shares import Tally

_ERRORS_OF_EACH_KIND = 5


class Error(NamedTuple):
    row: int | str
    score: float


class Implied(NamedTuple):
    """At the threshold that the costs imply for calibrated probabilities."""

    threshold: float
    cells: Cells
    costs: Costed


@dataclass(frozen=True)
class Result:
    """`cells`, `measures` and `slices` describe the model at its threshold.

    `judged`, `standing`, `costs` and `requirements` are what a verdict rests on. If the threshold
    was found here, they are from cases that did not choose it. `own` is for the file's own labels.
    """

    name: str
    source: Source | None
    threshold: float | None
    measures: Measures
    standing: Standing
    per_class: list[OfClass]
    confusion: Confusion | None
    declined: float
    strays: list[str]
    labels_name: str | None
    cells: Cells | None = None
    judged: Cells | None = None
    judged_measures: Measures | None = None
    own: Cells | None = None
    ranking: Ranking | None = None
    errors: dict[str, list[Error]] | None = None
    calibration: Calibrated | None = None
    costs: Costed | None = None
    cheapest: Cheapest | None = None
    implied: Implied | None = None
    requirements: Checked | None = None
    tuning: Tuned | None = None
    slices: list[Slice] | None = None
    looks: int = 0

    @property
    def rank(self) -> int:
        """1 if it keeps to the requirements, -1 if it fails them, and otherwise 0."""
        return RANK[self.requirements.verdict] if self.requirements else 0


def result_of(
    model: Candidate,
    read: Model,
    cases: Cases,
    aim: Aim,
    tuned: Tuned | None,
    parts: dict[str, Candidate],
) -> Result:
    """`parts` are the same model in each slice."""
    sample, is_binary = model.sample, model.sample.classes == 2
    measures: Measures = {}
    per_class: list[OfClass] = []
    if model.answers is not None:
        measures, per_class = (measuring.of_two if is_binary else measuring.of_many)(model)
    if model.scores is not None:
        measures |= measuring.of_ranking(model)
    declined = sample.weighted(read.is_declined).sum().item() if model.source == "labels" else 0
    found = Result(
        name=model.name,
        source=model.source,
        threshold=model.threshold,
        measures=measures,
        standing=measuring.standing(model, measures),
        per_class=per_class,
        confusion=None if model.answers is None else Confusion.of(model),
        declined=declined,
        strays=read.strays,
        labels_name=read.labels_name,
        calibration=_calibration(model, read),
        tuning=tuned,
    )
    if is_binary:
        found = _with_two_classes(found, model, read, cases, aim)
    if not parts:
        return found
    over = found.costs.over if found.costs else None
    slices = [slicing.measured(label, part, aim, over) for label, part in parts.items()]
    return replace(found, slices=slices, looks=slicing.mark_outliers(slices))


def _with_two_classes(
    found: Result, model: Candidate, read: Model, cases: Cases, aim: Aim
) -> Result:
    if model.answers is not None:
        found = replace(found, cells=Cells.of(model.tally))
    if model.judged is not None:
        tally = model.judged_tally
        found = replace(
            found,
            judged=Cells.of(tally),
            judged_measures={name: tally.share(name).interval for name in ("recall", "precision")},
            costs=costed(model, aim.prices) if aim.prices else None,
            requirements=checked(model, aim, found.tuning) if aim.limits else None,
        )
    if model.scores is None:
        return found
    if read.labels is not None:
        found = replace(found, own=Cells.of(Tally(model.sample, read.labels == 1)))
    if aim.prices:
        found = replace(found, cheapest=cheapest(model, aim.prices))
        if other := at_implied(model, aim.prices):
            implied = Implied(
                aim.prices.threshold, Cells.of(other.tally), costed(other, aim.prices)
            )
            found = replace(found, implied=implied)
    return replace(found, ranking=model.ranking, errors=_surest_errors(model, cases))


def at_implied(model: Candidate, prices: Prices) -> Candidate | None:
    """For probabilities whose threshold nobody has fixed."""
    if model.scores is None or model.source in ("given", "tuned"):
        return None
    return model.at(prices.threshold, "given") if are_probabilities(model.scores) else None


def _calibration(model: Candidate, read: Model) -> Calibrated | None:
    if read.confidence is not None:
        return calibrated(model.is_right == 1, read.confidence, model.sample, read.chances)
    if model.scores is not None and are_probabilities(model.scores):
        return calibrated(model.sample.target, model.scores, model.sample, None)
    return None


def _surest_errors(model: Candidate, cases: Cases) -> dict[str, list[Error]]:
    """With no threshold, these are the highest negatives and the lowest positives."""
    order, target = model.ranking.order, model.sample.target
    if model.answers is not None:
        order = order[(model.answers != target)[order]]
    kinds = {"false_alarms": order[~target[order]][::-1], "misses": order[target[order]]}

    def error(case: int) -> Error:
        assert model.scores is not None
        row = cases.rows[case]
        plain = int(row) if isinstance(row, int | np.integer) else str(row)
        return Error(plain, float(model.scores[case]))

    return {kind: list(map(error, rows[:_ERRORS_OF_EACH_KIND])) for kind, rows in kinds.items()}
