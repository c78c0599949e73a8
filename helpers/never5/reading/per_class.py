"""One model's scores for each class: columns such as p_cat and p_dog, or a list in each cell."""

import contextlib
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from never5.core.checking import ROUNDING
from never5.core.labels import PAIRS, key_of, pair_of
from never5.reading.cells import Cells

_LIST = r"^(?:\w+\()?\[\s*([-+.\d][^\[\]]*?)\s*\].*$"


@dataclass(frozen=True, eq=False)
class PerClass:
    """`columns` go by the key of their class, and come from those that are `used`."""

    name: str
    columns: dict[str, Cells]
    used: list[Cells]
    is_by_order: bool = False

    def scores(self) -> NDArray[np.float64]:
        return np.column_stack([column.scores for column in self.columns.values()])

    def may_be_in_another_order(self, truth: Cells) -> bool:
        """Unless each class stands out in its own column. Some tools put the likeliest first."""
        scores = self.scores()
        if truth.is_numeric and scores.shape[1] == 2:
            return False
        means = pd.DataFrame(scores).groupby(truth.labels.codes).mean().to_numpy()
        best = np.take(list(self.columns), (means - means.mean(axis=0)).argmax(axis=1))
        return bool((np.diff(scores) <= 0).all() or best.tolist() != truth.labels.keys)


def add_up_to_one(columns: Collection[Cells]) -> bool:
    try:
        return bool(np.allclose(sum(column.scores for column in columns), 1, atol=ROUNDING))
    except ValueError:  # a fault matters only in a column that is used, and is told then
        return False


def by_name(columns: Sequence[Cells], truth: Cells) -> list[PerClass]:
    """Sets of columns whose names differ only by a class."""
    named = {truth.merged(column.name): column for column in columns if column.is_numeric}
    pair = pair_of(truth.labels.keys)
    keys, found = list(pair or truth.labels.keys), {}
    for spelled in [keys, *(PAIRS if pair else [])]:
        for name in named:
            for match in re.finditer(re.escape(spelled[0]), name):
                before, after = name[: match.start()], name[match.end() :]
                if all(before + each + after in named for each in spelled):
                    members = [named[before + each + after] for each in spelled]
                    family = dict(zip(keys, members, strict=True))
                    found[before, after] = _with_absent_classes(family, named, before, after)
    return [
        PerClass("*".join(ends) if any(ends) else "class scores", family, list(family.values()))
        for ends, family in found.items()
        # model_0, model_1 and model_2 may be three models that each give labels.
        if any(column.has_fractions for column in family.values())
    ]


def _with_absent_classes(
    family: dict[str, Cells], named: dict[str, Cells], before: str, after: str
) -> dict[str, Cells]:
    """A model of many classes may score one that never turned up."""
    if len(family) == 2 or add_up_to_one(family.values()):
        return family
    pattern = re.compile(f"{re.escape(before)}(.+){re.escape(after)}")
    wider = family | {
        match[1]: column
        for name, column in named.items()
        if (match := pattern.fullmatch(name)) and column.has_fractions
    }
    is_numbered = all(key.isdecimal() for key in wider) and before + after
    return wider if is_numbered or add_up_to_one(wider.values()) else family


def by_order(columns: Sequence[Cells], truth: Cells) -> PerClass | None:
    """As many probabilities as there are classes, under names that are not the classes'."""
    keys = truth.labels.keys
    if not len(columns) == len(keys) > 2 or not add_up_to_one(columns):
        return None
    return PerClass("class scores", dict(zip(keys, columns, strict=True)), list(columns), True)


def from_lists(column: Cells, truth: Cells) -> PerClass | None:
    """Spark's "[0.2,0.8]"."""
    if not any(re.match(_LIST, _as_text(cell), re.DOTALL) for cell in column.values[:3]):
        return None
    texts = pd.Series(map(_as_text, column.values), dtype=object)
    inner = texts.str.extract(_LIST, re.DOTALL, expand=False).fillna("")
    cells = [text.replace(",", " ").split() for text in inner]
    keys, codes = truth.labels.keys, list(map(str, range(len(cells[0]))))
    if len(keys) > 2 and set(keys) < set(codes):  # some class never turned up
        keys = codes
    column.refuse(np.array(list(map(len, cells))) != len(keys), f"a list of {len(keys)} numbers")
    values = np.array(cells, object)
    with contextlib.suppress(ValueError):  # a fault is told later, by its row
        values = values.astype(float)
    parts = {key: replace(column, values=values[:, place]) for place, key in enumerate(keys)}
    return PerClass(column.name, parts, [column], True)


def class_named_by(column: Cells, keys: Sequence[str]) -> str | None:
    """The class of which a column such as p_spam says that it is the probability."""
    match = re.fullmatch(r"\W*(?:p|prob\w*?|pred|score)[\W_]+(.+?)\W*", key_of(column.name))
    if not match or key_of(column.name).endswith(("score_0", "score_1")):  # models' numbers
        return None
    if (ours := pair_of(keys)) and (theirs := pair_of([match[1]])):
        return ours[theirs.index(match[1])]
    return match[1] if match[1] in keys else None


def _as_text(cell: Any) -> str:
    if isinstance(cell, dict):  # Spark's vector, in JSON or Parquet
        cell = cell.get("values")
    return str(cell.tolist() if isinstance(cell, np.ndarray) else cell).strip()
