"""True labels and each model's answers, checked and ready to be measured."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from never5.reading import roles, tables, words
from never5.reading.column import MOST_CLASSES, Column, class_order
from never5.reading.delimited import read_table
from never5.reading.per_class import PerClass, class_named_by, group_by_class
from never5.reading.words import flag, listed, quoted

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
    """

    truth_name: str
    truth: NDArray[np.intp]
    classes: list[str]
    positive: str | None
    models: list[Model]
    rows: "pd.Index[Any]"
    place: str
    notes: list[str]
    path: Path | None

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
    asked_for = {words.key_of(name) for name in [truth, *scores] if name is not None}
    try:
        return from_table(read_table(path, sheet, asked_for), truth, scores, positive, path)
    except ValueError as error:
        raise ValueError(f"{words.printable(path.name)}: {error}") from None


def from_arrays(y_true: Any, scores: Any, positive: Any) -> Predictions:
    truth, *columns = tables.from_arrays(y_true, scores).columns
    return _assemble(tables.Table([truth, *columns]), truth, columns, positive, None)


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
    table: tables.Table, truth: Column, chosen: list[Column], positive: Any, path: Path | None
) -> Predictions:
    _check_truth(truth)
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
    notes = [*table.notes, *_merged_spellings(truth)]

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
        classes, codes, models = _many_classes(truth, sources)
        if len(hard) < len(sources):
            notes.append("Each case was given the class with the highest score.")

    used = [c for s in sources for c in (s.columns.values() if isinstance(s, PerClass) else [s])]
    if unused := [each.name for each in others if each not in used and not each.is_index]:
        notes.append(f"Not used: {listed(unused)}.")
    rows = truth.values.index
    return Predictions(truth.name, codes, classes, name, models, rows, truth.place, notes, path)


def _check_truth(truth: Column) -> None:
    if truth.has_fractions and len(set(truth.sample)) > 2:
        raise ValueError(
            f"{quoted(truth.name)} holds fractions, so it looks like scores and not true labels. "
            f"Choose another column with {flag('truth')}."
        )
    if len(names := truth.complete_labels().names) == 1:
        raise ValueError(
            f"There is only one class: every label in {quoted(truth.name)} is {listed(names)}. "
            "A classifier cannot be judged without cases of another."
        )


def _merged_spellings(truth: Column) -> list[str]:
    merged = [each for each in truth.labels.spellings.values() if len(each) > 1]
    return [f"Read as one label: {'; '.join(map(listed, merged[:5]))}."] if merged else []


def _positive_key(truth: Column, positive: Any, scored: Sequence[Column]) -> str:
    keys, names = truth.labels.keys, listed(truth.labels.names)
    pair = words.pair_of(keys)
    if positive is not None:
        if (key := words.key_of(positive)) in keys:
            return key
        if pair and (said := words.pair_of([key])):  # True for 1, say
            return pair[said.index(key)]
        raise ValueError(
            f"{quoted(str(positive))} is not a label in {quoted(truth.name)}. "
            f"Choose from {names} with {flag('positive')}."
        )
    named = class_named_by(scored[0], keys) if len(scored) == 1 else None
    if pair and named != pair[0]:
        return pair[1]
    if not pair and named and named.isalpha() and len(keys) == 2:  # p1 may just be model 1
        return named
    doubt = f", but {quoted(scored[0].name)} seems to score the negative" if pair else ""
    if len(keys) > 2:
        doubt = f", and {quoted(scored[0].name)} is a single score, not one of these"
    raise ValueError(
        f"Which class is positive? The labels in {quoted(truth.name)} are {names}{doubt}. "
        f"Choose with {flag('positive')}."
    )


def _binary_model(source: Column | PerClass, is_hard: bool, truth: Column, key: str) -> Model:
    if isinstance(source, PerClass):
        source = source.columns[key]
    if not is_hard:
        return Model(source.name, source.scores, has_scores=True)
    labels, classes = source.complete_labels(), truth.labels.keys
    said = labels.keys
    if (ours := words.pair_of(classes)) and (theirs := words.pair_of(said)):
        said = [ours[theirs.index(each)] for each in said]
    if len(classes) == 2:
        strays = np.array([each not in classes for each in said])
        source.refuse(strays[labels.codes], f"one of {listed(truth.labels.names)}")
    alarms = np.array([each == key for each in said], np.intp)
    return Model(source.name, alarms[labels.codes], has_scores=False)


def _many_classes(
    truth: Column, sources: Sequence[Column | PerClass]
) -> tuple[list[str], NDArray[np.intp], list[Model]]:
    """The names of all the classes, the truth's codes, and the models' in the same terms."""
    answers = [_chosen_classes(source) for source in [truth, *sources]]
    names = {key: name for _, each in reversed(answers) for key, name in each.items()}
    if len(names) > MOST_CLASSES:
        raise ValueError(f"There are more than {MOST_CLASSES:,} classes, which is the limit.")
    places = {key: place for place, key in enumerate(sorted(names, key=class_order))}
    codes, *predicted = (np.array([places[key] for key in each])[own] for own, each in answers)
    models = [Model(s.name, each, False) for s, each in zip(sources, predicted, strict=True)]
    return [names[key] for key in places], codes, models


def _chosen_classes(source: Column | PerClass) -> tuple[NDArray[np.intp], dict[str, str]]:
    if isinstance(source, PerClass):
        scores = [column.scores for column in source.columns.values()]
        return np.argmax(scores, axis=0), {key: key for key in source.columns}
    labels = source.complete_labels()
    return labels.codes, dict(zip(labels.keys, labels.names, strict=True))
