"""A table's column, with what programs wrap around a value taken off."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from never5.core.column import Column

_VALUE = r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|True|False|nan)"
# tensor(0.79, device='cuda:0'), tf.Tensor(0.79, shape=()), np.float32(0.79), array([0.79]), [0.79]
_WRAPPED = re.compile(
    rf"^\s*(?:(?:tensor|tf\.Tensor|[aA]rray|np\.\w+)\(\[*\s*{_VALUE}\s*\]*(?:,\s*\w+=.*)?\)"
    rf"|\[+\s*{_VALUE}\s*\]+)\s*$"
)
_TOP = 20


@dataclass(eq=False)
class Cells(Column):
    """For speed, a text file's numbers come parsed. `reread` gives them as written, by row."""

    is_index: bool = False
    reread: Callable[[], "pd.Series[Any]"] | None = None

    @cached_property
    def text(self) -> Self:
        """For a class, a group or a slice, where 3.1 is not 3.10."""
        if self.reread is None:
            return self
        return replace(self, values=self.reread().loc[self.rows].to_numpy(object), reread=None)

    def take(self, rows: NDArray[Any]) -> Self:
        numbers = None if self.rows is None else self.rows[rows]
        return replace(self, values=self.values[rows], rows=numbers)

    def distinct(self) -> tuple[list[Any], NDArray[np.intp]]:
        """pandas is quicker at it."""
        if self.values.dtype.kind not in "Oi":
            return super().distinct()
        try:
            codes, distinct = pd.factorize(self.values)
        except TypeError:
            return super().distinct()
        if (codes < 0).any():
            return [*distinct, None], np.where(codes < 0, len(distinct), codes)
        return list(distinct), codes


def unwrapped(values: NDArray[Any]) -> NDArray[Any]:
    # A list of one whole number may be a set of labels, which is not one label.
    top = (str(each) for each in values[:_TOP] if isinstance(each, str) or "." in str(each))
    if values.dtype.kind != "O" or not any(map(_WRAPPED.match, top)):
        return values
    texts = pd.Series(values, dtype=object).map(str, na_action="ignore")
    bare = texts.str.replace(_WRAPPED, r"\1\2", regex=True).to_numpy(object)
    try:
        return np.asarray(bare.astype(float))
    except (TypeError, ValueError):
        return np.asarray(bare)
