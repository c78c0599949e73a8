"""A column that says which rows belong together, such as a patient's or a month's."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from never5.core.column import MOST_CLASSES, Column
from never5.core.labels import GAPS, Labels, class_order
from never5.core.text import tidy

_LARGEST_EXACT = 2**53


@dataclass(eq=False)
class GroupColumn(Column):
    """Its labels are as many as need be, and as written: "007" is not "7", and "NA" is a region."""

    is_exact: bool = True

    @classmethod
    def like(cls, column: Column, is_exact: bool = True) -> Self:
        return cls(column.name, column.values, column.rows, column.place, is_exact)

    @cached_property
    def labels(self) -> Labels:
        if self.values.dtype.kind == "f":
            exact = "exact: a number this long has lost digits. Save the column as text"
            self.refuse(abs(self.values) > _LARGEST_EXACT, exact)
        is_text = self.values.dtype.kind == "O"
        try:
            codes, distinct = pd.factorize(self.values, sort=not is_text)
        except TypeError:
            return super().labels  # which names the fault
        texts = _written(distinct)
        keys = texts if self.is_exact else [text.casefold() for text in texts]
        # Backwards, so that a key's first spelling stays.
        names = {
            k: text for k, text in zip(keys[::-1], texts[::-1], strict=True) if text not in GAPS
        }
        ordered = list(reversed(names))
        if is_text and len(ordered) <= MOST_CLASSES:  # more are never shown
            ordered.sort(key=class_order)
        # The last is for pandas' own code for a gap, which is -1.
        merged = np.append(pd.Index(ordered, dtype=object).get_indexer(pd.Index(keys, object)), -1)
        return Labels(merged[codes], {key: [names[key]] for key in ordered})

    def complete_labels(self) -> Labels:
        self.refuse(self.labels.codes < 0, "a label")
        return self.labels


def _written(distinct: NDArray[Any]) -> list[str]:
    values = pd.Series(distinct).infer_objects()
    if values.dtype.kind in "mM":  # pandas leaves out a time of day that is always midnight
        return list(values.astype(str))
    return [
        str(int(each)) if isinstance(each, float) and each.is_integer() else tidy(each)
        for each in distinct.tolist()
    ]
