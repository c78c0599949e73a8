"""Thresholds chosen on other cases, and how those differ from the cases being judged."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from never5.core.labels import key_of, translated
from never5.core.measures import Numbers
from never5.core.text import listed, quoted
from never5.reading.cases import Cases
from never5.reading.models import Model
from never5.reports.judging.aims import Aim
from never5.reports.judging.candidates import Candidate
from never5.reports.judging.thresholds import Chooser, Tuned
from never5.uncertainty.sample import Sample
from never5.uncertainty.shares import share_of

_UNLIKE = 1.5  # a ratio of the two sets' odds of being positive


class Tuning(NamedTuple):
    """`upside_down` are the models whose AUC there is below a half."""

    tuned: dict[str, Tuned]
    path: Path | None
    sizes: list[float]
    notes: list[str]
    shared_groups: int
    is_unlike: bool
    upside_down: list[str]


def sample_of(cases: Cases) -> Sample:
    clusters = cases.groups.codes if cases.groups else None
    sample = Sample(cases.truth, len(cases.classes), cases.weights, clusters)
    if np.count_nonzero(sample.sizes) < 2:
        raise ValueError("These cases have only one class, or none, so they cannot be judged.")
    if cases.groups and np.ptp(cases.groups.codes) == 0:
        raise ValueError(
            f"Every row has the same {quoted(cases.groups.name)}, so there is only one group, and "
            "no way to tell how groups differ."
        )
    return sample


def tune(others: Cases, test: Cases, aim: Aim) -> Tuning:
    ours, theirs = ([key_of(each) for each in cases.classes] for cases in (test, others))
    if not others.positive or translated(theirs, ours)[1] != ours[1]:
        raise ValueError(f"The positive class must be {quoted(test.classes[1])} there too.")
    judged, sample = sample_of(test), sample_of(others)
    scored = [model for model in test.models if model.scores is not None]
    matched = zip(scored, _matched(scored, others), strict=True)
    models = [Candidate(model.name, sample, other.scores) for model, other in matched]
    if all(map(np.array_equal, _by_class(scored, test), _by_class(models, others))):
        raise ValueError(
            "These are the very cases that are being judged. A threshold must be tested on other "
            "cases than those that chose it."
        )
    shares = [share_of(each.target, each).interval for each in (judged, sample)]
    odds = [each.sizes[1] / each.sizes[0] for each in (judged, sample)]
    is_clear = max(each.low for each in shares) > min(each.high for each in shares)
    matters = aim.prices or aim.limits.keys() - {"recall"}
    groups = [set(each.groups.labels if each.groups else ()) for each in (test, others)]
    return Tuning(
        tuned={each.name: Chooser(each, aim, judged.total).tuned() for each in models},
        path=others.path,
        sizes=sample.sizes.tolist(),
        notes=others.notes,
        shared_groups=len(groups[0] & groups[1]),
        is_unlike=bool(matters and is_clear and max(odds) > _UNLIKE * min(odds)),
        upside_down=[each.name for each in models if each.ranking.areas()[0] < 0.5],
    )


def _by_class(models: Sequence[Model | Candidate], cases: Cases) -> Iterator[Numbers]:
    for model in models:
        assert model.scores is not None
        yield from (np.sort(model.scores[cases.truth == label]) for label in (0, 1))


def _matched(scored: list[Model], others: Cases) -> list[Model]:
    theirs = {key_of(model.name): model for model in others.models if model.scores is not None}
    if len(theirs) == len(scored) == 1 and "model" in (scored[0].name, *theirs):
        return list(theirs.values())  # a lone array has no name to match
    if missing := [model.name for model in scored if key_of(model.name) not in theirs]:
        raise ValueError(f"There are no scores for {listed(missing)}.")
    return [theirs[key_of(model.name)] for model in scored]
