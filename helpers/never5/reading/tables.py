"""A table of named columns, and making one from a DataFrame or from arrays."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from never5.reading import words
from never5.reading.column import ROUNDING, Column


@dataclass(frozen=True)
class Table:
    """`notes` tell the reader of anything that was assumed or passed over."""

    columns: list[Column]
    notes: tuple[str, ...] = ()


def from_frame(frame: pd.DataFrame) -> Table:
    if frame.empty:
        raise ValueError("The DataFrame is empty.")
    return Table(columns_of(frame, map(str, frame.columns), "index"))


def from_arrays(y_true: Any, scores: Any) -> Table:
    """The truth comes first. A two-dimensional array has a column for each class, in order."""
    truth = Column("y_true", _flat(y_true, "y_true"), "position")
    if not isinstance(scores, Mapping | pd.DataFrame):
        if np.ndim(scores) == 2 and np.shape(scores)[1] > 1:
            scores = _by_class(truth, np.asarray(scores))
        else:
            scores = {"model": scores}
    columns = [Column(str(key), _flat(each, str(key)), "position") for key, each in scores.items()]
    if not columns:
        raise ValueError("scores names no model.")
    for each in columns:
        if len(each.values) != len(truth.values):
            raise ValueError(
                f"The lengths differ: y_true has {len(truth.values):,} and "
                f"{words.quoted(each.name)} has {len(each.values):,}."
            )
    return Table([truth, *columns])


def _by_class(truth: Column, scores: NDArray[Any]) -> dict[str, NDArray[Any]]:
    labels = truth.values.dropna().infer_objects()
    classes = np.unique(labels.astype(str) if labels.dtype.kind == "O" else labels)
    if len(classes) != scores.shape[1]:
        raise ValueError(f"There are {len(classes)} classes, but the scores are {scores.shape}.")
    if len(classes) == 2 and (abs(scores.astype(float).sum(axis=1) - 1) > ROUNDING).any():
        raise ValueError(
            "The two columns of scores do not add up to 1. Give one score for each case, such as "
            "scores[:, 1] - scores[:, 0] for logits, or a dictionary of models."
        )
    return {f"p({words.spelling_of(c)})": each for c, each in zip(classes, scores.T, strict=True)}


def _flat(values: Any, name: str) -> "pd.Series[Any]":
    shape = np.shape(values)
    if not shape or shape[1:] not in ((), (1,)) or not shape[0]:
        raise ValueError(f"{name} must have one value for each case, but its shape is {shape}.")
    # A list stays one, because NumPy would turn a None among words into a word.
    flat = values if isinstance(values, list) and len(shape) == 1 else np.asanyarray(values).ravel()
    return pd.Series(flat)


def columns_of(frame: pd.DataFrame, names: Iterable[str | None], place: str) -> list[Column]:
    """A name is None where there is no header, and empty where the header has a gap."""
    tidy = [name and words.tidy(name) for name in names]
    uses = Counter(name.casefold() for name in tidy if name)
    columns = []
    for number, name in enumerate(tidy, 1):
        shown = name or f"column {number}"
        if name and uses[name.casefold()] > 1:
            shown = f"{name} (column {number})"
        columns.append(Column(shown, frame.iloc[:, number - 1], place, is_index=name == ""))
    return columns
