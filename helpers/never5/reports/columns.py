"""The columns that put cases in groups and in slices."""

import calendar
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from never5.core.column import Column
from never5.core.text import flag, quoted
from never5.data.group_column import GroupColumn
from never5.reading.predictions import Predictions
from never5.uncertainty.design import Clusters

MOST_SLICES = 200

_NUMBER = re.compile(r"((?:(?<![\w.])-)?\d+(?:\.\d+)?)")
_CALENDARS: list[Iterable[str]] = [
    calendar.month_name,
    calendar.month_abbr,
    calendar.day_name,
    calendar.day_abbr,
]


class Grouping(NamedTuple):
    name: str
    groups: Clusters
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
    column = Column.of(given, str(getattr(given, "name", None) or f"{role}="))
    if len(column.values) != len(data.truth):
        raise ValueError(
            f"The lengths differ: there are {len(data.truth):,} cases, and {role}= has "
            f"{len(column.values):,} values."
        )
    return GroupColumn(column.name, column.values, case_counts=role == "group")


def grouping(data: Predictions, given: Any) -> Grouping | None:
    if given is None:
        return None
    column = _column(data, given, "group")
    labels = column.complete_labels()
    groups = Clusters(labels.codes, data.truth)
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
    ordered = _in_reading_order(names)
    codes, names = np.array([*map(ordered.index, names), -1])[codes], ordered
    if codes.min() < 0:
        codes, names = np.where(codes < 0, len(names), codes), [*names, "(missing)"]
    return Slicing(column.name, codes, names)


def _in_reading_order(names: list[str]) -> list[str]:
    """May comes before June, and (5, 18] before (18, 100]."""
    for words in _CALENDARS:
        known = [word.casefold() for word in words]
        if all(name.casefold() in known for name in names):
            return sorted(names, key=lambda name: known.index(name.casefold()))

    def parts(name: str) -> list[str | float]:
        return [
            float(each) if at % 2 else each
            for at, each in enumerate(_NUMBER.split(name.casefold()))
        ]

    return sorted(names, key=parts)
