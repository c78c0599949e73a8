"""One column, read as labels or as scores."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from never5.reading import numbers, words

MOST_CLASSES = 2000
ROUNDING = 0.011  # by which probabilities may fail to add up to 1
_SAMPLE = 1000


@dataclass(frozen=True)
class Labels:
    """`codes` point into `keys`, or are -1 for none. A key's spellings come commonest first."""

    codes: NDArray[np.intp]
    spellings: dict[str, list[str]]

    @property
    def keys(self) -> list[str]:
        return list(self.spellings)

    @property
    def names(self) -> list[str]:
        return [each[0] for each in self.spellings.values()]


@dataclass(eq=False)
class Column:
    """`place` is what to call an entry of the values' index: a row, an index or a position."""

    name: str
    values: "pd.Series[Any]"
    place: str
    is_index: bool = False

    @cached_property
    def tokens(self) -> set[str]:
        return words.tokens(self.name)

    @cached_property
    def _spread(self) -> "pd.Series[Any]":
        return self.values.iloc[:: len(self.values) // _SAMPLE + 1].dropna()

    @cached_property
    def sample(self) -> list[str]:
        """Filled cells from all the way down: enough to tell what kind of column this is."""
        return [key for key in map(words.key_of, self._spread) if key not in words.MISSING]

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly, so that a stray word is reported by its row and does not hide the column."""
        if self.values.dtype.kind in "fiu":
            return bool(self.values.notna().any())
        found = sum(map(numbers.is_number, self.sample))
        return found > 0 and 2 * found >= len(self.sample)

    @cached_property
    def has_fractions(self) -> bool:
        if self.values.dtype.kind == "f":
            cells = self._spread.to_numpy(float)
            return bool(50 * (np.floor(cells) != cells).sum() > len(cells))
        return 50 * sum(map(numbers.is_fraction, self.sample)) > len(self.sample)

    @cached_property
    def labels(self) -> Labels:
        try:
            codes, distinct = pd.factorize(self.values)
        except TypeError:
            raise ValueError(f"{words.quoted(self.name)} must hold one label a case.") from None
        spellings: dict[str, dict[str, None]] = defaultdict(dict)
        keys = {}
        for code in np.argsort(-np.bincount(codes + 1)[1:], kind="stable"):
            if (key := words.key_of(distinct[code])) not in words.MISSING:
                spellings[key][words.spelling_of(distinct[code])] = None
                keys[code] = key
            if len(spellings) > MOST_CLASSES:
                raise ValueError(
                    f"{words.quoted(self.name)} has more than {MOST_CLASSES:,} different labels, "
                    "which is the limit on classes. Is it the right column?"
                )
        ordered = {key: place for place, key in enumerate(sorted(spellings, key=class_order))}
        merged = np.full(len(distinct) + 1, -1)
        merged[list(keys)] = [ordered[key] for key in keys.values()]
        return Labels(merged[codes], {key: list(spellings[key]) for key in ordered})

    def complete_labels(self) -> Labels:
        self.refuse(self.labels.codes < 0, "a label")
        if words.key_of(self.name) in self.labels.spellings and len(self.labels.keys) > 2:
            repeats = self.labels.codes == self.labels.keys.index(words.key_of(self.name))
            self.refuse(repeats, "a label (is the header repeated?)")
        return self.labels

    @cached_property
    def scores(self) -> NDArray[np.float64]:
        scores: NDArray[np.float64]
        if self.values.dtype == np.float32:  # by way of text, so that its 0.7 still reaches 0.7
            scores = self.values.to_numpy().astype(str).astype(float)
        elif self.values.dtype.kind in "fiub":
            scores = self.values.to_numpy(float, na_value=np.nan)
        else:
            try:
                scores = numbers.parse(self.values.astype("string"))
            except ValueError as unclear:
                wanted = "clear: is its comma a decimal point, or a thousands mark?"
                self.refuse((self.values == str(unclear)).to_numpy(), wanted)
                raise
        self.refuse(~np.isfinite(scores), "a finite number")
        return scores

    def refuse(self, faulty: NDArray[np.bool_], wanted: str) -> None:
        """Stop if any cell is faulty, and name the first."""
        places = np.flatnonzero(faulty)
        if not places.size:
            return
        value = self.values.iloc[places[0]]
        text = "" if pd.isna(value) is True else words.tidy(value)
        if text.casefold() in words.MISSING:
            fault = f"is missing ({words.quoted(text)})" if text else "is missing"
        else:
            fault = f"is {words.quoted(text)}, which is not {wanted}"
        where = words.printable(str(self.values.index[places[0]]))
        message = f"At {self.place} {where}, {words.quoted(self.name)} {fault}"
        more = f" There are {places.size:,} such faults in all." if places.size > 1 else ""
        raise ValueError(message + ("" if message.endswith("?") else ".") + more)


def class_order(key: str) -> tuple[int, str]:
    is_whole = key.removeprefix("-").isdecimal() and len(key) < 20
    return (int(key), "") if is_whole else (10**20, key)
