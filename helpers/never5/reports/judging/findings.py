"""The whole analysis: settle each model's decision, measure it, and compare them."""

import functools
import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from never5.core.ranking import are_probabilities
from never5.reading.cases import Cases
from never5.reading.models import Model
from never5.reports.judging import slicing
from never5.reports.judging.aims import Aim
from never5.reports.judging.candidates import Candidate
from never5.reports.judging.comparing import Contender, Pair, advantage, compare, gaps_between
from never5.reports.judging.costs import Plan, cost_gap, plans
from never5.reports.judging.measuring import macro
from never5.reports.judging.results import Result, at_implied, result_of
from never5.reports.judging.thresholds import Tuned, with_found_threshold
from never5.reports.judging.tuning import Tuning, sample_of
from never5.uncertainty.sample import Sample

_MOST_MODELS_IN_ALL_PAIRS = 4


@dataclass(frozen=True)
class Findings:
    """`best` is ahead of every other model. `ranked` puts it first, or else the likeliest to be.

    `closest` sets the first of those against its nearest rival. `loses_to` is a model that does
    better than `best` in every slice. `units` counts, for each class, its groups or else its rows.
    """

    classes: list[str]
    sizes: list[float]
    units: list[int]
    rows: int
    groups: int | None
    columns: dict[str, list[str]]
    left_out: list[str]
    notes: list[str]
    path: Path | None
    place: str
    aim: Aim
    plans: dict[Plan, float]
    tuning: Tuning | None
    unused_thresholds: list[str]
    models: list[Result]
    pairs: list[Pair]
    ranked: list[Result]
    best: str | None
    closest: Pair | None
    loses_to: str | None

    @property
    def is_binary(self) -> bool:
        return len(self.classes) == 2

    @property
    def total(self) -> float:
        return sum(self.sizes)


def judge(
    cases: Cases, aim: Aim, thresholds: Mapping[str, float], tuning: Tuning | None
) -> Findings:
    sample = sample_of(cases)
    slices = slicing.rows_of(cases.slices) if cases.slices else {}
    samples = {label: sample.subset(rows) for label, rows in slices.items()}
    results, contenders, parts = [], {}, {}
    for read in cases.models:
        model, tuned = _decided(read, sample, cases, aim, thresholds.get(read.name), tuning)
        parts[read.name] = {label: model.subset(slices[label], samples[label]) for label in slices}
        results.append(result := result_of(model, read, cases, aim, tuned, parts[read.name]))
        contenders[read.name] = Contender(model, result.standing, result.rank)

    pair = functools.cache(lambda a, b: _pair(contenders[a], contenders[b], aim))
    listed = list(itertools.combinations(contenders, 2))
    if len(results) > _MOST_MODELS_IN_ALL_PAIRS:
        listed = listed[: len(results) - 1]  # the first against each of the rest
    ranked = sorted(results, key=lambda each: _demerit(each, aim))
    best = _best([each.name for each in ranked], pair)
    first, *rest = ranked = sorted(ranked, key=lambda each: each.name != best)
    rivals = [pair(first.name, each.name) for each in rest]
    losses = (each.b for each in rivals if best and _loses_throughout(each, parts, aim))
    return Findings(
        classes=cases.classes,
        sizes=sample.sizes.tolist(),
        units=_units(sample),
        rows=len(cases.truth),
        groups=None if sample.clusters is None else int(sample.cluster_sizes.any(axis=0).sum()),
        columns=cases.columns,
        left_out=cases.left_out,
        notes=cases.notes,
        path=cases.path,
        place=cases.place,
        aim=aim,
        plans=plans(sample, aim.prices) if aim.prices else {},
        tuning=tuning,
        unused_thresholds=[
            m.name for m in cases.models if m.scores is None and m.name in thresholds
        ],
        models=results,
        pairs=list(itertools.starmap(pair, listed)),
        ranked=ranked,
        best=best,
        closest=min(rivals, key=lambda each: each.ahead == first.name, default=None),
        loses_to=next(losses, None),
    )


def _decided(
    read: Model, sample: Sample, cases: Cases, aim: Aim, given: float | None, tuning: Tuning | None
) -> tuple[Candidate, Tuned | None]:
    """The one place where a model gets the decision that it is judged at."""
    model = Candidate(read.name, sample, read.scores)
    if read.scores is not None and given is not None:
        return model.at(given, "given"), None
    if tuning and (tuned := tuning.tuned.get(read.name)):
        return model.at(tuned.threshold, "tuned"), tuned
    if read.labels is not None:
        answers = read.labels == 1 if sample.classes == 2 else read.labels
        return Candidate(read.name, sample, read.scores, "labels", None, answers, answers), None
    if aim.is_given:
        return with_found_threshold(model, aim, cases.groups.labels if cases.groups else None)
    assert read.scores is not None
    return (model.at(0.5, "default") if are_probabilities(read.scores) else model), None


def _pair(first: Contender, second: Contender, aim: Aim) -> Pair:
    found = compare(first, second, aim)
    if aim.prices:
        a, b = (at_implied(each.model, aim.prices) for each in (first, second))
        if a or b:
            found.gaps["at_implied"] = cost_gap(a or first.model, b or second.model, aim.prices)
    return found


def _demerit(result: Result, aim: Aim) -> tuple[object, ...]:
    """An order for showing the models in. It decides nothing."""
    if result.costs:
        value = result.costs.cost.estimate
    elif result.judged and aim.limits and result.rank >= 0:
        value = result.judged.fp if "recall" in aim.limits else result.judged.fn
    elif result.source in (None, "default"):
        value = -result.measures["auc"].estimate
    else:
        value = -macro(result.per_class, "recall")
    return not aim.prices and result.standing != "above", -result.rank, value, result.name


def _best(names: list[str], pair: Callable[[str, str], Pair]) -> str | None:
    """One that is ahead of all the others outlasts them in a knockout."""
    leader, *rest = names
    for name in rest:
        if pair(leader, name).ahead != leader:
            leader = name
    others = [name for name in names if name != leader]
    return leader if others and all(pair(leader, each).ahead == leader for each in others) else None


def _loses_throughout(pair: Pair, parts: dict[str, dict[str, Candidate]], aim: Aim) -> bool:
    """Simpson's paradox, among the slices that have more than one class."""
    both = zip(parts[pair.a].values(), parts[pair.b].values(), strict=True)
    mixed = [(a, b) for a, b in both if np.count_nonzero(a.sample.sizes) > 1]
    return len(mixed) > 1 and all(advantage(gaps_between(*m, aim), pair.basis) < 0 for m in mixed)


def _units(sample: Sample) -> list[int]:
    truth = sample.truth
    if sample.clusters is not None:
        truth = pd.unique(sample.clusters * sample.classes + truth) % sample.classes
    return list(np.bincount(truth, minlength=sample.classes).tolist())
