"""The one validator: what counts as true labels, a positive class, scores and predictions."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from never5.core.column import MOST_CLASSES, Column
from never5.core.labels import Labels, class_order, key_of, pair_of, spelling_of, translated
from never5.core.text import listed, quoted

ROUNDING = 0.011  # by which probabilities may fail to add up to 1


def scored(
    y_true: ArrayLike, scores: Any, positive: Any, name: str = "scores", *, both: bool = True
) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """True for each positive case, and its score. Without `both`, one class is enough."""
    with arrays(y_true, scores, name) as (truth, columns):
        target, key = _target(truth, positive, both)
        column = columns[truth.labels.keys.index(key)] if len(columns) > 1 else columns[0]
        return target, column.scores


def predicted(
    y_true: ArrayLike, y_pred: ArrayLike, positive: Any
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """True for each positive case, and for each alarm."""
    values = Column.of(y_pred, "y_pred").values
    with arrays(y_true, values, "y_pred") as (truth, [predictions]):
        target, key = _target(truth, positive, both=False)
        return target, alarms(predictions, truth, key)


def classified(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[list[str], list[NDArray[np.intp]]]:
    """The names of any number of classes, and the true and the predicted place among them."""
    values = Column.of(y_pred, "y_pred").values
    with arrays(y_true, values, "y_pred") as (truth, [predictions]):
        return common_classes([_warn_of_notes(true_labels(truth)), predicted_labels(predictions)])


def _target(truth: Column, positive: Any, both: bool) -> tuple[NDArray[np.bool_], str]:
    labels = _warn_of_notes(true_labels(truth, both=both))
    key = positive_key(truth, positive)
    return np.equal(labels.keys, key)[labels.codes], key


def _warn_of_notes(labels: Labels) -> Labels:
    for note in labels.notes():
        warnings.warn(note, stacklevel=2)
    return labels


@contextmanager
def arrays(y_true: Any, answers: Any, name: str) -> Iterator[tuple[Column, list[Column]]]:
    """Columns of equal length. If they are then refused and look swapped, the error says so."""
    truth = Column.of(y_true, "y_true")
    if np.ndim(answers) == 2 and np.shape(answers)[1] > 1:
        columns = _by_class(truth, np.asarray(answers))
    else:
        columns = [Column.of(answers, name)]
    require_length(len(truth.values), len(columns[0].values), name)
    try:
        yield truth, columns
    except ValueError as error:
        if not _look_swapped(truth, columns[0]):
            raise
        raise ValueError(f"{error} Are the arguments swapped? The true labels go first.") from None


def _look_swapped(truth: Column, answers: Column) -> bool:
    if not truth.is_numeric:
        return False
    return truth.has_fractions or (len(set(truth.sample)) > 2 and len(set(answers.sample)) == 2)


def require_length(cases: int, length: int, name: str) -> None:
    if length != cases:
        raise ValueError(f"The lengths differ: y_true has {cases:,} and {name} has {length:,}.")


def _by_class(truth: Column, scores: NDArray[Any]) -> list[Column]:
    """`predict_proba`'s columns, which follow the sorted labels, in the order of the keys."""
    keys = true_labels(truth).keys
    classes = sorted(set(truth.values.tolist()), key=lambda each: (isinstance(each, str), each))
    if not len(keys) == len(classes) == scores.shape[1]:
        raise ValueError(f"There are {len(keys)} classes, but the scores are {scores.shape}.")
    if len(classes) == 2 and (abs(scores.astype(float).sum(axis=1) - 1) > ROUNDING).any():
        raise ValueError(
            "The two columns of scores do not add up to 1. Give one score for each case, such as "
            "scores[:, 1] - scores[:, 0] for logits, or a dictionary of models."
        )
    ordered = sorted(enumerate(classes), key=lambda each: class_order(key_of(each[1])))
    return [Column(f"p({spelling_of(label)})", scores[:, place]) for place, label in ordered]


def true_labels(truth: Column, *, both: bool = True) -> Labels:
    if truth.has_fractions and len(set(truth.sample)) > 2:
        message = (
            f"{quoted(truth.name)} holds fractions, so it looks like scores and not true labels."
        )
        if truth.rows is not None:
            message += f" Choose with {truth.option('truth')}, or {truth.option('truth_file')}."
        raise ValueError(message)
    labels = truth.complete_labels()
    if both and len(labels.keys) == 1:
        raise ValueError(
            f"There is only one class: every label in {quoted(truth.name)} is "
            f"{listed(labels.spellings[labels.keys[0]])}. A classifier cannot be judged without "
            "cases of another."
        )
    return labels


def predicted_labels(column: Column) -> Labels:
    if column.has_fractions and len(set(column.sample)) > 2:
        raise ValueError(
            f"{quoted(column.name)} holds fractions: cut the scores at a threshold first."
        )
    return column.complete_labels()


def positive_key(truth: Column, positive: Any) -> str:
    """The class that `positive` names, or else the one that the labels leave in no doubt."""
    keys, names = truth.labels.keys, listed(truth.labels.names)
    if positive is None:
        if pair := pair_of(keys):
            return pair[1]
        raise ValueError(
            f"Which class is positive? The labels in {quoted(truth.name)} are {names}. "
            f"Choose with {truth.option('positive')}."
        )
    given = key_of(positive)
    candidates = [truth.merged(positive), *translated([given], keys)]
    if given == "true":  # as True == 1
        candidates.append("1")
    for key in candidates:
        if key in (pair_of(keys) or keys):
            return key
    raise ValueError(
        f"{quoted(str(positive))} is not a label in {quoted(truth.name)}. "
        f"Choose from {names} with {truth.option('positive')}."
    )


def alarms(answers: Column, truth: Column, key: str) -> NDArray[np.bool_]:
    """Which predicted labels are the positive one."""
    labels = predicted_labels(answers)
    classes = pair_of(truth.labels.keys) or truth.labels.keys
    keys = translated(labels.keys, classes)
    if len(classes) == 2:
        unknown = np.isin(keys, classes, invert=True)
        answers.refuse(unknown[labels.codes], f"one of {listed(truth.labels.names)}")
    return np.asarray(np.equal(keys, key)[labels.codes])


def common_classes(columns: Sequence[Labels]) -> tuple[list[str], list[NDArray[np.intp]]]:
    """The names of all the classes, and each column's codes for them. The truth comes first."""
    if len(columns[0].keys) > 10 and all(set(each.keys) == {"0", "1"} for each in columns[1:]):
        raise ValueError("The true labels have many classes, but the predictions only 0 and 1.")
    keys = [translated(each.keys, columns[0].keys) for each in columns]
    names: dict[str, str] = {}
    for own, each in zip(keys, columns, strict=True):
        names = dict(zip(own, each.names, strict=True)) | names  # an earlier column's name wins
    if len(names) > MOST_CLASSES:
        raise ValueError(f"There are more than {MOST_CLASSES:,} classes, which is the limit.")
    places = {key: place for place, key in enumerate(sorted(names, key=class_order))}
    codes = []
    for own, each in zip(keys, columns, strict=True):
        new_codes = np.array([places[key] for key in own])
        codes.append(new_codes[each.codes])
    return [names[key] for key in places], codes


def by_model(scores: Any) -> dict[str, Any]:
    """Each model's answers by name, from a dictionary, a DataFrame or a single model's array."""
    if not hasattr(scores, "items") or getattr(scores, "ndim", 2) == 1:
        return {"model": scores}
    if not (models := {str(name): each for name, each in scores.items()}):
        raise ValueError("scores names no model.")
    return models
