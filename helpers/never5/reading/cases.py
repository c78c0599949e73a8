"""The cases to judge: true classes, each model's answers, and how the rows were drawn."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from never5.core import checking
from never5.core.labels import pair_of
from never5.core.text import flag, listed, quoted
from never5.data.group_column import GroupColumn
from never5.reading import models
from never5.reading.answers import holds_labels
from never5.reading.cells import Cells
from never5.reading.models import Model
from never5.reading.per_class import PerClass, class_named_by
from never5.reading.roles import Roles, columns_of
from never5.reading.told import Question

MOST_MODELS = 20
MOST_COUNTED = 20_000_000


class Keys(NamedTuple):
    """Each row's group or slice, as its place among the labels, or -1 for none."""

    name: str
    codes: NDArray[np.intp]
    labels: list[str]


@dataclass(frozen=True)
class Cases:
    """With a positive class, `classes` are the negative and the positive. `truth` points into them.

    `rows` number the cases, in `place`s. `columns` has the names of those used, by their role.
    """

    truth: NDArray[np.intp]
    classes: list[str]
    models: list[Model]
    groups: Keys | None
    slices: Keys | None
    weights: NDArray[np.float64] | None
    rows: "pd.Index[Any]"
    place: str
    columns: dict[str, list[str]]
    left_out: list[str]
    notes: list[str]
    path: Path | None = None

    @property
    def positive(self) -> str | None:
        return self.classes[1] if len(self.classes) == 2 else None

    def take(self, rows: NDArray[np.intp]) -> "Cases":
        return replace(
            self,
            truth=self.truth[rows],
            models=[model.take(rows) for model in self.models],
            groups=self.groups and self.groups._replace(codes=self.groups.codes[rows]),
            slices=self.slices and self.slices._replace(codes=self.slices.codes[rows]),
            weights=None if self.weights is None else self.weights[rows],
            rows=self.rows[rows],
        )


def assemble(roles: Roles, positive: Any, notes: list[str]) -> Cases:
    truth, others, labels = roles.truth, roles.others, roles.truth.labels
    if len(roles.sources) > MOST_MODELS:
        raise ValueError(
            f"There are {len(roles.sources):,} models, and the limit is {MOST_MODELS}. "
            f"Choose some with {flag('score')}."
        )
    notes = [*notes, *labels.notes()]
    for each in roles.sources:
        if isinstance(each, PerClass) and each.is_by_order:
            notes.append(f"{quoted(each.name)} is for {listed(each.columns)}, in that order.")
    scored = [c for c in roles.sources if isinstance(c, Cells) and not holds_labels(c, truth)]
    if positive is not None or len(labels.keys) == 2 or scored:
        key = _positive_key(truth, positive, scored)
        name = labels.spellings[key][0]
        rest = [each for each in labels.names if each != name]
        classes = [rest[0] if len(rest) == 1 else f"not {name}", name]
        codes = (labels.codes == labels.keys.index(key)).astype(np.intp)
        found = models.of_two(roles, key, notes)
        if len(rest) > 1:
            notes.append(f"These labels all count as negative: {listed(rest)}.")
    else:
        keys, found = models.of_many(roles, notes)
        classes, codes = [*labels.names, *keys[len(labels.keys) :]], labels.codes
    first = columns_of(roles.sources)[0]
    cases = Cases(
        truth=codes,
        classes=classes,
        models=found,
        groups=_keys(others["group"], is_group=True) if "group" in others else None,
        slices=_keys(others["by"], is_group=False) if "by" in others else None,
        weights=_amounts(others["weight"]) if "weight" in others else None,
        rows=pd.RangeIndex(len(codes)) if first.rows is None else first.rows,
        place=first.place,
        columns=roles.columns(),
        left_out=[each.name for each in roles.unused],
        notes=notes,
    )
    if "count" in others:
        return cases.take(np.repeat(np.arange(len(codes)), _counts(others["count"])))
    if cases.weights is not None and not cases.weights.all():
        return cases.take(np.flatnonzero(cases.weights))
    return cases


def _check_scores(column: Cells, truth: Cells) -> None:
    declined = "If a case was declined, give it the score that you would act on, or give labels."
    try:
        scores, classes = column.scores, len(truth.labels.keys)
    except ValueError as error:
        raise ValueError(f"{error} {declined}" if column.rows is not None else error) from None
    if classes > 2 and not truth.is_numeric and np.isin(scores, range(classes + 1)).all():
        raise ValueError(
            f"{quoted(column.name)} seems to hold the numbers of classes, but "
            f"{quoted(truth.name)} has their names. Write both in the same way."
        )
    code = scores.min()
    if code < 0 and code.is_integer() and column.has_fractions:
        rest = scores[scores != code]
        if rest.min() >= 0 and rest.max() <= 1:
            column.refuse(scores == code, f"a probability as the rest are. {declined[:-1]}")


def _positive_key(truth: Cells, positive: Any, scored: list[Cells]) -> str:
    """A lone column's name may settle it, or raise a doubt."""
    keys, pair = truth.labels.keys, pair_of(truth.labels.keys)
    for column in scored:  # a fault in a row is told before a doubt about the classes
        _check_scores(column, truth)
    named = class_named_by(scored[0], keys) if len(scored) == 1 else None
    if positive is not None:
        return checking.positive_key(truth, positive)
    if pair and named != pair[0]:
        return pair[1]
    if named and not pair and len(keys) == 2:
        return named
    doubt = f", and {quoted(scored[0].name)} is a score for just one" if len(keys) > 2 else ""
    if pair:
        doubt = f", but {quoted(scored[0].name)} seems to score the negative"
    raise Question(
        f"Which class is positive? The labels in {quoted(truth.name)} are "
        f"{listed(truth.labels.names)}{doubt}. Choose with {truth.option('positive')}.",
        positive=truth.labels.spellings[named or keys[np.bincount(truth.labels.codes).argmin()]][0],
    )


def _keys(column: Cells, is_group: bool) -> Keys:
    """Letter case tells identifiers apart, and only a slice may be missing."""
    keyed = GroupColumn.like(column.text, is_exact=is_group)
    labels = keyed.complete_labels() if is_group else keyed.labels
    return Keys(column.name, labels.codes, labels.names)


def _amounts(column: Cells) -> NDArray[np.float64]:
    column.refuse(column.scores < 0, "0 or more")
    return column.scores


def _counts(column: Cells) -> NDArray[np.intp]:
    counts = _amounts(column)
    column.refuse(counts % 1 != 0, f"a whole number. For a sample's weights, use {flag('weight')}")
    if counts.sum() > MOST_COUNTED:
        raise ValueError(f"The counts come to more than {MOST_COUNTED:,}, which is the limit.")
    return counts.astype(np.intp)
