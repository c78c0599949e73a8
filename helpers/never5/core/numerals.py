"""Numbers as spreadsheets write them: with decimal commas, thousands marks or per cent signs."""

import re
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray


def _pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group}\s'’]\d{{3}})+)"
    number = rf"(?:{whole}(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][+-]?\d+)?"
    return re.compile(rf"\s*[+−-]?{number}\s*%?\s*")


_WRITTEN_WITH = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_TO_PLAIN = {
    point: str.maketrans({point: ".", "−": "-"} | dict.fromkeys(f"{group} \xa0\u202f'’%"))
    for point, group in [(".", ","), (",", ".")]
}


def points_of(text: str) -> set[str]:
    """The decimal points with which `text` is a number: "1,5" has one, "1,500" both."""
    return {point for point, pattern in _WRITTEN_WITH.items() if pattern.fullmatch(text)}


def is_number(text: str) -> bool:
    return bool(points_of(text))


def is_fraction(text: str) -> bool:
    return any(value_of(text, point) % 1 != 0 for point in points_of(text))


def value_of(text: str, point: str) -> float:
    number = float("".join(text.split()).translate(_TO_PLAIN[point]))
    return float(f"{number / 100:.15g}") if "%" in text else number


def parse(cells: list[Any]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """The cells' values, with NaN for what is no number, and whose comma could be either mark."""
    values = np.array([x if isinstance(x, float | Fraction) else np.nan for x in cells], float)
    texts = {i: str(x) for i, x in enumerate(cells) if not isinstance(x, float | Fraction)}
    # Tuples, since a set for each of a million cells would fill the memory.
    points = [tuple(points_of(text)) for text in texts.values()]
    certain = {possible[0] for possible in points if len(possible) == 1}
    usual = certain.pop() if len(certain) == 1 else None
    unclear = np.zeros(len(cells), bool)
    for (i, text), possible in zip(texts.items(), points, strict=True):
        if len(possible) == 1:
            values[i] = value_of(text, possible[0])
        elif len(possible) == 2:  # it follows the other cells, if they agree
            values[i] = value_of(text, usual or ".")
            unclear[i] = usual is None and "," in text
    return values, unclear
