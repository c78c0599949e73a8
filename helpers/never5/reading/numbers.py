"""Numbers as spreadsheets write them: with decimal commas, thousands marks or per cent signs."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def _pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group}\s'’]\d{{3}})+)"
    number = rf"(?:{whole}(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][+-]?\d+)?"
    return re.compile(rf"\s*[+−-]?{number}\s*%?\s*")


_WRITTEN_WITH = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_TO_PLAIN = {
    point: str.maketrans({point: ".", "−": "-"} | dict.fromkeys(f"{group} \xa0\u202f'’%"))
    for point, group in (".,", ",.")
}


def points_of(text: str) -> set[str]:
    """The decimal points with which `text` is a number: "1,5" has one, "1,500" both."""
    return {point for point, pattern in _WRITTEN_WITH.items() if pattern.fullmatch(text)}


def is_number(text: str) -> bool:
    return bool(points_of(text))


def is_fraction(text: str) -> bool:
    return any(value_of(text, point) % 1 for point in points_of(text))


def value_of(text: str, point: str) -> float:
    if not _WRITTEN_WITH[point].fullmatch(text):
        return np.nan
    number = float("".join(text.split()).translate(_TO_PLAIN[point]))
    return float(f"{number / 100:.15g}") if "%" in text else number


def parse(texts: "pd.Series[str]") -> NDArray[np.float64]:
    """A column's values, with NaN for what is no number. Raises if its commas could be either."""
    codes, distinct = pd.factorize(texts)
    spellings = distinct.tolist()
    marked = (points_of(text) for text in spellings)
    point = next((points.pop() for points in marked if len(points) == 1), None)
    if point is None and (unclear := [t for t in spellings if "," in t and is_number(t)]):
        raise ValueError(unclear[0])
    values = [value_of(text, point or ".") for text in spellings]
    return np.asarray(np.array([*values, np.nan])[codes])
