"""Signs, in a column that was not used, that a row is not one independent case."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from never5.core.column import Column
from never5.core.text import flag, quoted
from never5.reading import words

_MOSTLY_DISTINCT = 0.9  # a few repeats hardly move an interval
_FEW_KINDS = 20  # a site_id with no more values than this is a category
_BODY = (20, 700)  # in kilograms or pounds


def find(unused: Sequence[Column], truth: NDArray[np.intp], classes: int) -> dict[str, str]:
    """A warning for each such column, by its name. `classes` is how many the truth has."""
    found = {
        column.name: _repeats(column, truth, classes) or _counts(column) or _weighs(column, unused)
        for column in unused
    }
    return {name: doubt for name, doubt in found.items() if doubt}


def _repeats(column: Column, truth: NDArray[np.intp], classes: int) -> str:
    rest = column.tokens - words.ID - words.NUMBERING
    is_subject = bool(rest) and rest <= words.SUBJECT
    is_row_number = column.is_index or (bool(column.tokens) and column.tokens <= words.ROW)
    is_id = bool(column.tokens & words.ID) and not rest & words.CATEGORY
    if not (is_subject or is_row_number or is_id) or column.has_fractions:
        return ""
    try:
        codes, distinct = pd.factorize(column.values)
    except TypeError:  # lists
        return ""
    codes, truth = codes[codes >= 0], truth[codes >= 0]
    # Without "id" in its name, "patient" may be a yes or no, and "subject" a topic.
    is_sure = column.tokens & words.ID and (is_subject or not rest)
    fewest = 1 if is_sure else max(_FEW_KINDS, classes)
    if not fewest < len(distinct) <= _MOSTLY_DISTINCT * len(codes):
        return ""
    if is_row_number:  # it may start again in each fold, and then its rows differ in their truth
        one_truth = np.empty(len(distinct), np.intp)
        one_truth[codes] = truth
        if (one_truth[codes] != truth).any():
            return ""
    return (
        f"{quoted(column.name)} repeats: it has {len(distinct):,} distinct values in "
        f"{len(codes):,} rows. If rows that share one belong together, the intervals are too "
        f"narrow and the tests too sure: give it to {flag('group')}."
    )


def _counts(column: Column) -> str:
    if not (column.tokens & words.COUNT and column.tokens <= words.COUNT | words.OF_CASES):
        return ""
    amounts = _amounts(column)
    if amounts is None or (amounts % 1).any() or any(map(str.isdigit, column.name)):
        return ""
    is_serial = len(amounts) > 4 and (np.diff(amounts) == 1).all()
    if is_serial or (amounts == 1).all():
        return ""
    return (
        f"If {quoted(column.name)} counts cases, there are {amounts.sum():,.0f}, but the report "
        f"counts each of the {len(amounts):,} rows once. Give it a row for each case."
    )


def _weighs(column: Column, unused: Sequence[Column]) -> str:
    if not (column.tokens & words.WEIGHT and column.tokens <= words.WEIGHT | words.OF_CASES):
        return ""
    amounts = _amounts(column)
    if amounts is None or amounts.min() == amounts.max():
        return ""
    if column.tokens <= {"weight", "wt", "frequency"}:  # also the names of features
        features = (c for c in unused if c is not column and not c.is_index and c.is_numeric)
        if any(not each.tokens & (words.ID | words.ROW | words.CATEGORY) for each in features):
            return ""
        is_body = _BODY[0] <= amounts.min() and amounts.max() <= _BODY[1]
        if "frequency" not in column.tokens and is_body:
            return ""
    total = round(amounts.sum(), 2)
    return (
        f"If {quoted(column.name)} weights the cases, they come to {total:,.15g}, but the "
        f"report counts each of the {len(amounts):,} rows once, with no weights."
    )


def _amounts(column: Column) -> NDArray[np.float64] | None:
    try:
        return column.scores if column.scores.min() >= 0 else None
    except ValueError:
        return None
