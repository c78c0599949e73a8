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
    number = float("".join(text.split()).translate(_TO_PLAIN[point]))
    return float(f"{number / 100:.15g}") if "%" in text else number


def parse(texts: "pd.Series[str]") -> NDArray[np.float64]:
    """A column's values, with NaN for what is no number. Raises if its commas could be either."""
    codes, distinct = pd.factorize(texts)
    spellings = distinct.tolist()
    points = ["".join(sorted(points_of(text))) for text in spellings]
    # A value that either point would fit follows the others, if they agree.
    shown = set(points) & {".", ","}
    point = shown.pop() if len(shown) == 1 else None
    values = []
    for text, own in zip(spellings, points, strict=True):
        if own == ",." and point is None and "," in text:
            raise ValueError(text)
        values.append(value_of(text, (point or ".") if own == ",." else own) if own else np.nan)
    return np.asarray(np.array([*values, np.nan])[codes])
