"""A table's column, with what programs wrap around a value taken off."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from never5.core.column import Column
from never5.core.labels import are_codes

_VALUE = r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|True|False|nan)"
# tensor(0.79, device='cuda:0'), tf.Tensor(0.79, shape=()), np.float32(0.79), array([0.79]), [0.79]
_WRAPPED = re.compile(
    rf"^\s*(?:(?:tensor|tf\.Tensor|[aA]rray|np\.\w+)\(\[*\s*{_VALUE}\s*\]*(?:,\s*\w+=.*)?\)"
    rf"|\[+\s*{_VALUE}\s*\]+)\s*$"
)
_TOP = 20


class Cells(Column):
    def _distinct(self) -> tuple[list[Any], NDArray[np.intp]]:
        """pandas is quicker at it."""
        if self.values.dtype.kind not in "Oi":
            return super()._distinct()
        try:
            codes, distinct = pd.factorize(self.values)
        except TypeError:
            return super()._distinct()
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


def with_na_as_a_class(columns: Sequence[Column]) -> list[Column]:
    """ "NA" is a class among such codes as "EU", if a second column holds it or is named for it."""
    coded = {
        column: codes
        for column in columns
        if column.values.dtype.kind == "O"
        and are_codes(codes := {*(x.strip() for x in column.spread if isinstance(x, str)), "NA"})
    }
    holding = [c for c in coded if "NA" in pd.Series(c.values, dtype=object).str.strip().values]
    is_scored = any("na" in column.tokens and column.has_fractions for column in columns)
    agreed = [
        column
        for column in holding
        if is_scored or any(len(coded[c] & coded[column]) > 1 for c in holding if c is not column)
    ]
    return [replace(c, na_is_a_class=True) if c in agreed else c for c in columns]
