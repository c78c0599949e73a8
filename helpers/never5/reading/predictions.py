"""True labels and each model's answers, checked and ready to be measured."""

import contextlib
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from never5.core import checking
from never5.core.column import Column
from never5.core.labels import Labels, key_of, pair_of
from never5.core.text import flag, listed, printable, quoted
from never5.reading import roles, tables
from never5.reading.files import read_table
from never5.reading.per_class import PerClass, Source, class_named_by, group_by_class

MOST_MODELS = 20

Name = str | int


@dataclass(frozen=True)
class Model:
    """`answers` are scores, or else positions in the list of classes."""

    name: str
    answers: NDArray[Any]
    has_scores: bool


@dataclass(frozen=True, repr=False)
class Predictions:
    """What `read_predictions` returns. Hand it to `report`.

    With a positive class, `classes` are the negative and the positive. `truth` points into them.
    `others` has the columns that were not used. Its index numbers the cases, in `place`s.
    """

    truth_name: str
    truth: NDArray[np.intp]
    classes: list[str]
    positive: str | None
    models: list[Model]
    others: pd.DataFrame
    place: str
    notes: list[str]
    path: Path | None

    @property
    def rows(self) -> "pd.Index[Any]":
        return self.others.index

    def subset(self, cases: ArrayLike) -> Self:
        """The cases that a mask or a list of positions picks, with the same classes and rows."""
        chosen = np.arange(len(self.truth))[np.asarray(cases)]
        models = [replace(model, answers=model.answers[chosen]) for model in self.models]
        return replace(
            self, truth=self.truth[chosen], models=models, others=self.others.iloc[chosen]
        )

    def __repr__(self) -> str:
        kind = f"positive {quoted(self.positive)}" if self.positive else "no positive class"
        return (
            f"<Predictions: {len(self.truth):,} cases, truth {quoted(self.truth_name)}, {kind}, "
            f"predicted by {listed(model.name for model in self.models)}>"
        )


def read_predictions(
    path: str | os.PathLike[str],
    truth: Name | None = None,
    score: Name | Iterable[Name] | None = None,
    positive: Any = None,
    *,
    sheet: str | None = None,
) -> Predictions:
    """Read a CSV or xlsx file with a row for each case.

    `truth` and `score` are columns, by name or by number from 1, and `positive` is a label. Each
    is worked out where only one reading is possible. Otherwise a ValueError lists the candidates.
    """
    path, scores = Path(path).expanduser(), _several(score)
    asked_for = {key_of(name) for name in [truth, *scores] if name is not None}
    try:
        return from_table(read_table(path, sheet, asked_for), truth, scores, positive, path)
    except ValueError as error:
        raise ValueError(f"{printable(path.name)}: {error}") from None


def from_arrays(y_true: Any, scores: Any, positive: Any) -> Predictions:
    with contextlib.ExitStack() as checks:
        sources: list[Source] = []
        for name, each in checking.by_model(scores).items():
            truth, columns = checks.enter_context(checking.arrays(y_true, each, name))
            if len(columns) == 1:
                sources += columns
                continue
            if each is not scores:  # one of several, which must be told apart
                columns = [replace(column, name=name) for column in columns]
            by_key = dict(zip(truth.labels.keys, columns, strict=True))
            sources.append(PerClass("p(*)" if each is scores else name, by_key))
        return _assemble(tables.Table([truth]), truth, sources, positive, None)


def from_table(
    table: tables.Table,
    truth: Name | None,
    score: Name | Iterable[Name] | None,
    positive: Any,
    path: Path | None = None,
) -> Predictions:
    if len(table.columns) < 2:
        raise ValueError("Two columns are needed, the truth and a score, but there is only one.")
    chosen = list(dict.fromkeys(roles.named(table.columns, n, "score") for n in _several(score)))
    if truth is None:
        labels = roles.find_truth([each for each in table.columns if each not in chosen])
    else:
        labels = roles.named(table.columns, truth, "truth")
    if labels in chosen:
        raise ValueError(f"{quoted(labels.name)} cannot be both the truth and a score.")
    return _assemble(table, labels, chosen, positive, path)


def _several(score: Name | Iterable[Name] | None) -> list[Name]:
    if score is None:
        return []
    return [score] if isinstance(score, str | int | np.integer) else list(score)


def _assemble(
    table: tables.Table, truth: Column, chosen: Sequence[Source], positive: Any, path: Path | None
) -> Predictions:
    checking.true_labels(truth)
    others = [column for column in table.columns if column is not truth]
    is_named = positive is not None
    sources = group_by_class(chosen, truth) or roles.find_predictions(others, truth, is_named)
    if len(sources) > MOST_MODELS:
        raise ValueError(
            f"There are {len(sources):,} models, and the limit is {MOST_MODELS}. "
            f"Choose some with {flag('score')}."
        )
    hard = [s for s in sources if isinstance(s, Column) and roles.holds_labels(s, truth)]
    scored = [each for each in sources if isinstance(each, Column) and each not in hard]
    for column in scored:
        column.scores  # noqa: B018  (a fault in a row is told before a doubt about the classes)
    notes = [*table.notes, *truth.labels.notes()]

    if is_named or scored or len(truth.labels.keys) == 2:
        key = _positive_key(truth, positive, scored)
        name = truth.labels.spellings[key][0]
        rest = [each for each in truth.labels.names if each != name]
        classes = [rest[0] if len(rest) == 1 else f"not {name}", name]
        codes = (truth.labels.codes == truth.labels.keys.index(key)).astype(np.intp)
        models = [_binary_model(each, each in hard, truth, key) for each in sources]
        if len(rest) > 1:
            notes.append(f"These labels all count as negative: {listed(rest)}.")
    else:
        name = None
        classes, (codes, *said) = checking.common_classes([*map(_classes_of, [truth, *sources])])
        models = [Model(s.name, each, False) for s, each in zip(sources, said, strict=True)]
        if len(hard) < len(sources):
            notes.append("Each case was given the class with the highest score.")

    used = [c for s in sources for c in (s.columns.values() if isinstance(s, PerClass) else [s])]
    unused = [each for each in others if each not in used]
    if names := [each.name for each in unused if not each.is_index]:
        notes.append(f"Not used: {listed(names)}.")
    rows = range(len(codes)) if truth.rows is None else truth.rows
    carried = pd.DataFrame({each.name: each.values for each in unused}, rows, copy=False)
    return Predictions(truth.name, codes, classes, name, models, carried, truth.place, notes, path)


def _positive_key(truth: Column, positive: Any, scored: Sequence[Column]) -> str:
    """A lone column's name may settle it, or raise a doubt."""
    keys, doubt = truth.labels.keys, ""
    named = class_named_by(scored[0], keys) if len(scored) == 1 else None
    if pair := pair_of(keys):
        if named == pair[0]:
            doubt = f", but {quoted(scored[0].name)} seems to score the negative"
    elif len(keys) > 2 and scored:
        doubt = f", and {quoted(scored[0].name)} is a single score, not one of these"
    elif positive is None and named and named.isalpha():  # p1 may just be model 1
        return named
    return checking.positive_key(truth, positive, doubt)


def _binary_model(source: Source, is_hard: bool, truth: Column, key: str) -> Model:
    if isinstance(source, PerClass):
        source = source.columns[key]
    answers = checking.alarms(source, truth, key).astype(np.intp) if is_hard else source.scores
    return Model(source.name, answers, has_scores=not is_hard)


def _classes_of(source: Source) -> Labels:
    if isinstance(source, Column):
        return source.complete_labels()
    scores = [column.scores for column in source.columns.values()]
    return Labels(np.argmax(scores, axis=0), {key: [key] for key in source.columns})
