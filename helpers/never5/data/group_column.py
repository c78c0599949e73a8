"""A column that says which rows belong together, such as a patient's or a month's."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from never5.core.column import MOST_CLASSES, Column
from never5.core.labels import MISSING, Labels, are_codes, class_order
from never5.core.text import tidy

_LARGEST_EXACT = 2**53


@dataclass(eq=False)
class GroupColumn(Column):
    """Its labels are as many as need be, and as written: "007" is not "7"."""

    case_counts: bool = True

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
        gaps = MISSING - {"na"} if are_codes(texts) else MISSING
        keys = texts if self.case_counts else [text.casefold() for text in texts]
        spellings: dict[str, list[str]] = {}
        for key, text in zip(keys, texts, strict=True):
            if text.casefold() in gaps:
                continue
            known = spellings.setdefault(key, [])
            if text not in known:
                known.append(text)
        if is_text and len(spellings) <= MOST_CLASSES:  # more are never shown
            spellings = {key: spellings[key] for key in sorted(spellings, key=class_order)}
        places = {key: place for place, key in enumerate(spellings)}
        # The last is for pandas' own code for a gap, which is -1.
        merged = np.array([*(places.get(key, -1) for key in keys), -1], np.intp)
        return Labels(merged[codes], spellings)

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
