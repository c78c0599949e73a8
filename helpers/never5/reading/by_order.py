"""A score for each class, where only their order says which: a list in a cell, or p0, p1, p2."""

import contextlib
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from never5.core.column import Column
from never5.core.text import flag, listed, quoted
from never5.reading.per_class import UNNAMED, PerClass, add_up_to_one
from never5.reading.traits import which_predictions

_LIST = r"^(?:\w+\()?\[\s*([-+.\d][^\[\]]*?)\s*\].*$"


def holds_lists(column: Column) -> bool:
    if column.values.dtype.kind != "O":
        return False
    return any(re.match(_LIST, _as_text(cell), re.DOTALL) for cell in column.values[:3])


def from_lists(column: Column, truth: Column) -> PerClass | None:
    """Spark's "[0.2,0.8]", if the lists are as long as there are classes."""
    texts = pd.Series(map(_as_text, column.values), dtype=object)
    inner = texts.str.extract(_LIST, re.DOTALL, expand=False).fillna("")
    cells = [text.replace(",", " ").split() for text in inner]
    lengths = np.array([len(each) for each in cells])
    length, keys = int(np.median(lengths)), truth.labels.keys
    codes = list(map(str, range(length)))
    if len(keys) > 2 and set(keys) < set(codes):  # some class never turned up
        keys = codes
    if length != len(keys):
        return None
    column.refuse(lengths != length, f"a list of {length} numbers")
    values = np.array(cells, object)
    with contextlib.suppress(ValueError):  # a fault is told later, by its row
        values = values.astype(float)
    parts = {key: replace(column, values=values[:, place]) for place, key in enumerate(keys)}
    order = listed(truth.labels.spellings.get(key, [key])[0] for key in keys)
    note = f"The lists in {quoted(column.name)} were read as scores for {order}, in that order."
    return PerClass(column.name, parts, note, column)


def from_columns(columns: Sequence[Column], truth: Column) -> PerClass | None:
    """One model's probabilities for many classes, under names that are not the truth's."""
    keys = truth.labels.keys
    if not len(columns) == len(keys) > 2 or not add_up_to_one(columns):
        return None
    start = os.path.commonprefix([column.name for column in columns])  # noqa: RUF071
    note = f"{listed(c.name for c in columns)} were read as the probabilities of "
    note += f"{listed(truth.labels.names)}, in that order."
    name = re.sub(r"(?<=[\W_])[^\W_]+$", "", start)  # prob_NE is prob_
    return PerClass(f"{name}*" if name else UNNAMED, dict(zip(keys, columns, strict=True)), note)


def require_plain_order(found: PerClass, truth: Column) -> None:
    """Ask, if the order was only assumed and anything speaks against it."""
    columns, classes = list(found.columns.values()), listed(truth.labels.names)
    if truth.is_numeric and len(columns) == 2:
        return
    scores = np.column_stack([column.scores for column in columns])
    means = pd.DataFrame(scores).groupby(truth.labels.codes).mean().to_numpy()
    best = (means - means.mean(axis=0)).argmax(axis=1).tolist()
    fits_another = sorted(best) == list(range(len(columns))) != best
    if found.origin:
        if fits_another or (np.diff(scores) <= 0).all():  # the likeliest first
            raise ValueError(
                f"The lists in {quoted(found.origin.name)} may not be in the order {classes}. "
                f"If they are, name the column with {flag('score')}. If not, give each class a "
                "column."
            )
    elif fits_another or not (truth.is_numeric or all(re.search(r"\d", c.name) for c in columns)):
        raise which_predictions(
            columns, f"They add up to 1: name them all, in the order of the classes {classes}. "
        )


def _as_text(cell: Any) -> str:
    if isinstance(cell, dict):  # Spark's vector, in JSON or Parquet
        cell = cell.get("values")
    return str(cell.tolist() if isinstance(cell, np.ndarray) else cell).strip()
