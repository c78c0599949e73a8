"""The columns that put cases in groups and in slices."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from never5.core.column import Column
from never5.core.text import flag, quoted
from never5.reading.predictions import Predictions
from never5.uncertainty.luck import Groups

MOST_SLICES = 200


class Grouping(NamedTuple):
    name: str
    groups: Groups
    keys: list[str]


class Slicing(NamedTuple):
    name: str
    codes: NDArray[np.intp]
    labels: list[str]


def is_name(value: Any) -> bool:
    return isinstance(value, str | int | np.integer)


def _column(data: Predictions, given: Any, role: str) -> Column:
    if is_name(given):
        return data.column(given, role)
    column = Column.of(given, str(getattr(given, "name", None) or role))
    if len(column.values) != len(data.truth):
        raise ValueError(
            f"The lengths differ: there are {len(data.truth):,} cases, and {role}= has "
            f"{len(column.values):,} values."
        )
    return column


def grouping(data: Predictions, given: Any) -> Grouping | None:
    if given is None:
        return None
    column = _column(data, given, "group")
    labels = column.complete_labels()
    groups = Groups(labels.codes, data.truth)
    if groups.count < 2:
        raise ValueError(
            f"Every row has the same {quoted(column.name)}, so there is only one group, and no "
            "way to tell how groups differ."
        )
    return Grouping(column.name, groups, labels.keys)


def slicing(data: Predictions, given: Any) -> Slicing | None:
    if given is None:
        return None
    column = _column(data, given, "by")
    codes, names = column.labels.codes, column.labels.names
    if len(names) > MOST_SLICES:
        raise ValueError(
            f"{quoted(column.name)} has {len(names):,} different values, and the limit for "
            f"{flag('by')} is {MOST_SLICES}. Put numbers or dates in bands first. For rows that "
            f"belong together, use {flag('group')}."
        )
    if codes.min() < 0:
        codes, names = np.where(codes < 0, len(names), codes), [*names, "(missing)"]
    return Slicing(column.name, codes, names)
