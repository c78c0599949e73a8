"""True labels and each model's answers, checked and ready to be measured."""

import contextlib
import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from never5.core import checking
from never5.core.column import Column
from never5.core.labels import key_of, pair_of
from never5.core.text import flag, listed, printable, quoted
from never5.data.group_column import GroupColumn
from never5.reading import confidence as confidences
from never5.reading import doubts, models, roles, tables, traits
from never5.reading.files import read_table
from never5.reading.models import Model as Model
from never5.reading.per_class import PerClass, Source, class_named_by
from never5.reading.truth import find_truth

MOST_MODELS = 20

Name = str | int


@dataclass(frozen=True, repr=False)
class Predictions:
    """What `read_predictions` returns. Hand it to `report`.

    With a positive class, `classes` are the negative and the positive. `truth` points into them.
    `others` has the columns that were not used. Its index numbers the cases, in `place`s.
    `own` has the file's predicted labels, where scores were used in their stead. `doubts` has a
    warning for each unused column which suggests that a row is not one independent case.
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
    own: list[Model] = field(default_factory=list)
    doubts: dict[str, str] = field(default_factory=dict)
    header: list[str] = field(default_factory=list)  # every column's name
    not_used: list[str] = field(default_factory=list)  # those that the notes call so
    named: dict[str, Any] = field(default_factory=dict)  # columns by role, to read a file like it

    @property
    def rows(self) -> "pd.Index[Any]":
        return self.others.index

    def subset(self, cases: ArrayLike) -> Self:
        """The cases that a mask or a list of positions picks, with the same classes and rows."""
        chosen = np.arange(len(self.truth))[np.asarray(cases)]
        truth, others = self.truth[chosen], self.others.iloc[chosen]
        doubted = [Column(name, others[name].to_numpy()) for name in self.doubts]
        return replace(
            self,
            truth=truth,
            models=[model.subset(chosen) for model in self.models],
            others=others,
            own=[model.subset(chosen) for model in self.own],
            doubts=doubts.find(doubted, truth, len(self.classes)) if len(truth) else {},
        )

    def column(self, name: Name, role: str) -> Column:
        """An unused column, by name or number, for the option `role`.

        Letter case tells identifiers apart, so it counts if the role is "group".
        """
        place = roles.place_of(self.header, name)
        if place is not None and (found := self.header[place]) in self.others:
            values = self.others[found].to_numpy()
            return GroupColumn(found, values, self.rows, self.place, case_counts=role == "group")
        fault = f"There is no column {quoted(str(name))} for {flag(role)}."
        if place is not None:
            held = "the truth" if self.header[place] == self.truth_name else "predictions"
            fault = f"{quoted(self.header[place])} holds {held}, so it cannot be for {flag(role)}."
        if self.others.columns.empty:
            raise ValueError(f"{fault} There are no columns but the truth and the predictions.")
        raise ValueError(f"{fault} Choose from {listed(self.others, traits.MOST_LISTED)}.")

    def using(self, names: Collection[str]) -> Self:
        """The same, with these columns no longer noted as not used."""
        left = [name for name in self.not_used if name not in names]
        notes = [note for note in self.notes if note not in _not_used(self.not_used)]
        return replace(self, notes=notes + _not_used(left), not_used=left)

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
    confidence: Name | None = None,
) -> Predictions:
    """Read and check a file of predictions, with a row for each case.

    A column goes by its name, or by its number from 1. What you leave out is worked out where only
    one reading is possible. Otherwise a ValueError lists the candidates.

    Parameters
    ----------
    path : str or path
        A CSV, xlsx, JSON Lines or Parquet file.
    truth : str or int, optional
        The column of true labels.
    score : str, int or list, optional
        The column of scores or of predicted labels. Give several to compare models.
    positive : label, optional
        The class that a high score stands for. All others count as negative.
    sheet : str, optional
        The sheet, if a workbook has tables on several.
    confidence : str or int, optional
        A column with the confidence in each predicted label.

    Returns
    -------
    Predictions
        Hand it to `report`.

    Examples
    --------
    >>> import pandas as pd
    >>> from never5 import read_predictions
    >>> table = pd.DataFrame({"outcome": ["mild", "severe", "mild"], "risk": [0.2, 0.9, 0.4]})
    >>> table.to_csv("example.csv", index=False)
    >>> read_predictions("example.csv", truth="outcome", score="risk", positive="severe")
    <Predictions: 3 cases, truth "outcome", positive "severe", predicted by "risk">
    """
    return read_file(path, truth, score, positive, sheet=sheet, confidence=confidence)


def read_file(
    path: str | os.PathLike[str],
    truth: Name | None,
    score: Name | Iterable[Name] | None,
    positive: Any,
    *,
    sheet: str | None = None,
    confidence: Name | None = None,
    aside: Collection[Name] = (),
) -> Predictions:
    """No role is guessed for the columns in `aside`."""
    path, scores = Path(path).expanduser(), _several(score)
    asked_for = {key_of(name) for name in [truth, *scores, confidence, *aside] if name is not None}
    caveat = ""
    try:
        table = read_table(path, sheet, asked_for)
        caveat = table.caveat
        return from_table(table, truth, scores, positive, path, confidence=confidence, aside=aside)
    except ValueError as error:
        raise ValueError(f"{printable(path.name)}: {error} {caveat}".rstrip()) from None


def from_arrays(y_true: Any, scores: Any, positive: Any, confidence: Any = None) -> Predictions:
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
        sure = None if confidence is None else Column.of(confidence, "confidence")
        if sure:
            checking.require_length(len(truth.values), len(sure.values), sure.name)
        return _assemble(tables.FileTable([truth]), truth, sources, positive, sure)


def from_table(
    table: tables.FileTable,
    truth: Name | None,
    score: Name | Iterable[Name] | None,
    positive: Any,
    path: Path | None = None,
    *,
    confidence: Name | None = None,
    aside: Collection[Name] = (),
) -> Predictions:
    columns = table.columns
    if len(columns) < 2:
        raise ValueError("Two columns are needed, the truth and a score, but there is only one.")
    chosen = list(dict.fromkeys(roles.named(columns, n, "score") for n in _several(score)))
    sure = None if confidence is None else roles.named(columns, confidence, "confidence")
    places = {roles.place_of([each.name for each in columns], name) for name in aside}
    free = [c for p, c in enumerate(columns) if p not in places and c not in [*chosen, sure]]
    labels = find_truth(free, columns) if truth is None else roles.named(columns, truth, "truth")
    if labels in chosen:
        raise ValueError(f"{quoted(labels.name)} cannot be both the truth and a score.")
    if sure and sure in [labels, *chosen]:
        raise ValueError(
            f"{quoted(sure.name)} cannot be both the confidence and the true or predicted labels."
        )
    free = [each for each in free if each is not labels]
    named = {"truth": labels.name, "score": [each.name for each in chosen]}
    found = _assemble(table, labels, chosen, positive, sure, free)
    return replace(found, path=path, named=named | {"confidence": sure and sure.name})


def _several(score: Name | Iterable[Name] | None) -> list[Name]:
    if score is None:
        return []
    return [score] if isinstance(score, str | int | np.integer) else list(score)


def _assemble(
    table: tables.FileTable,
    truth: Column,
    chosen: Sequence[Source],
    positive: Any,
    sure: Column | None,
    free: Sequence[Column] = (),
) -> Predictions:
    """`sure` is the confidence, and `free` are the columns that may be given a role."""
    checking.true_labels(truth)
    is_two = positive is not None or len(truth.labels.keys) == 2
    sources = _sources(truth, chosen, positive, sure, free)
    columns = [each for each in sources if isinstance(each, Column)]
    hard = [
        column
        for column in columns
        if traits.holds_labels(column, truth) or (is_two and traits.code_for_yes(column))
    ]
    if sure and not len(sources) == len(hard) == 1:
        raise ValueError(
            f"{truth.option('confidence')} goes with one model's predicted labels, in the truth's "
            f"classes, and not with {listed(each.name for each in sources)}."
        )
    scored = [column for column in columns if column not in hard]
    for column in scored:
        column.scores  # noqa: B018  (a fault in a row is told before a doubt about the classes)
        models.refuse_codes(column, truth)
    groups = [each for each in sources if isinstance(each, PerClass)]
    notes = [*table.notes, table.caveat, *truth.labels.notes(), *(each.note for each in groups)]
    used = {truth, sure, *columns, *(column for each in groups for column in each.used)}
    unused = [column for column in table.columns if column not in used]
    left_out = [column for column in free if column not in used and len(hard) < len(sources)]
    theirs = [c for c in roles.predicted_labels(free, truth) if c in left_out] if left_out else []
    own: list[Model] = []

    if is_two or scored:
        key = _positive_key(truth, positive, scored)
        name = truth.labels.spellings[key][0]
        rest = [each for each in truth.labels.names if each != name]
        classes = [rest[0] if len(rest) == 1 else f"not {name}", name]
        codes = (truth.labels.codes == truth.labels.keys.index(key)).astype(np.intp)
        found = [models.of_two(each, each in hard, truth, key, notes) for each in sources]
        for column in theirs:
            with contextlib.suppress(ValueError):  # a fault in it does not stop the report
                own.append(models.of_two(column, True, truth, key, notes))
        if len(rest) > 1:
            notes.append(f"These labels all count as negative: {listed(rest)}.")
        if sure:
            found, own = models.with_confidence(found[0], sure, name, len(rest) > 1, notes)
    else:
        name = None
        classes, codes, found = models.of_many(sources, truth)
        for column in theirs:
            with contextlib.suppress(ValueError):
                own.append(models.among(column, classes))
        if groups:
            notes.append("Each case was given the class with the highest score.")
        if sure:
            found = [replace(found[0], confidence=confidences.shares(sure, notes))]

    names = [each.name for each in unused if not each.is_index]
    # With their types given, pandas does not look through them.
    series = {c.name: pd.Series(c.values, dtype=c.values.dtype, copy=False) for c in unused}
    carried = pd.DataFrame(series, range(len(codes)), copy=False)
    if truth.rows is not None:
        carried.index = truth.rows
    return Predictions(
        truth_name=truth.name,
        truth=codes,
        classes=classes,
        positive=name,
        models=found,
        others=carried,
        place=truth.place,
        notes=[*filter(None, notes), *_not_used(names)],
        path=None,
        own=own,
        doubts=doubts.find(unused, truth.labels.codes, len(truth.labels.keys)),
        header=[each.name for each in table.columns],
        not_used=names,
    )


def _sources(
    truth: Column,
    chosen: Sequence[Source],
    positive: Any,
    sure: Column | None,
    free: Sequence[Column],
) -> list[Source]:
    if chosen:
        sources = roles.gathered(chosen, truth)
    elif sure:
        sources = [roles.find_labels(free, truth)]
    else:
        key = None if positive is None else checking.positive_key(truth, positive)
        sources = roles.find_predictions(free, truth, key)
    if len(sources) > MOST_MODELS:
        raise ValueError(
            f"There are {len(sources):,} models, and the limit is {MOST_MODELS}. "
            f"Choose some with {flag('score')}."
        )
    return sources


def _not_used(names: list[str]) -> list[str]:
    return [f"Not used: {listed(names)}."] if names else []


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
